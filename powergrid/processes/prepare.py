"""Bring the database and the data folder up to date with this release."""

import hashlib
import sys

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import DatabaseError
from filelock import FileLock
from redis import AuthenticationError, RedisError, ResponseError

from powergrid import health
from powergrid.config import environment, translations
from powergrid.models import Shared
from powergrid.storage import database
from powergrid.storage.backups import contents

SECRET_KEY = "secret key"
OWN_PACKAGES = ("accounts", "games", "powergrid")


def reach_database() -> None:
    try:
        database.reach()
    except DatabaseError as error:
        where = "DATABASE_URL" if environment.text("DATABASE_URL") else "POWERGRID_DATA"
        raise CommandError(f"The database cannot be used: {str(error).strip()}\nCheck {where}.") from None


def compile_translations() -> None:
    translations.compile_into(settings.LOCALE_PATHS[0])


def migrate() -> None:
    """The first step of every command that stores or sends anything."""
    compile_translations()
    reach_database()
    try:
        with database.alone():
            refuse_later_release()
            call_command("migrate", interactive=False, verbosity=0)
            call_command("createcachetable", verbosity=0)
            share_secret_key()
    except DatabaseError as error:
        raise CommandError(f"The database cannot be used: {error}") from None


def refuse_later_release() -> None:
    """Its tables would break pages one by one, and its games might be saved without what is new."""
    own = {app.label for app in apps.get_app_configs() if app.name.partition(".")[0] in OWN_PACKAGES}
    if later := {key for key in contents.applied_migrations() - contents.known_migrations() if key[0] in own}:
        raise CommandError(
            f"The database is from a later release, which has {'.'.join(min(later))}. Run that release, "
            "or restore an earlier backup into an empty database."
        )


def share_secret_key() -> None:
    """Unless the host gives a key, all processes take the one that the first of them generated."""
    if environment.text("POWERGRID_SECRET_KEY"):
        Shared.objects.filter(name=SECRET_KEY).delete()
        return
    key, _ = Shared.objects.get_or_create(name=SECRET_KEY, defaults={"value": settings.SECRET_KEY})
    if key.value != settings.SECRET_KEY:
        settings.SECRET_KEY = environment.secret_key(settings.DATA, instead=key.value)


def check_redis() -> None:
    """A Redis that refuses us is a wrong setting. One that is away may be back, and moves need none."""
    try:
        health.ping_redis()
    except (AuthenticationError, ResponseError, TypeError, ValueError) as error:
        raise CommandError(f"Redis cannot be used: {error}\nCheck REDIS_URL.") from None
    except RedisError as error:
        print(f"The server at REDIS_URL does not answer, and will be tried again: {error}", file=sys.stderr)


def beside_the_server() -> None:
    """For a worker or a beat, which may well start before any web process."""
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without it, `serve` runs the worker and the beat itself.")
    check_redis()
    migrate()


def collect_static_files() -> None:
    """Hashing and compressing takes seconds, so it is done only when a file has changed."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for path, storage in finder.list([]):
            digest.update(f"{path} {storage.size(path)} {storage.get_modified_time(path)}".encode())
    stamp = settings.DATA / "static.stamp"
    with FileLock(settings.DATA / "prepare.lock"):
        collected = (settings.DATA / "static" / "staticfiles.json").exists()
        if not (collected and stamp.exists() and stamp.read_text() == digest.hexdigest()):
            print("Preparing the static files ...", file=sys.stderr, flush=True)
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(digest.hexdigest())
