import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.leagues.roster import MAX_BYTES, BadRoster, read_roster


class Command(BaseCommand):
    help = "Print the names and addresses that would be read from a roster, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a CSV or xlsx file, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            roster = read_roster(_content(options["file"]))
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be read: {error.strerror}.") from None
        except BadRoster as error:
            raise CommandError("\n".join(error.problems)) from None
        for note in roster.notes:
            self.stderr.write(note, self.style.WARNING)
        people = [{"name": person.name, "email": person.email} for person in roster.people]
        is_unicode = str(self.stdout.encoding).lower().startswith("utf")
        self.stdout.write(json.dumps(people, ensure_ascii=not is_unicode, indent=2))


def _content(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)
