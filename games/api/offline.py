"""For `simulate`: an author's function, which gets the JSON that the API would give it."""

import json
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from games import catalog
from games.api.kinds import WIRES, own_move
from games.bots.simulation import Outcome, play_game, seating
from games.engines.protocol import EngineError, Json, Settings
from games.models import Colour

NO_TIME = "1970-01-01T00:00:00Z"


class BotFault(Exception):
    """The text tells the author what to mend."""


def load(name: str) -> Callable[[Json], object]:
    """`package.module:function`, from the current directory or whatever else Python can import."""
    module_name, _colon, function_name = (part.strip() for part in name.partition(":"))
    if not all(part.isidentifier() for part in (*module_name.split("."), function_name)):
        raise BotFault(f"{name!r} is not of the form package.module:function.")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            raise BotFault(
                f"There is no module {module_name!r} in {Path.cwd()} or on Python's path."
            ) from None
        raise BotFault(f"Importing {module_name!r} failed:\n{_traceback(error)}") from None
    function: Callable[[Json], object] | None = getattr(module, function_name, None)
    if not callable(function):
        raise BotFault(f"The module {module_name!r} has no function {function_name!r}.")
    return function


def play(
    kind: str,
    settings: Settings,
    functions: Mapping[str, Callable[[Json], object]],
    entries: Sequence[str],
    seed: int,
    number: int,
) -> Outcome:
    """A game in which these functions can take seats beside the site's bots."""
    entry = catalog.GAMES[kind]
    match = Match(kind, settings, number, [entries[at] for at in seating(len(entries), number)])
    bots = {**entry.bots, **{name: match.bot(name, function) for name, function in functions.items()}}
    try:
        return play_game(entry.engine, settings, bots, entries, seed, number)
    except EngineError as error:
        if not match.last:
            raise
        raise BotFault(f"{match.last}\nThat is refused ({error.code}): {entry.ui.explain(error)}") from None


@dataclass
class Match:
    """One simulated game, as the functions in it see it."""

    kind: str
    settings: Settings
    number: int
    seated: Sequence[str]  # the entries, by seat
    decision: int = 0
    last: str = ""  # the latest answer, in words

    def bot(self, name: str, function: Callable[[Json], object]) -> Callable[[Any, Random], Any]:
        def ask(view: Any, chance: Random) -> Any:
            game = self.json(view)
            where = f"In round {view.round} of game {self.number}, asked to {game['view']['task']}, {name}"
            try:
                answer = function(game)
            except Exception as error:
                raise BotFault(f"{where} failed:\n{_traceback(error)}") from None
            self.decision, self.last = self.decision + 1, f"{where} returned {answer!r:.300}"
            return own_move(answer, catalog.GAMES[self.kind].engine, self.settings.board, view.seat)

        return ask

    def json(self, view: Any) -> Json:
        settings, wire = self.settings, WIRES[self.kind]
        game = {
            "code": f"simulated-{self.number}",
            "name": f"Game {self.number}",
            "url": "",
            "game": self.kind,
            "board": settings.board,
            "edition": settings.edition,
            "options": settings.options,
            "status": "running",
            "seats": settings.players,
            "players": [self._seat(seat, view) for seat in range(settings.players)],
            "round": view.round,
            "seat": view.seat,
            "decision": self.decision,
            "waiting": True,
            "view": wire.view(view),
            "choices": wire.choices(view),
            **dict.fromkeys(("public", "rated", "quick_auctions", "paused"), False),
            "rests_at_weekends": False,
            "moves_are_final": True,
            "min_rating": 0,
            "min_reliability": 0,
            **dict.fromkeys(("created_at", "started_at"), NO_TIME),
            **dict.fromkeys(("host", "ended_at", "turn_seconds", "bank_seconds", "deadline", "invitation")),
        }
        copy: Json = json.loads(json.dumps(game))  # so that the function can change it without harm
        return copy

    def _seat(self, seat: int, view: Any) -> Json:
        entry = self.seated[seat]
        return {
            "seat": seat,
            "name": entry,
            "colour": Colour.values[seat],
            "is_bot": True,
            "site_bot": entry if entry in catalog.GAMES[self.kind].bots else None,
            "awaited": seat in view.to_move,
            **dict.fromkeys(("user", "absence", "score", "place")),
        }


def _traceback(error: BaseException) -> str:
    """From the author's code on."""
    below = error.__traceback__.tb_next if error.__traceback__ else None
    return "".join(traceback.format_exception(type(error), error, below)).rstrip()
