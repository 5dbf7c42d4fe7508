from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from powergrid.processes import prepare
from powergrid.storage import database
from powergrid.storage.backups import contents, folder
from powergrid.storage.backups.file import BadBackup, header_of
from powergrid.storage.backups.upgrade import up_to_date

LOAD_ATTEMPTS = 5
MODELS_WORTH_KEEPING = (settings.AUTH_USER_MODEL, "games.Game")


class Command(BaseCommand):
    help = "Fill the database from a backup of this release or an earlier one. All of it, or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="replace the site that is there, having backed it up"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            made_at = header_of(file).made_at
            prepare.migrate()
            in_use, key = (
                any(apps.get_model(name).objects.exists() for name in MODELS_WORTH_KEEPING),
                settings.SECRET_KEY,
            )
            if in_use and not replace:
                raise CommandError(
                    "The database has accounts or games already. To replace them, add --replace."
                )
            with up_to_date(file) as current, database.alone(), database.restoring():
                if in_use:
                    self.stdout.write("Backing up the site that is to be replaced ...")
                    # With the folder named, no old backup is removed: `file` may be one.
                    call_command("backup", folder.made(), stdout=self.stdout)
                rows = _load(current)
        except BadBackup as error:
            raise CommandError(f"{file} cannot be restored: {error}. Nothing was changed.") from None
        ContentType.objects.clear_cache()
        prepare.share_secret_key()
        self.stdout.write(f"Restored {rows} rows, as they were at {made_at:%Y-%m-%d %H:%M} UTC.")
        if key != settings.SECRET_KEY:
            self.stdout.write("The backup brought its own secret key: restart any process that is running.")


def _load(file: Path) -> int:
    for _attempt in range(LOAD_ATTEMPTS):
        try:
            return contents.load(file)
        except OperationalError as error:  # such as a deadlock with a move that is under way
            reason = str(error).splitlines()[0]
    raise CommandError(f"The database cannot be used: {reason}. Nothing was changed.")
