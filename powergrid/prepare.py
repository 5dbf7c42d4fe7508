"""Bring the data folder up to date with this release."""

import hashlib
import sys

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock


def migrate() -> None:
    with FileLock(settings.DATA / "prepare.lock"):
        call_command("migrate", interactive=False, verbosity=0)
        call_command("createcachetable", verbosity=0)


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
