"""Every task is safe to run twice, and whatever is due is a row that the sweep finds."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from celery import shared_task
from django.db import OperationalError, connection
from django.utils import timezone

from accounts.models import User
from games.actions import (
    bot_turns,
    clean_up,
    guests,
    lobby,
    outages,
    pausing,
    quick_match,
    reviewing,
    roll_call,
    timeouts,
)
from games.models import Game, Player
from games.notifications import hook_keeping, hooks, outbox
from games.sending import delivery
from games.sending.hooks import delivery as hook_delivery

logger = logging.getLogger(__name__)

ROWS_PER_SWEEP = 200
GUESTS_PER_SWEEP = 10  # each takes its games along, and the clocks must not wait for that
BOT_GRACE = timedelta(seconds=5)  # after this, a bot's own task counts as lost
_sweeping = threading.Lock()
_reviewing = threading.Lock()
_calling_hooks = threading.Lock()
# One sender of each in a process: a hanging server must hold up neither the other kind nor the bots.
_SENDERS = ((delivery.PUSHES, threading.Lock()), (delivery.MAIL, threading.Lock()))


@contextmanager
def _alone(game_id: int, what: str) -> Iterator[None]:
    """One broken game must not stop the others, and the log must say which it is."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OperationalError):  # no fault of this game's
            error.add_note(f"In game.{game_id}")
            raise
        code = Game.objects.filter(pk=game_id).values_list("code", flat=True).first()
        logger.exception("Game %s: %s failed.", code or game_id, what)


@shared_task
def move_bot(game_id: int) -> None:
    with _alone(game_id, "a bot's move"):
        bot_turns.move_bot(game_id)


@shared_task
def move_slow_bot(game_id: int) -> None:
    """On the thinking queue, as is the next."""
    with _alone(game_id, "a bot's move"):
        bot_turns.move_slow_bot(game_id)


@shared_task
def review() -> None:
    # One a process, however many reviews wait: the queue's other thread is for running games.
    if _reviewing.acquire(blocking=False):
        try:
            reviewing.work()
        finally:
            _reviewing.release()
        _wake_reviews()


@shared_task
def call_roll() -> None:
    roll_call.call()
    answer_roll_call.delay()


@shared_task
def answer_roll_call() -> None:
    roll_call.answer()


@shared_task(name=outbox.SEND_TASK)
def send_mail() -> None:
    for notices, sending in _SENDERS:
        if sending.acquire(blocking=False):
            try:
                delivery.send_due(notices)
            finally:
                sending.release()


@shared_task(name=hooks.SEND_TASK)
def send_hooks() -> None:
    """On a thread of its own: anyone can set a hook that hangs, and no pool of Celery's must wait for it."""
    if hook_delivery.due().exists():
        threading.Thread(target=_call_hooks, name="webhooks", daemon=False).start()


def _call_hooks() -> None:
    if _calling_hooks.acquire(blocking=False):
        try:
            hook_delivery.send_due()
        except Exception:  # Celery does not see this thread
            logger.exception("Sending the webhooks failed.")
        finally:
            _calling_hooks.release()
            connection.close()


@shared_task
def forget_hooks() -> None:
    hook_keeping.forget_old()


@shared_task
def sweep() -> None:
    # One a process: behind a long sweep, the next ones would take every thread from the bots.
    if _sweeping.acquire(blocking=False):
        try:
            outages.beat()
            _end_pauses()
            _ring_alarms()
            _wake_bots()
            _wake_reviews()
            _expire_tables()
            quick_match.sweep()
            _remove_guests()
        finally:
            _sweeping.release()


@shared_task
def clean() -> None:
    clean_up.run()


def _end_pauses() -> None:
    due = Game.objects.filter(pause_due_at__lte=timezone.now()).order_by("pause_due_at")
    for game_id in due.values_list("pk", flat=True)[:ROWS_PER_SWEEP]:
        with _alone(game_id, "ending the pause"):
            pausing.run_out(game_id)


def _ring_alarms() -> None:
    alarms = Player.objects.filter(alarm_at__lte=timezone.now()).order_by("alarm_at")
    for game_id, seat in alarms.values_list("game", "seat")[:ROWS_PER_SWEEP]:
        with _alone(game_id, f"the alarm of seat {seat}"):
            timeouts.ring(game_id, seat)


def _wake_bots() -> None:
    now = timezone.now()
    due = Game.objects.filter(bot_due_at__lte=now - BOT_GRACE).order_by("bot_due_at")
    for game_id in due.values_list("pk", flat=True)[:ROWS_PER_SWEEP]:
        # To the back of the line, so that a game that keeps failing starves no other.
        if due.filter(pk=game_id).update(bot_due_at=now):
            move_bot.delay(game_id)


def _wake_reviews() -> None:
    if reviewing.due().exists():
        review.delay()


def _expire_tables() -> None:
    due = Game.objects.filter(expires_at__lte=timezone.now()).order_by("expires_at")
    for game_id in due.values_list("pk", flat=True)[:ROWS_PER_SWEEP]:
        with _alone(game_id, "closing the table"):
            lobby.expire(game_id)


def _remove_guests() -> None:
    due = User.objects.filter(guest_until__lte=timezone.now()).order_by("guest_until")
    for guest_id in due.values_list("pk", flat=True)[:GUESTS_PER_SWEEP]:
        try:
            guests.remove_if_idle(guest_id)
        except OperationalError:
            raise
        except Exception:
            logger.exception("Removing guest %d failed.", guest_id)
