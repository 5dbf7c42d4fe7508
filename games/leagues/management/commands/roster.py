import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.leagues.roster import MAX_BYTES, BadRoster, Choice, read_roster
from games.leagues.roster.cells import letter
from games.leagues.roster.problems import MAX_COLUMNS


class Command(BaseCommand):
    help = "Print the names and addresses that would be read from a roster, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a CSV, xlsx or vCard file, or - for standard input")
        parser.add_argument(
            "--address", metavar="COLUMN", type=column, help="the addresses' column, such as B"
        )
        parser.add_argument(
            "--name",
            metavar="COLUMN",
            type=column,
            action="append",
            help="the names' column; give it twice for the given and the family name",
        )
        parser.add_argument("--header", metavar="ROW", type=int, help="the header's row, or 0 for none")
        parser.add_argument("--skip-faulty", action="store_true", help="leave out rows with no valid address")

    def handle(self, *args: Any, **options: Any) -> None:
        choice = Choice(options["header"], options["address"], options["name"], options["skip_faulty"])
        try:
            roster = read_roster(_content(options["file"]), choice)
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be read: {error.strerror}.") from None
        except BadRoster as error:
            raise CommandError("\n".join(error.problems)) from None
        self.stderr.write(str(roster.columns), str)
        for note in roster.notes:
            self.stderr.write(note, self.style.WARNING)
        people = [{"name": person.name, "email": person.email} for person in roster.people]
        is_unicode = str(self.stdout.encoding).lower().startswith("utf")
        self.stdout.write(json.dumps(people, ensure_ascii=not is_unicode, indent=2))


def column(text: str) -> int:
    letters = [letter(at) for at in range(MAX_COLUMNS)]
    if text.upper() not in letters:
        raise ArgumentTypeError(f"{text!r} is no column. Give its letter, from A to {letters[-1]}.")
    return letters.index(text.upper())


def _content(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)
