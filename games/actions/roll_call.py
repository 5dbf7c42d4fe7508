"""Whether any worker serves the thinking queue: a call stays open until a task on that queue answers it."""

from datetime import datetime

from django.utils import timezone

from powergrid.models import Shared

KEY = "roll call"  # of a `Shared` row


def call() -> None:
    Shared.objects.get_or_create(name=KEY, defaults={"value": timezone.now().isoformat()})


def answer() -> None:
    Shared.objects.filter(name=KEY).delete()


def open_since() -> datetime | None:
    row = Shared.objects.filter(name=KEY).first()
    return datetime.fromisoformat(row.value) if row else None
