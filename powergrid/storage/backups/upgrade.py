"""Turn an earlier release's backup into one of this release, by migrating it in a scratch database.

That takes a process of its own, since a migration's code may query whichever database is the default.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from powergrid.storage.backups import contents, file
from powergrid.storage.backups.file import BadBackup


@contextmanager
def up_to_date(path: Path) -> Iterator[Path]:
    had, known = set(file.header_of(path).migrations), contents.known_migrations()
    if later := had - known:
        raise BadBackup(f"it is from a later release, which has {'.'.join(min(later))}. Upgrade first")
    if had == known:
        yield path
        return
    with tempfile.TemporaryDirectory(dir=settings.DATA, prefix="upgrade-") as folder:
        upgraded = Path(folder) / "upgraded.jsonl.gz"
        scratch = {
            "DJANGO_SETTINGS_MODULE": "powergrid.settings",
            "POWERGRID_DATA": folder,
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        done = subprocess.run(
            [sys.executable, "-m", __name__, path.resolve(), upgraded],
            cwd=settings.ROOT,
            env=os.environ | scratch,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            raise BadBackup(done.stderr.strip())
        yield upgraded


def _migrate(old: Path, new: Path) -> None:
    executor, had = MigrationExecutor(connection), set(file.header_of(old).migrations)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [each for each in whole_plan if (each[0].app_label, each[0].name) in had]
    executor.migrate(None, plan=plan)
    contents.load(old)
    call_command("migrate", interactive=False, verbosity=0)
    contents.dump(new)


if __name__ == "__main__":
    django.setup()
    try:
        _migrate(*map(Path, sys.argv[1:]))
    except BadBackup as error:
        sys.exit(str(error))
