"""Time is given back a few games at a time, and senders do not wait for each other."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games import tasks
from games.actions import outages
from games.live import updates
from games.sending import push
from tests.tables import seat, start_game

CLOCK = timedelta(hours=4)


@pytest.mark.parametrize("second_outage", [timedelta(), timedelta(days=1)])
def test_a_sweep_that_dies_while_giving_time_back_is_continued(later, ann, bob, monkeypatch, second_outage):
    monkeypatch.setattr(outages, "GAMES_PER_TRANSACTION", 2)
    games = [start_game([ann, bob], turn_time=CLOCK) for _ in range(3)]
    outages.beat()
    later(days=2)
    assert outages._beat_and_give_back_some()
    assert [seat(game, 0).deadline > timezone.now() for game in games] == [True, True, False]
    later(to=timezone.now() + second_outage)
    outages.beat()
    assert [seat(game, 0).deadline for game in games] == [timezone.now() + CLOCK] * 3


def test_mail_goes_out_while_a_push_service_hangs(later, ann, bob, monkeypatch):
    ann.devices.create(endpoint="https://fcm.googleapis.com/x")
    start_game([ann, bob])
    later(minutes=5)
    sent_meanwhile = []

    def hang(device, items):
        tasks.send_mail()  # as another thread of the worker would
        sent_meanwhile.extend(message.to[0] for message in mail.outbox)

    monkeypatch.setattr(push, "send", hang)
    tasks.send_mail()
    assert ann.email in sent_meanwhile


def test_a_request_waits_for_a_dead_broker_only_once(db, monkeypatch, django_capture_on_commit_callbacks):
    tried = []

    def fail(*task):
        tried.append(task)
        raise TimeoutError

    monkeypatch.setattr(updates.current_app, "send_task", fail)
    monkeypatch.setattr(updates, "_skipping_until", 0.0)
    with django_capture_on_commit_callbacks(execute=True):
        updates.nudge("first")
        updates.nudge("second")
    assert tried == [("first", ())]
