"""Notice that the site was down, and give that time back to every running clock."""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from games.actions.clock_stops import give_back
from games.actions.sitting import locked, publish
from games.clocks.bank import HICCUP
from games.models import Heartbeat, Player
from games.models.game import TIME_BANKS
from powergrid.models import Shared

OUTAGE = timedelta(seconds=45)  # with no sweep for longer than this, the site counts as down
OWED_KEY = "time owed"  # of a `Shared` row
GAMES_PER_TRANSACTION = 50


class _Debt(msgspec.Struct):
    """The time from `since` on is still to be given back to the games in this range of ids."""

    since: datetime
    after: int
    last: int | None


def beat() -> None:
    """Note that the sweep is alive, and give back any time in which it was not. Run before any alarm."""
    while _beat_and_give_back_some():
        pass


@transaction.atomic
def _beat_and_give_back_some() -> bool:
    """A few games at a time, so that no move waits for them all. Any sweep goes on with what is owed."""
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    stored = Shared.objects.filter(name=OWED_KEY).first()
    owed = msgspec.json.decode(stored.value, type=list[_Debt]) if stored else []
    if now - heartbeat.at > OUTAGE:
        owed.insert(0, _Debt(heartbeat.at, after=0, last=owed[0].after if owed else None))
    elif now - heartbeat.at > HICCUP:
        _pay_live_games(heartbeat.at)
    if owed and not _pay_some(owed[0]):
        del owed[0]
    if owed:
        Shared.objects.update_or_create(name=OWED_KEY, defaults={"value": msgspec.json.encode(owed).decode()})
    elif stored:
        stored.delete()
    if not now < heartbeat.at <= now + OUTAGE:  # a little ahead is another machine; more, a clock set back
        heartbeat.at = now
    heartbeat.save()
    return bool(owed)


def _pay_some(debt: _Debt) -> bool:
    """Whether more may be left."""
    clocked = Player.objects.filter(alarm_at__isnull=False, game__gt=debt.after).order_by("game")
    clocked = clocked if debt.last is None else clocked.filter(game__lte=debt.last)
    game_ids = list(clocked.values_list("game", flat=True).distinct()[:GAMES_PER_TRANSACTION])
    for game_id in game_ids:
        _pay(game_id, debt.since)
        debt.after = game_id
    return len(game_ids) == GAMES_PER_TRANSACTION


def _pay_live_games(since: datetime) -> None:
    """A quick restart is nothing to other clocks, and half of a turn to these."""
    clocked = Player.objects.filter(alarm_at__isnull=False, game__turn_time__in=TIME_BANKS).order_by("game")
    for game_id in clocked.values_list("game", flat=True).distinct():
        _pay(game_id, since)


def _pay(game_id: int, since: datetime) -> None:
    with locked(game_id) as game:
        if not game.paused_at:
            give_back(game, since)
            publish(game)
