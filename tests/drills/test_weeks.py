"""A whole game over simulated weeks, with Celery's real worker and beat and a real SMTP server."""

from datetime import timedelta
from random import Random

import pytest
from celery.worker import state as worker_state
from django.utils import timezone

from games import tasks
from games.models import Heartbeat, Player
from games.notifications.models import Notice
from games.tasks import send_mail
from powergrid.processes.embedded import worker_and_beat
from tests.pages import visit
from tests.services import MailServer, until
from tests.tables import awaited, fresh, seat, start_game, submit

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.EMAIL_DELIVERY_BACKEND = "games.sending.smtp.SmtpBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def moves_on(later, smtp):
    """Jump to a time as a site that was up would have reached it, and let the worker do what is due."""

    def is_done():
        due = (
            Player.objects.filter(alarm_at__lte=timezone.now()),
            Notice.objects.filter(due_at__lte=timezone.now()),
        )
        tasks.sweep.delay()
        send_mail.delay()
        return not any(rows.exists() for rows in due)

    def move_on(to):
        """By way of each notice that falls due sooner."""
        sooner = Notice.objects.filter(due_at__gt=timezone.now(), due_at__lt=to)
        for stop in [*sorted({notice.due_at for notice in sooner}), to]:
            Heartbeat.objects.update_or_create(pk=1, defaults={"at": stop})
            later(to=stop)
            until(is_done, "the worker")

    with worker_and_beat():
        yield move_on
    worker_state.should_stop = None


def test_a_player_vanishes_and_comes_back(moves_on, smtp, ann, bob):
    began, chance = timezone.now(), Random(1)
    game = start_game([ann, bob], bots=["easy"], turn_time=timedelta(days=1))
    came_back = False
    while until(lambda: not fresh(game).bot_due_at, "the bots") and (game := fresh(game)).is_running:
        if seat(game, 1).bot and game.round >= 6:
            visit(bob, game).press("#come-back button")
            came_back = True
        elif awaited(game) == [1] and game.round >= 3 and not came_back:
            moves_on(seat(game, 1).alarm_at)
        else:
            moves_on(timezone.now() + timedelta(hours=3))
            submit(game, game.entry.bots["easy"](fresh(game).view(awaited(game)[0]), chance))
    moves_on(timezone.now() + timedelta(hours=1))

    assert game.status == "finished"
    assert game.ended_at - began > timedelta(weeks=2)
    assert [incident.kind for incident in game.incidents.all()] == ["timeout"] * 3 + ["timed_out", "returned"]
    told = [
        len(smtp.to("bob", about))
        for about in ("Reminder", "almost up", "ran out of time", "keeps your seat")
    ]
    assert told == [3, 3, 2, 1]
    assert len(smtp.to("ann", "Your turn")) >= seat(game, 0).turns > 0
    assert not smtp.to("ann", "ran out of time")
    assert smtp.to("ann", "win") or smtp.to("bob", "win")
