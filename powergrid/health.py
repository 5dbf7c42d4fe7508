"""Whether the site's parts are at work, for /healthz and the admin's front page."""

import shutil
from dataclasses import dataclass

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from redis import Redis, RedisError

from powergrid.models import Shared

LEAST_FREE_BYTES = 5 * 1024 * 1024  # SQLite's log grows to 4 MB between checkpoints


@dataclass(frozen=True)
class Finding:
    ok: bool
    message: str
    age_seconds: int | None = None


def database() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA).free < LEAST_FREE_BYTES:
        return Finding(False, _("The disk that holds the data folder is full."))
    return Finding(True, _("The database answers."))


def writing_fault() -> Finding | None:
    """A database that answers may still store nothing. That stops every other part too."""
    try:
        with transaction.atomic():
            Shared.objects.update_or_create(name="health", defaults={"value": timezone.now().isoformat()})
    except DatabaseError:
        return Finding(False, _("The database stores nothing. Its disk may be full, or read-only."))
    return None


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


def report(names: list[str] | None = None) -> dict[str, Finding]:
    findings, failure = {}, None
    for name in names or settings.HEALTH_CHECKS:
        check = import_string(settings.HEALTH_CHECKS[name])
        try:
            # Each further try at a dead database would wait as long as the first.
            findings[name] = failure if failure and name != "broker" else check()
        except DatabaseError:
            findings[name] = failure = Finding(False, _("The database does not answer."))
    return findings
