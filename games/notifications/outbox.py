"""Putting notices into the outbox."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games import live
from games.models import Game
from games.notifications.models import Notice

SEND = "games.notifications.tasks.send_mail"


def queue(kind: Notice.Kind, user: User, game: Game) -> None:
    """A newer notice takes the place of an unsent one of its kind."""
    # Someone who is at the table moves within the delay, and gets no mail.
    delay = settings.TURN_MAIL_DELAY if kind == Notice.Kind.TURN else 0
    Notice.objects.filter(kind=kind, user=user, game=game).delete()
    Notice.objects.create(kind=kind, user=user, game=game, due_at=timezone.now() + timedelta(seconds=delay))
    if not delay:
        live.nudge(SEND)


def queue_letter(content: dict[str, Any]) -> None:
    Notice.objects.create(kind=Notice.Kind.LETTER, content=content, due_at=timezone.now())
    live.nudge(SEND)
