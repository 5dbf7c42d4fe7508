"""Read and write game records: a whole game as one JSON file."""

import json
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from games.engines.protocol import AnyEngine, BadSettings, EngineError, Json, Settings

FORMAT = 1
MAX_BYTES = 2 * 1024 * 1024
MAX_MOVES = 20_000
MAX_DEPTH = 20
MAX_NAME_LENGTH = 150
NOT_IN_NAMES = frozenset({"Cc", "Zl", "Zp"})  # control codes and line breaks


class BadRecord(EngineError):
    """The file is no record that can be replayed."""


@dataclass(frozen=True)
class Record:
    engine: AnyEngine
    settings: Settings
    players: list[str]
    setup: Any
    moves: list[Any]

    def states(self) -> Iterator[Any]:
        """The state at the start and after each move. Raises `IllegalMove` on reaching one."""
        state = self.engine.start(self.settings, self.setup)
        yield state
        for move in self.moves:
            state, _ = self.engine.apply(state, move)
            yield state


class _Format(msgspec.Struct):
    format: int


class _File(msgspec.Struct):
    game: str
    board: str
    edition: str
    players: list[str]
    setup: Json
    moves: list[Any]
    options: Json = {}
    revision: int = 1


def read_record(content: bytes, engines: Mapping[str, AnyEngine]) -> Record:
    """Check a file's form and its set-up, but not yet its moves. Raises `BadRecord` or `BadSettings`."""
    data = _parse(content)
    if (found := _convert(data, _Format).format) != FORMAT:
        raise BadRecord("later_format" if found > FORMAT else "unknown_format", format=found, known=FORMAT)
    file = _convert(data, _File)
    if len(file.moves) > MAX_MOVES:
        raise BadRecord("too_many_moves", count=len(file.moves), limit=MAX_MOVES)
    if file.game not in engines:
        raise BadSettings("unknown", place="game", value=file.game, known=list(engines))
    engine = engines[file.game]
    for seat, name in enumerate(file.players):
        if len(name) > MAX_NAME_LENGTH or NOT_IN_NAMES.intersection(map(unicodedata.category, name)):
            raise BadRecord("bad_name", place=f"players[{seat}]", limit=MAX_NAME_LENGTH)
    settings = Settings(
        board=file.board,
        edition=file.edition,
        players=len(file.players),
        options=file.options,
        revision=file.revision,
    )
    of_setups, of_moves = engine.foreign_keys(file.board)
    setup = _convert(_without(file.setup, of_setups), engine.setup_type, "setup")
    engine.start(settings, setup)
    moves = [
        _convert(_without(move, of_moves), engine.move_type, f"moves[{index}]")
        for index, move in enumerate(file.moves)
    ]
    return Record(engine, settings, file.players, setup, moves)


def read_move(move: object, engine: AnyEngine, board: str, seat: int) -> Any:
    """One move, with the variations that a record's may have. It is this seat's unless it names another."""
    try:
        content = json.dumps({"move": move}, allow_nan=False).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise BadRecord("bad_value", place="move", detail=str(error)) from None
    try:
        tidied = _without(_parse(content)["move"], engine.foreign_keys(board)[1])
    except BadRecord as error:  # its sentences speak of a file
        raise BadRecord("bad_value", place="move", detail=error.code.replace("_", " ")) from None
    return _convert({"seat": seat} | tidied if isinstance(tidied, dict) else tidied, engine.move_type, "move")


def write_record(record: Record) -> bytes:
    settings, setup, moves = record.engine.as_recorded(record.settings, record.setup, record.moves)
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "game": record.engine.key,
            "board": settings.board,
            "edition": settings.edition,
            "revision": settings.revision,
            "options": settings.options,
            "players": record.players,
            "setup": setup,
            "moves": moves,
        }
    )


def _without(value: Any, keys: Collection[str]) -> Any:
    return {key: item for key, item in value.items() if key not in keys} if isinstance(value, dict) else value


def _parse(content: bytes) -> Json:
    if len(content) > MAX_BYTES:
        raise BadRecord("too_large", limit=MAX_BYTES // 1024 // 1024)
    try:
        data = json.loads(content, object_pairs_hook=_fold_keys)
        if not isinstance(data, dict):
            raise BadRecord("not_a_record")
        return {key: _tidy(value, 1, fold=key != "players") for key, value in data.items()}
    except json.JSONDecodeError as error:
        raise BadRecord("bad_json", line=error.lineno, column=error.colno, detail=error.msg) from None
    except UnicodeError:
        raise BadRecord("bad_encoding") from None
    except RecursionError:
        raise BadRecord("too_deep", limit=MAX_DEPTH) from None
    except ValueError:
        raise BadRecord("huge_number") from None


def _fold_keys(pairs: list[tuple[str, Any]]) -> Json:
    folded = {_fold(key): value for key, value in pairs}
    if len(folded) < len(pairs):
        raise BadRecord("repeated_key", key=Counter(_fold(key) for key, _ in pairs).most_common(1)[0][0])
    return folded


def _fold(text: str) -> str:
    text.encode()  # half a surrogate pair is valid JSON, but no text
    return text.strip().lower()


def _tidy(value: Any, depth: int, *, fold: bool) -> Any:
    """Make ids lower case and 5.0 into 5, so that such variations give the same game."""
    if depth > MAX_DEPTH:
        raise BadRecord("too_deep", limit=MAX_DEPTH)
    if isinstance(value, str):
        folded = _fold(value)
        return folded if fold else value.strip()
    if isinstance(value, dict):
        return {key: _tidy(item, depth + 1, fold=fold) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidy(item, depth + 1, fold=fold) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _convert(value: Any, wanted: Any, place: str = "") -> Any:
    try:
        return msgspec.convert(value, wanted)
    except msgspec.ValidationError as error:
        detail, _, path = str(error).partition(" - at `$")
        place = (place + path.rstrip("`")).lstrip(".")
        if place:
            raise BadRecord("bad_value", place=place, detail=detail) from None
        raise BadRecord("incomplete", detail=detail) from None
