from datetime import timedelta

import pytest
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from games import tasks
from games.models import Heartbeat, Player
from games.notifications.models import Notice
from games.sending import delivery


@pytest.fixture
def sent(later, db):
    """Let the turn mail's delay pass, and return the mail that goes out then."""

    def send(minutes=5, about=""):
        later(minutes=minutes)
        mail.outbox.clear()
        delivery.send_due()
        return [message for message in mail.outbox if about in message.subject]

    return send


@pytest.fixture
def failing(monkeypatch):
    """Make mail fail, to all or to one address. The call returns a function that mends it."""
    send = EmailBackend.send_messages

    def fail(error, address=None):
        def send_messages(self, messages):
            if address in (None, messages[0].to[0]):
                raise error
            return send(self, messages)

        monkeypatch.setattr(EmailBackend, "send_messages", send_messages)
        return lambda: monkeypatch.setattr(EmailBackend, "send_messages", send)

    return fail


@pytest.fixture
def passes(later, db):
    """Let time pass on a site that is up: the sweep and the mail run whenever something is due."""

    def run(**span):
        end = timezone.now() + timedelta(**span)
        while timezone.now() < end:
            due = [
                *Player.objects.values_list("alarm_at", flat=True),
                *Notice.objects.values_list("due_at", flat=True),
            ]
            later(to=max(min([end, *filter(None, due)]), timezone.now() + timedelta(seconds=5)))
            Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
            tasks.sweep()
            delivery.send_due()

    return run
