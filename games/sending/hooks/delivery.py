"""Empty the outbox of its webhooks.

Unlike mail, it is the hook that is claimed and made to wait, not each notice. So its messages keep their
order, and a server that asks for a pause gets one.
"""

import logging
import time
from datetime import timedelta
from typing import NamedTuple
from uuid import uuid4

from django.db import OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac

from games.notifications import addresses, hook_keeping
from games.notifications.causes import Cause
from games.notifications.models import Hook, Notice
from games.refused import Refused
from games.sending.delivery import CLAIM, FIRST_RETRY, MAX_RUN_SECONDS, SLOWEST_RETRY
from games.sending.hooks import events, formats
from games.sending.hooks.outcome import Outcome

logger = logging.getLogger(__name__)

HOOKS_AT_ONCE = 20
EVENTS_A_MESSAGE = 5
GAP = timedelta(seconds=2)  # between a hook's messages; Slack allows one a second
SITE_GAP = timedelta(minutes=1)
DEAD_AFTER, DEAD_AFTER_FAILURES = timedelta(days=1), 5  # both, with no success between
DEAD_AT_ONCE = {Cause.HOOK_GONE, Cause.HOOK_MOVED, Cause.HOOK_UNLISTED}


class Message(NamedTuple):
    hook: Hook
    notices: list[int]
    request: formats.Request


def due() -> QuerySet[Hook]:
    now = timezone.now()
    waiting = Notice.objects.filter(hook__isnull=False, due_at__lte=now)
    return Hook.objects.on().filter(ready_at__lte=now, pk__in=waiting.values("hook"))


def send_due() -> None:
    stop = time.monotonic() + MAX_RUN_SECONDS
    while time.monotonic() < stop and (hooks := list(due().order_by("ready_at")[:HOOKS_AT_ONCE])):
        messages = [message for hook in hooks if _claim(hook) and (message := _prepare(hook))]
        outcomes = _post([message.request for message in messages]) if messages else []
        for message, outcome in zip(messages, outcomes, strict=True):
            _settle(message.hook, message.notices, outcome)


def send_test(hook: Hook) -> Outcome:
    """Straight to the server, so that its answer can be shown. A success switches the hook on again."""
    if hook.cause == Cause.HOOK_LIMITED and hook.ready_at > timezone.now():
        return Outcome(Cause.HOOK_LIMITED, hook.answer)
    if url := _allowed(hook):
        with translation.override(hook.owner.mail_language):
            request = formats.request_for(hook, url, {uuid4().hex: events.trial(hook)})
        [outcome] = _post([request])
    else:
        outcome = Outcome(Cause.HOOK_UNLISTED)
    _note(hook, outcome)
    return outcome


def _claim(hook: Hook) -> bool:
    now = timezone.now()
    return bool(Hook.objects.filter(pk=hook.pk, ready_at__lte=now).update(ready_at=now + CLAIM))


def _allowed(hook: Hook) -> str | None:
    """The admin's list may have changed since the address was saved."""
    try:
        return addresses.read(hook.address).url
    except Refused:
        return None


def _prepare(hook: Hook) -> Message | None:
    notices = list(hook.notices.filter(due_at__lte=timezone.now()).order_by("pk")[:EVENTS_A_MESSAGE])
    ids = [notice.pk for notice in notices]
    try:
        if not hook_keeping.may_have(hook.owner, hook):
            hook_keeping.withdraw(hook)
            return None
        if not (url := _allowed(hook)):
            _settle(hook, ids, Outcome(Cause.HOOK_UNLISTED))
            return None
        with translation.override(hook.owner.mail_language):
            if told := {_id(notice): event for notice in notices if (event := events.event_of(notice))}:
                return Message(hook, ids, formats.request_for(hook, url, told))
    except OperationalError:
        raise
    except Exception:  # whatever it is, it must hold up neither other hooks nor this one's next message
        logger.exception("Webhook %d: its message could not be written.", hook.pk)
    Notice.objects.filter(pk__in=ids).delete()
    Hook.objects.filter(pk=hook.pk).update(ready_at=timezone.now())
    return None


def _id(notice: Notice) -> str:
    """The same at each attempt, and it does not tell how busy the site is."""
    return salted_hmac("webhook", f"{notice.pk} {notice.created_at}", algorithm="sha256").hexdigest()[:32]


def _post(requests: list[formats.Request]) -> list[Outcome]:
    from games.sending.hooks import posting  # aiohttp takes 10 MB, so only in a process that sends

    return posting.post(requests)


@transaction.atomic
def _settle(hook: Hook, notice_ids: list[int], outcome: Outcome) -> None:
    notices = Notice.objects.filter(pk__in=notice_ids)
    if _note(hook, outcome):
        hook_keeping.tell_owner(hook)
    if outcome.cause:
        with translation.override(None):
            logger.warning("Webhook %d failed: %s %s", hook.pk, outcome.cause.label, outcome.answer)
    if outcome.cause in (None, Cause.HOOK_REFUSED):
        notices.delete()
    else:
        notices.update(attempts=F("attempts") + 1, cause=outcome.cause, error=outcome.answer)


def _note(hook: Hook, outcome: Outcome) -> bool:
    """Returns whether this has switched the hook off. Its owner may have removed it meanwhile."""
    now, row = timezone.now(), Hook.objects.filter(pk=hook.pk)
    hook.cause, hook.answer = outcome.cause or "", outcome.answer
    row.update(cause=hook.cause, answer=hook.answer)
    if outcome.cause is None:
        gap = SITE_GAP if hook.scope == Hook.Scope.SITE else GAP
        row.update(ready_at=now + gap, sent_at=now, failures=0, failing_since=None, is_on=True)
        return False
    if outcome.cause == Cause.HOOK_LIMITED:  # the server is alive
        row.update(ready_at=now + max(outcome.wait or FIRST_RETRY, GAP))
        return False
    since, failures = hook.failing_since or now, hook.failures + 1
    pause = min(FIRST_RETRY * 2 ** min(hook.failures, 10), SLOWEST_RETRY)
    row.update(ready_at=now + pause, failures=failures, failing_since=since)
    if outcome.cause in DEAD_AT_ONCE or (now - since >= DEAD_AFTER and failures >= DEAD_AFTER_FAILURES):
        hook.notices.all().delete()
        return bool(row.filter(is_on=True).update(is_on=False))
    return False
