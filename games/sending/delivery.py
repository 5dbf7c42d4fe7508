"""Empty the outbox. A notice is deleted only once sent, so a crash may repeat a mail but loses none.

A channel is a module whose `deliver(notices)` returns once they are done with, or raises `Unsent`.
Webhooks are sent apart from these, by `hooks/delivery.py`.
"""

import logging
import time
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from games.models import Game
from games.notifications.causes import Cause
from games.notifications.models import Device, Notice
from games.sending import mail
from games.sending.unsent import Unsent

logger = logging.getLogger(__name__)

MAX_RUN_SECONDS = 10  # then the next sweep goes on, and a worker that is told to stop can do so
CLAIM = timedelta(minutes=3)  # longer than any one sending; after it, the sender counts as dead
FIRST_RETRY = timedelta(seconds=30)
SLOWEST_RETRY = timedelta(minutes=30)
PUSH_ATTEMPTS = 8  # a push is worth nothing after some hours
MAIL, PUSHES, ALL = Q(device=None, hook=None), ~Q(device=None), Q(hook=None)


def send_due(which: Q = ALL) -> None:
    stop = time.monotonic() + MAX_RUN_SECONDS
    while time.monotonic() < stop and (notices := _claim(which)):
        rows = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
        try:
            _send(notices)
        except Exception as error:  # whatever it is, the other notices must still go out
            unsent = error if isinstance(error, Unsent) else Unsent(Cause.UNEXPECTED, repr(error))
            _log(notices, unsent)
            _postpone(rows, max(notice.attempts for notice in notices), unsent)
        else:
            rows.delete()


def retry_failed_mail() -> None:
    Notice.objects.filter(MAIL, attempts__gt=0, due_at__isnull=False).update(due_at=timezone.now())


def _send(notices: list[Notice]) -> None:
    user, deliver = notices[0].user, _push if notices[0].device_id else mail.deliver
    if user is None or user.is_active:
        with translation.override(user.mail_language if user else None):
            deliver(notices)


@transaction.atomic
def _claim(which: Q) -> list[Notice]:
    now = timezone.now()
    free = Notice.objects.select_for_update(skip_locked=True).filter(
        Q(claimed_until=None) | Q(claimed_until__lt=now)
    )
    paused = Device.objects.filter(paused_until__gt=now)
    first = free.filter(which, due_at__lte=now).exclude(device__in=paused).order_by("due_at", "pk").first()
    if first is None:
        return []
    batch = free.filter(user=first.user_id, device=first.device_id, batch=first.batch, due_at__isnull=False)
    notices = list(batch) if first.batch else [first]
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(claimed_until=now + CLAIM)
    return notices


def _log(notices: list[Notice], unsent: Unsent) -> None:
    """A server's own words may hold a mail address, so only the outbox has them."""
    first = notices[0]
    games = Game.objects.filter(pk__in=[notice.game_id for notice in notices])
    codes = ", ".join(games.values_list("code", flat=True))
    logger.warning(
        "%s %d was not sent (attempt %d): %s",
        f"Game {codes}: notice" if codes else "Notice",
        first.pk,
        first.attempts + 1,
        unsent.cause.label,
        exc_info=unsent.cause == Cause.UNEXPECTED,
    )


def _postpone(rows: QuerySet[Notice], attempts: int, unsent: Unsent) -> None:
    pause = min(FIRST_RETRY * 2 ** min(attempts, 10), SLOWEST_RETRY)
    rows.update(
        due_at=None if unsent.final else timezone.now() + pause,
        claimed_until=None,
        attempts=attempts + 1,
        bounced=unsent.bounced,
        cause=unsent.cause,
        error=unsent.answer,
    )
    # Mail that is given up stays for the admin, who can send it again.
    rows.filter(PUSHES).filter(Q(due_at=None) | Q(attempts__gte=PUSH_ATTEMPTS)).delete()


def _push(notices: Sequence[Notice]) -> None:
    from games.sending import push  # its libraries take 20 MB, so only in a process that sends

    push.deliver(notices)
