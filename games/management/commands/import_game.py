from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.actions.importing import import_record
from games.engines.record import MAX_BYTES
from games.refused import Refused
from powergrid.processes import prepare
from powergrid.web.links import absolute


class Command(BaseCommand):
    help = (
        "Store a record as an unrated replay that anyone with its address can open, and print that address."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        prepare.migrate()
        try:
            with file.open("rb") as content:
                game = import_record(content.read(MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        self.stdout.write(absolute(game.get_absolute_url()))
