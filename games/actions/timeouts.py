"""Reminders, timeouts, and time given back."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.actions.sitting import Sitting, locked, publish
from games.clocks.clock import MAILS_FROM, Clock, Stage, running_clocks
from games.models import Game, Incident, Move, Player
from games.notifications import outbox
from games.notifications.models import Notice

STRIKES = 3  # timeouts in a row, after which a bot keeps the seat
MAIL_CHECK = timedelta(minutes=2)
CLOCK_FIELDS = ["deadline", "alarm_at", "stage"]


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
    by_mail = player.user and clock.allowance >= MAILS_FROM
    player.stage = (Stage.WARNING_UNSENT if by_mail else Stage.WARNED) if last else Stage.REMINDED
    clock.set(now, left)
    if player.user and by_mail:
        due_at = outbox.queue(Notice.Kind.WARNING if last else Notice.Kind.REMINDER, player.user, clock.game)
        if last:
            player.alarm_at = due_at + MAIL_CHECK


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
    sitting.checkpoints.lapse()
    player.strikes += 1
    player.timeouts += sitting.has_company(player)
    if sitting.asked_at_once():
        sitting.instruct(player, entry.orders.withdrawal(view))
    else:
        while player.waiting_since:  # through all the partial moves of the turn
            sitting.play(player, entry.cautious(sitting.view(player), Random()), Move.By.TIMEOUT)
    if player.user:
        outbox.queue(Notice.Kind.TIMEOUT, player.user, sitting.game)
    if player.strikes >= STRIKES:
        sitting.hand_to_bot(player, Player.Absence.TIMED_OUT)
    sitting.save()


def give_back(game: Game, since: datetime, extra: timedelta = timedelta()) -> None:
    """Let each running clock go on from now with what it had left at `since`."""
    for clock in running_clocks(game):
        if extra:
            clock.player.stage = Stage.RUNNING
        clock.set(timezone.now(), clock.left(since) + extra)
        clock.player.save(update_fields=CLOCK_FIELDS)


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
            for clock in running_clocks(game)
            if clock.player.user == user
        ]
        yield
        for old, left in own:
            Clock(old.game, old.player).set(now, left)
            old.player.save(update_fields=CLOCK_FIELDS)
            publish(old.game)
