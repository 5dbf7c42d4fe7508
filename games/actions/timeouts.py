"""Reminders and timeouts."""

from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from games.actions.clock_stops import CLOCK_FIELDS
from games.actions.sitting import Sitting, locked, publish
from games.clocks.clock import MAILS_FROM, Clock, Stage
from games.models import Incident, Move, Player
from games.notifications import outbox
from games.notifications.models import Notice

STRIKES = 3  # timeouts in a row, after which a bot keeps the seat
MAIL_CHECK = timedelta(minutes=2)


def ring(game_id: int, seat: int) -> None:
    """Do what a player's alarm is set for, if it is still due."""
    with locked(game_id) as game:
        player, now = game.players.all()[seat], timezone.now()
        if player.alarm_at is None or player.alarm_at > now:
            return
        if player.stage == Stage.WARNED or game.time_bank:
            _time_out(Sitting(game), seat)
            return
        before = player.stage, player.deadline
        (_await_warning if player.stage == Stage.WARNING_UNSENT else _warn)(Clock(game, player), now)
        player.save(update_fields=CLOCK_FIELDS)
        if (player.stage, player.deadline) != before:
            publish(game)


def _warn(clock: Clock, now: datetime) -> None:
    player = clock.player
    last = player.stage == Stage.REMINDED or clock.warning_at(now) <= now
    by_mail = player.user and clock.allowance >= MAILS_FROM
    player.stage = (Stage.WARNING_UNSENT if by_mail else Stage.WARNED) if last else Stage.REMINDED
    clock.go_on(now, clock.left(now))
    if player.user and by_mail:
        due_at = outbox.queue(Notice.Kind.WARNING if last else Notice.Kind.REMINDER, player.user, clock.game)
        if last:
            player.alarm_at = due_at + MAIL_CHECK


def _await_warning(clock: Clock, now: datetime) -> None:
    """While the site's mail is down the deadline moves along, so that the warning leaves its full time."""
    player = clock.player
    if outbox.is_stuck(Notice.Kind.WARNING, player.user, clock.game):
        clock.go_on(now, max(clock.left(now), clock.notice + MAIL_CHECK))
        player.alarm_at = now + MAIL_CHECK
    else:
        player.stage = Stage.WARNED
        clock.go_on(now, clock.left(now))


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
            view = sitting.view(player)
            move = entry.orders.at_timeout(view, player.orders, entry.cautious(view, Random()))
            sitting.play(player, move, Move.By.TIMEOUT)
        sitting.instruct(player, entry.orders.after_timeout(sitting.view(player)))
    loses_seat = player.strikes >= STRIKES and not sitting.engine.progress(sitting.state).over
    if player.user and (loses_seat or not sitting.game.time_bank):
        outbox.queue(Notice.Kind.TIMEOUT, player.user, sitting.game)
    if loses_seat:
        sitting.hand_to_bot(player, Player.Absence.TIMED_OUT)
    sitting.save()
