"""Whether the site's parts are at work, for /healthz and the admin's front page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Min, Q
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from redis import Redis, RedisError

from games.models import Heartbeat
from games.notifications.delivery import SLOWEST_RETRY
from games.notifications.models import Notice
from games.timeouts import OUTAGE

MAIL_IS_LATE = timedelta(minutes=10)


@dataclass(frozen=True)
class Finding:
    ok: bool
    message: str
    age_seconds: int | None = None


def database() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return Finding(True, _("The database answers."))


def broker() -> Finding:
    if not settings.REDIS_URL:
        return Finding(True, _("Tasks run inside the web server."))
    try:
        ping_redis()
    except RedisError:
        return Finding(False, _("Redis does not answer. Moves are saved, but bots, clocks and mail wait."))
    return Finding(True, _("Redis answers."))


def ping_redis() -> None:
    with Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=None) as redis:
        redis.ping()


def sweep() -> Finding:
    heartbeat = Heartbeat.objects.first()
    if heartbeat is None:
        return Finding(False, _("The scheduler has never run. Start a worker and a beat."))
    age = timezone.now() - heartbeat.at
    if age <= OUTAGE:
        return Finding(True, _("The scheduler is running."), _seconds(age))
    message = _("The scheduler has stopped, and clocks stand still. Time since its last sweep: %(time)s.")
    return Finding(False, message % {"time": _since(heartbeat.at)}, _seconds(age))


def mail() -> Finding:
    """Mail that is held on purpose, or that its own address refuses, is no fault of the site's."""
    now = timezone.now()
    found = Notice.objects.filter(due_at__lte=now + SLOWEST_RETRY, device=None, bounced=False).aggregate(
        overdue=Min("due_at", filter=Q(due_at__lte=now)), failed=Min("created_at", filter=Q(attempts__gt=0))
    )
    oldest = min(filter(None, found.values()), default=None)
    if oldest is None:
        return Finding(True, _("No mail is waiting."))
    message = _("Time that the oldest unsent mail has waited: %(time)s.") % {"time": _since(oldest)}
    return Finding(now - oldest <= MAIL_IS_LATE, message, _seconds(now - oldest))


CHECKS: dict[str, Callable[[], Finding]] = {
    "database": database,
    "broker": broker,
    "sweep": sweep,
    "mail": mail,
}


def report(names: list[str] | None = None) -> dict[str, Finding]:
    findings, failure = {}, None
    for name in names or CHECKS:
        try:
            # Each further try at a dead database would wait as long as the first.
            findings[name] = failure if failure and name != "broker" else CHECKS[name]()
        except DatabaseError:
            findings[name] = failure = Finding(False, _("The database does not answer."))
    return findings


def _seconds(age: timedelta) -> int:
    return max(0, int(age.total_seconds()))


def _since(time: datetime) -> str:
    now = timezone.now()
    return timesince(time, now) if now - time >= timedelta(minutes=1) else _("under a minute")
