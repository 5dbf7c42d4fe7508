"""Empty the outbox. A notice is deleted only once sent, so a crash may repeat a mail but loses none."""

import logging
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import get_connection
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.notifications.mail import compose
from games.notifications.models import Notice

logger = logging.getLogger(__name__)

BATCH = 100
CLAIM = timedelta(minutes=3)  # longer than any one sending; after it, the sender counts as dead
FIRST_RETRY = timedelta(seconds=30)
SLOWEST_RETRY = timedelta(minutes=30)
GATHERED = {Notice.Kind.TURN}  # all of a user's notices of such a kind make one mail


def send_due() -> None:
    for _ in range(BATCH):
        if not (notices := _claim()):
            return
        rows = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
        try:
            if message := compose(notices):
                get_connection(settings.EMAIL_DELIVERY_BACKEND).send_messages([message])
        except Exception as error:  # whatever it is, the other notices must still go out
            _postpone(rows, max(notice.attempts for notice in notices), error)
        else:
            rows.delete()


@transaction.atomic
def _claim() -> list[Notice]:
    now = timezone.now()
    free = Notice.objects.select_for_update(skip_locked=True).filter(
        Q(claimed_until=None) | Q(claimed_until__lt=now)
    )
    first = free.filter(due_at__lte=now).order_by("due_at", "pk").first()
    if first is None:
        return []
    gathered = free.filter(user=first.user_id, kind=first.kind, due_at__isnull=False)
    notices = list(gathered) if first.kind in GATHERED else [first]
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(claimed_until=now + CLAIM)
    return notices


def _postpone(rows: QuerySet[Notice], attempts: int, error: Exception) -> None:
    logger.warning(
        "Mail could not be sent (attempt %d): %r",
        attempts + 1,
        error,
        exc_info=not isinstance(error, OSError),
    )
    due_at: datetime | None = timezone.now() + min(FIRST_RETRY * 2 ** min(attempts, 10), SLOWEST_RETRY)
    if isinstance(error, SMTPRecipientsRefused) and all(code >= 500 for code, _ in error.recipients.values()):
        due_at = None  # kept for the admin, who can send it again
    rows.update(due_at=due_at, claimed_until=None, attempts=attempts + 1, error=repr(error)[:500])
