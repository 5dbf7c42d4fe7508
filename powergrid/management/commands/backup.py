from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from powergrid.processes import prepare
from powergrid.storage.backups import contents, folder


class Command(BaseCommand):
    help = "Write the whole database, as it is at one moment, to a file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help="or a folder; by default backups/ in the data folder",
        )
        parser.add_argument("--replace", action="store_true", help="write over FILE if it exists")

    def handle(self, *args: Any, file: Path | None, replace: bool, **options: Any) -> None:
        prepare.reach_database()
        applied = contents.applied_migrations()
        if not applied:
            raise CommandError("The database holds no site. Check POWERGRID_DATA and DATABASE_URL.")
        if applied - contents.known_migrations():
            raise CommandError("The database is from a later release. Back it up with that one.")
        is_in_own_folder = file is None
        if file is None:
            file = folder.made()
        if file.is_dir():
            file /= folder.new_name()
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is no ordinary file.")
        if file.exists() and not replace:
            raise CommandError(f"{file} exists. Choose another name, or add --replace.")
        try:
            rows = contents.dump(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved {rows} rows in {file}")
        for old in folder.remove_old(file) if is_in_own_folder else []:
            self.stderr.write(f"Removed {old}, as POWERGRID_BACKUPS_KEPT allows", str)
