"""A stored game as a record, and as the positions that it went through."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

from games.engines.protocol import Json
from games.engines.record import Record
from games.models import Game


def record_of(game: Game) -> Record:
    """It holds the game's secrets, so only an ended game's may leave the site."""
    unfinished = [partial for player in game.players.all() for partial in player.partials]
    return record_until(game, game.move_count, unfinished)


def positions(game: Game) -> Iterator[Any]:
    """The state at the start and after each numbered move, which comes with its partial moves."""
    record = record_until(game, game.move_count)
    numbered = [True, *(not record.engine.is_partial(move) for move in record.moves)]
    return compress(record.states(), numbered)


def record_until(game: Game, after: int, unfinished: Sequence[Json] = ()) -> Record:
    engine = game.entry.engine
    turns = game.moves.filter(number__lte=after).values_list("partials", "data")
    moves = [*(move for partials, last in turns for move in (*partials, last)), *unfinished]
    names = [player.name for player in game.players.all()]
    return Record(
        engine, game.settings, names, engine.load_setup(game.setup or {}), [*map(engine.load_move, moves)]
    )
