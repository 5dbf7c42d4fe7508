from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, transaction

from powergrid.processes import prepare
from powergrid.storage import database
from powergrid.storage.backups import contents, folder
from powergrid.storage.backups.file import BadBackup, header_of
from powergrid.storage.backups.upgrade import up_to_date

LOAD_ATTEMPTS = 5
MODELS_WORTH_KEEPING = (settings.AUTH_USER_MODEL, "games.Game")
# Mail needs the host's EMAIL_URL. These need nothing but their rows.
MODELS_THAT_REACH_PEOPLE = ("notifications.Hook", "notifications.Device")


class Command(BaseCommand):
    help = "Fill the database from a backup of this release or an earlier one. All of it, or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="replace the site that is there, having backed it up"
        )
        parser.add_argument(
            "--test-copy", action="store_true", help="leave out the webhooks and the devices for Web Push"
        )

    def handle(self, *args: Any, file: Path, replace: bool, test_copy: bool, **options: Any) -> None:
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
                rows = _load(current, without=MODELS_THAT_REACH_PEOPLE if test_copy else ())
        except BadBackup as error:
            raise CommandError(f"{file} cannot be restored: {error}. Nothing was changed.") from None
        ContentType.objects.clear_cache()
        prepare.share_secret_key()
        self.stdout.write(f"Restored {rows} rows, as they were at {made_at:%Y-%m-%d %H:%M} UTC.")
        if any(apps.get_model(name).objects.exists() for name in MODELS_THAT_REACH_PEOPLE):
            self.stdout.write(
                "The site will post to real channels and devices. If it is only a copy, restore it again "
                "with --replace --test-copy before you start it."
            )
        if key != settings.SECRET_KEY:
            self.stdout.write("The backup brought its own secret key: restart any process that is running.")


def _load(file: Path, without: tuple[str, ...]) -> int:
    for _attempt in range(LOAD_ATTEMPTS):
        try:
            with transaction.atomic():  # so that a running worker never sees them
                rows = contents.load(file)
                return rows - sum(apps.get_model(name).objects.all().delete()[0] for name in without)
        except OperationalError as error:  # such as a deadlock with a move that is under way
            reason = str(error).splitlines()[0]
    raise CommandError(f"The database cannot be used: {reason}. Nothing was changed.")
