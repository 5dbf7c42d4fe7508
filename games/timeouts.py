"""Reminders, timeouts, and time given back."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from random import Random

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import clocks
from games.clocks import Clock, Stage
from games.models import Game, Heartbeat, Incident, Move, Player
from games.notifications import outbox
from games.notifications.models import Notice
from games.sitting import Sitting, locked, publish
from powergrid.models import Shared

STRIKES = 3  # timeouts in a row, after which a bot keeps the seat
OUTAGE = timedelta(seconds=45)  # with no sweep for longer than this, the site counts as down
MAIL_CHECK = timedelta(minutes=2)
CLOCK_FIELDS = ["deadline", "alarm_at", "stage"]
OWED = "time owed"
AT_A_TIME = 50  # games


class _Debt(msgspec.Struct):
    """The time from `since` on is still to be given back to the games in this range of ids."""

    since: datetime
    after: int
    last: int | None


def ring(game_id: int, seat: int) -> None:
    """Do what a player's alarm is set for, if it is still due."""
    with locked(game_id) as game:
        player, now = game.players.all()[seat], timezone.now()
        if player.alarm_at is None or player.alarm_at > now:
            return
        if player.stage == Stage.WARNED:
            _time_out(Sitting(game), seat)
            return
        before = player.stage, player.deadline
        (_await_warning if player.stage == Stage.WARNING_UNSENT else _warn)(Clock(game, player), now)
        player.save(update_fields=CLOCK_FIELDS)
        if (player.stage, player.deadline) != before:
            publish(game)


def _warn(clock: Clock, now: datetime) -> None:
    player, left = clock.player, clock.left(now)
    last = player.stage == Stage.REMINDED or left <= clock.notice
    by_mail = player.user and clock.allowance >= clocks.MAILS_FROM
    player.stage = (Stage.WARNING_UNSENT if by_mail else Stage.WARNED) if last else Stage.REMINDED
    clock.set(now, left)
    if player.user and by_mail:
        outbox.queue(Notice.Kind.WARNING if last else Notice.Kind.REMINDER, player.user, clock.game)
        if last:
            player.alarm_at = now + MAIL_CHECK


def _await_warning(clock: Clock, now: datetime) -> None:
    """While the site's mail is down the deadline moves along, so that the warning leaves its full time."""
    player = clock.player
    if outbox.is_stuck(Notice.Kind.WARNING, player.user, clock.game):
        clock.set(now, max(clock.left(now), clock.notice + MAIL_CHECK))
        player.alarm_at = now + MAIL_CHECK
    else:
        player.stage = Stage.WARNED
        clock.set(now, clock.left(now))


def _time_out(sitting: Sitting, seat: int) -> None:
    player, entry = sitting.players[seat], sitting.game.entry
    view = sitting.view(player)
    sitting.note(Incident.Kind.TIMEOUT, player)
    player.strikes += 1
    player.timeouts += sitting.has_company(player)
    if sitting.asked_at_once():
        sitting.instruct(player, entry.orders.withdrawal(view))
    else:
        while player.waiting_since:  # through all the steps of the turn
            sitting.play(player, entry.cautious(sitting.view(player), Random()), Move.By.TIMEOUT)
    if player.user:
        outbox.queue(Notice.Kind.TIMEOUT, player.user, sitting.game)
    if player.strikes >= STRIKES:
        sitting.hand_to_bot(player, Player.Absence.TIMED_OUT)
    sitting.save()


def give_back(game: Game, since: datetime, extra: timedelta = timedelta()) -> None:
    """Let each running clock go on from now with what it had left at `since`."""
    for clock in clocks.running(game):
        if extra:
            clock.player.stage = Stage.RUNNING
        clock.set(timezone.now(), clock.left(since) + extra)
        clock.player.save(update_fields=CLOCK_FIELDS)


def beat() -> None:
    """Note that the sweep is alive, and give back any time in which it was not. Run before any alarm."""
    while _beat_and_give_back_some():
        pass


@transaction.atomic
def _beat_and_give_back_some() -> bool:
    """A few games at a time, so that no move waits for them all. Any sweep goes on with what is owed."""
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    stored = Shared.objects.filter(name=OWED).first()
    owed = msgspec.json.decode(stored.value, type=list[_Debt]) if stored else []
    if now - heartbeat.at > OUTAGE:
        owed.insert(0, _Debt(heartbeat.at, after=0, last=owed[0].after if owed else None))
    if owed and not _pay_some(owed[0]):
        del owed[0]
    if owed:
        Shared.objects.update_or_create(name=OWED, defaults={"value": msgspec.json.encode(owed).decode()})
    elif stored:
        stored.delete()
    heartbeat.at = max(now, heartbeat.at)
    heartbeat.save()
    return bool(owed)


def _pay_some(debt: _Debt) -> bool:
    """Whether more may be left."""
    clocked = Player.objects.filter(alarm_at__isnull=False, game__gt=debt.after).order_by("game")
    clocked = clocked if debt.last is None else clocked.filter(game__lte=debt.last)
    game_ids = list(clocked.values_list("game", flat=True).distinct()[:AT_A_TIME])
    for game_id in game_ids:
        with locked(game_id) as game:
            if not game.paused_at:
                give_back(game, debt.since)
                publish(game)
        debt.after = game_id
    return len(game_ids) == AT_A_TIME


@contextmanager
def keeping_time_left(user: User) -> Iterator[None]:
    """Change a user's pauses inside this: each running clock keeps its time, and gets a new deadline."""
    now = timezone.now()
    with transaction.atomic(), ExitStack() as locks:
        waiting = user.players.filter(alarm_at__isnull=False).order_by("game").values_list("game", flat=True)
        games = [locks.enter_context(locked(game_id)) for game_id in waiting]
        own = [
            (clock, clock.left(now))
            for game in games
            for clock in clocks.running(game)
            if clock.player.user == user
        ]
        yield
        for old, left in own:
            Clock(old.game, old.player).set(now, left)
            old.player.save(update_fields=CLOCK_FIELDS)
            publish(old.game)
