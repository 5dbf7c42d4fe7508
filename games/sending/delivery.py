"""Empty the outbox. A notice is deleted only once sent, so a crash may repeat a mail but loses none."""

import logging
import time
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from pywebpush import WebPushException

from games.models import Game
from games.notifications.models import Notice
from games.sending import mail, push
from games.sending.items import items_for

logger = logging.getLogger(__name__)

MAX_RUN_SECONDS = 10  # then the next sweep goes on, and a worker that is told to stop can do so
CLAIM = timedelta(minutes=3)  # longer than any one sending; after it, the sender counts as dead
FIRST_RETRY = timedelta(seconds=30)
SLOWEST_RETRY = timedelta(minutes=30)
PUSH_ATTEMPTS = 8  # mail is tried for ever; a push is worth nothing after some hours
MAIL, PUSHES, ALL = Q(device=None), ~Q(device=None), Q()


def send_due(which: Q = ALL) -> None:
    stop = time.monotonic() + MAX_RUN_SECONDS
    while time.monotonic() < stop and (notices := _claim(which)):
        rows = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
        try:
            _send(notices)
        except Exception as error:  # whatever it is, the other notices must still go out
            _log(notices, error)
            _postpone(rows, max(notice.attempts for notice in notices), error)
            rows.filter(device__isnull=False, attempts__gte=PUSH_ATTEMPTS).delete()
        else:
            rows.delete()


def _send(notices: list[Notice]) -> None:
    first, user = notices[0], notices[0].user
    if user is None:
        mail.send(EmailMessage(**first.content))
        return
    with translation.override(user.mail_language):
        if not (user.is_active and (items := items_for(user, notices))):
            return
        if first.device:
            push.send(first.device, items)
        elif user.email:
            mail.send(mail.compose(user, items))


@transaction.atomic
def _claim(which: Q) -> list[Notice]:
    now = timezone.now()
    free = Notice.objects.select_for_update(skip_locked=True).filter(
        Q(claimed_until=None) | Q(claimed_until__lt=now)
    )
    first = free.filter(which, due_at__lte=now).order_by("due_at", "pk").first()
    if first is None:
        return []
    batch = free.filter(user=first.user_id, device=first.device_id, batch=first.batch, due_at__isnull=False)
    notices = list(batch) if first.batch else [first]
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(claimed_until=now + CLAIM)
    return notices


def _log(notices: list[Notice], error: Exception) -> None:
    """A server's own words may hold a mail address or a device's secret one, so only the outbox has them."""
    first, expected = notices[0], isinstance(error, OSError | WebPushException)
    games = Game.objects.filter(pk__in=[notice.game_id for notice in notices])
    codes = ", ".join(games.values_list("code", flat=True))
    logger.warning(
        "%s %d was not sent (attempt %d): %s",
        f"Game {codes}: notice" if codes else "Notice",
        first.pk,
        first.attempts + 1,
        type(error).__name__,
        exc_info=not expected,
    )


def _postpone(rows: QuerySet[Notice], attempts: int, error: Exception) -> None:
    due_at: datetime | None = timezone.now() + min(FIRST_RETRY * 2 ** min(attempts, 10), SLOWEST_RETRY)
    refusals = error.recipients.values() if isinstance(error, SMTPRecipientsRefused) else ()
    if refusals and all(code >= 500 for code, _ in refusals):
        due_at = None  # kept for the admin, who can send it again
    # Django raises ValueError for an address that it cannot write into a header.
    bounced = bool(refusals) or isinstance(error, ValueError)
    rows.update(
        due_at=due_at, claimed_until=None, attempts=attempts + 1, bounced=bounced, error=repr(error)[:500]
    )
