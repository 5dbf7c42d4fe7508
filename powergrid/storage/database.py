"""What SQLite and PostgreSQL each do in their own way."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock, Timeout

ADVISORY_LOCK_ID = int.from_bytes(b"powergri")  # any number that no other program uses


def reach() -> None:
    """Raises `OperationalError` with the server's reason, where the pool would only time out."""
    database: Any = connection
    with database.wrap_database_errors:
        if database.vendor == "postgresql":
            database.Database.connect(**database.get_connection_params()).close()
        database.ensure_connection()


@contextmanager
def alone() -> Iterator[None]:
    """One process at a time, on whichever machine. The lock dies with its holder."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA / "prepare.lock"):
            yield
        return
    with _advisory_lock():
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK_ID])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK_ID])


@contextmanager
def restoring() -> Iterator[None]:
    """SQLite has one writer, so the site on this data folder waits meanwhile: see `is_being_restored`."""
    marker = settings.DATA / "restoring"
    with FileLock(marker.with_suffix(".lock")):
        marker.touch()
        try:
            yield
        finally:
            marker.unlink()


def is_being_restored() -> bool:
    marker = settings.DATA / "restoring"
    if not marker.exists():
        return False
    try:
        with FileLock(marker.with_suffix(".lock"), timeout=0):
            marker.unlink(missing_ok=True)  # left by a restore that was killed
    except Timeout:
        return True
    return False


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and holds up no move."""
    database: Any = connection
    if database.in_atomic_block:
        yield
    elif database.vendor == "sqlite":
        database.ensure_connection()
        usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            database.transaction_mode = usual
    else:
        # A restore empties the tables for older snapshots too, so each waits for the other.
        with _advisory_lock(), transaction.atomic(), database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
