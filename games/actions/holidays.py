"""Book and end holidays. Each running clock keeps the time that it has left, and gets a new deadline."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import Holiday, User
from games.actions import clock_stops, outages
from games.actions.sitting import locked, publish
from games.clocks.clock import Clock, running_clocks
from games.models import Game, Heartbeat


def book(holiday: Holiday) -> None:
    with _keeping_time_left(holiday.user, may_shorten=False):
        holiday.save()


def end(holiday: Holiday) -> None:
    """Days that have begun stay spent, or a clock could be stopped every day for nothing."""
    today = holiday.user.today
    with _keeping_time_left(holiday.user, may_shorten=True):
        if holiday.first_day > today:
            holiday.delete()
        else:
            holiday.last_day = min(today, holiday.last_day)
            holiday.save()


@contextmanager
def _keeping_time_left(user: User, *, may_shorten: bool) -> Iterator[None]:
    with transaction.atomic(), ExitStack() as locks:
        # Also the games that wait for others, since the user's turn could begin there at any moment.
        seats = user.players.filter(game__status=Game.Status.RUNNING, game__turn_time__isnull=False)
        game_ids = seats.order_by("game").values_list("game", flat=True)
        games = [locks.enter_context(locked(game_id)) for game_id in game_ids]
        own = [clock for game in games for clock in running_clocks(game) if clock.player.user == user]
        stands = [(clock, since := _counted_until(clock), clock.left(since)) for clock in own]
        yield
        for old, since, left in stands:
            if not left:
                continue
            clock, shown = Clock(old.game, old.player), old.player.deadline
            (clock.set if may_shorten else clock.go_on)(since, left)
            if clock.player.deadline != shown:
                clock_stops.warn_again(clock, since)
                clock.player.save(update_fields=clock_stops.CLOCK_FIELDS)
                publish(clock.game)


def _counted_until(clock: Clock) -> datetime:
    """Time in which the game is paused or the sweep is down will be given back, so it has not counted."""
    now = timezone.now()
    down_since = Heartbeat.objects.filter(at__lt=now - outages.OUTAGE).values_list("at", flat=True).first()
    assert clock.player.waiting_since
    return max(clock.game.paused_at or down_since or now, clock.player.waiting_since)
