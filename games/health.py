"""The health checks of the sweep, the thinking queue and the outbox. `settings.HEALTH_CHECKS` lists them."""

from datetime import datetime, timedelta

from django.db.models import Min, Q
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from games.actions import roll_call
from games.actions.outages import OUTAGE
from games.models import Heartbeat
from games.notifications.models import Notice
from games.sending.delivery import MAIL, SLOWEST_RETRY
from powergrid.health import Finding, writing_fault

MAIL_IS_LATE = timedelta(minutes=10)
THINKING_IS_LATE = timedelta(minutes=2)


def sweep() -> Finding:
    heartbeat = Heartbeat.objects.first()
    if heartbeat is None:
        return Finding(False, _("The scheduler has never run. Start a worker and a beat."))
    age = timezone.now() - heartbeat.at
    if abs(age) <= OUTAGE:
        return Finding(True, _("The scheduler is running."), _seconds(age))
    if fault := writing_fault():
        return fault
    if age < -OUTAGE:
        return Finding(False, _("The system’s clock was set back, and the scheduler has not run since."))
    message = _("The scheduler has stopped, and clocks stand still. Time since its last sweep: %(time)s.")
    return Finding(False, message % {"time": _since(heartbeat.at)}, _seconds(age))


def thinking() -> Finding:
    called = roll_call.open_since()
    if not called or (age := timezone.now() - called) <= THINKING_IS_LATE:
        return Finding(True, _("Nothing is overdue on the thinking queue."))
    message = _(
        "The thinking queue has no worker, or too few. Expert bots and reviews have waited: %(time)s."
    )
    return Finding(False, message % {"time": _since(called)}, _seconds(age))


def mail() -> Finding:
    """Mail that is held on purpose, or whose address is dead, is no fault of the site's."""
    now = timezone.now()
    waiting = Notice.objects.filter(MAIL, due_at__lte=now + SLOWEST_RETRY, bounced=False)
    found = waiting.aggregate(
        overdue=Min("due_at", filter=Q(due_at__lte=now)), failed=Min("created_at", filter=Q(attempts__gt=0))
    )
    oldest = min(filter(None, found.values()), default=None)
    if oldest is None:
        return Finding(True, _("No mail is waiting."))
    message = _("Time that the oldest unsent mail has waited: %(time)s.") % {"time": _since(oldest)}
    if failed := waiting.exclude(cause="").order_by("created_at").first():
        message = f"{message} {failed.explanation}"  # the server's own words may name an address
    return Finding(now - oldest <= MAIL_IS_LATE, message, _seconds(now - oldest))


def _seconds(age: timedelta) -> int:
    return max(0, int(age.total_seconds()))


def _since(time: datetime) -> str:
    now = timezone.now()
    return timesince(time, now) if now - time >= timedelta(minutes=1) else _("under a minute")
