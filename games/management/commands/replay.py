import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import catalog
from games.engines.protocol import EngineError, IllegalMove, Json
from games.engines.record import MAX_BYTES, Record, read_record
from games.ui.errors import explain


class Command(BaseCommand):
    help = "Replay game records and print where each ends. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
        parser.add_argument("--trace", action="store_true", help="also print the position after each move")

    def handle(self, *args: Any, **options: Any) -> None:
        refused = False
        for file in options["files"]:
            record, states, error = _replay(file)
            refused |= error is not None
            if options["json"]:
                self.stdout.write(_as_json(file, record, states, error, trace=options["trace"]))
            else:
                text = _as_text(file, record, states, error, trace=options["trace"])
                # Names come in any script, and output redirected on Windows is not in UTF-8.
                encoding = sys.stdout.encoding or "utf-8"
                self.stdout.write(text.encode(encoding, "replace").decode(encoding))
        if refused:
            sys.exit(1)


def _replay(file: str) -> tuple[Record | None, list[Any], Json | None]:
    try:
        with Path(file).open("rb") as content:
            record = read_record(content.read(MAX_BYTES + 1), catalog.ENGINES)
    except OSError as error:
        message = _("The file cannot be read: %(reason)s.") % {"reason": error.strerror}
        return None, [], {"move": None, "message": message}
    except EngineError as error:
        return None, [], {"move": None, "message": explain(error)}
    states: list[Any] = []
    try:
        states.extend(record.states())
    except IllegalMove as error:
        message = catalog.GAMES[record.engine.key].ui.explain(error)
        return record, states, {"move": len(states) - 1, "message": message}
    return record, states, None


def _as_json(file: str, record: Record | None, states: list[Any], error: Json | None, *, trace: bool) -> str:
    answer: Json = {"file": file, "error": error, "position": record and record.engine.position(states[-1])}
    if trace:
        answer["trace"] = [record.engine.position(state) for state in states] if record else []
    return json.dumps(answer)


def _as_text(file: str, record: Record | None, states: list[Any], error: Json | None, *, trace: bool) -> str:
    if record is None:
        return f"{file}: {error and error['message']}"
    engine, ui = record.engine, catalog.GAMES[record.engine.key].ui
    lines = [f"{file}: {ui.describe(record.settings)}"]
    for number in range(0 if trace else len(states) - 1, len(states)):
        where = ui.where(engine.view(states[number], None))
        line = ngettext("After %(count)d move: %(where)s", "After %(count)d moves: %(where)s", number)
        lines.append("  " + line % {"count": number, "where": where})
    scores = zip(engine.standings(states[-1]), record.players, strict=True)
    for standing, name in sorted(scores, key=lambda score: (score[0].place or 0, -score[0].score)):
        lines.append(f"  {f'{standing.place}. ' if standing.place else ''}{name}: {ui.score(standing)}")
    if error:
        lines.append("  " + _("Move %(move)d (counting from 0) is refused: %(message)s") % error)
    return "\n".join(lines)
