"""A game's latest moves. All its seats ask for them after each move, so each is read and worded once."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from games.models import Game, Move
from games.reading.log import Worded

TOLD_MOVES = """
SELECT id, number, player_id, "by", events, made_at FROM games_move
WHERE game_id = %s AND number > %s AND number <= %s ORDER BY number
"""  # as in signs.py, the ORM would take longer to write it than the database to answer


class Moment(NamedTuple):
    """Numbers come again after a take-back, and versions after a restore, but not all of these."""

    version: int
    changed_at: datetime
    move_count: int


class Recent(NamedTuple):
    moment: Moment
    start: int  # the number before the first of the moves
    moves: list[Move]  # with secret events, which a `Log` shows only to those who may see them
    worded: Worded


@dataclass
class Shelf:
    latest: Recent | None = None  # replaced whole, since threads share it


@lru_cache(maxsize=16)
def shelf_for(game_id: int, code: str, names: tuple[str, ...], language: str) -> Shelf:
    return Shelf()


def after(game: Game, start: int, names: tuple[str, ...]) -> tuple[list[Move], Worded]:
    shelf = shelf_for(game.pk, game.code, names, get_language())
    moment = Moment(game.version, game.changed_at, game.move_count)
    recent = shelf.latest
    if recent and recent.start > start:
        recent = None
    if recent and recent.moment != moment:
        recent = _continued(game, recent, moment, start)
    shelf.latest = recent = recent or Recent(moment, start, _read(game, start), {})
    return [move for move in recent.moves if move.number > start], recent.worded


def _continued(game: Game, earlier: Recent, moment: Moment, start: int) -> Recent | None:
    """Moves are taken back from the end. So if the last one that was read still stands, they all do."""
    if not (earlier.moves and start < (last := earlier.moves[-1]).number <= game.move_count):
        return None
    rows = _read(game, last.number - 1)
    if not rows or (rows[0].pk, rows[0].made_at) != (last.pk, last.made_at):
        return None
    start = min(start, earlier.start + len(rows) - 1)  # as many as before, for the seats that need more
    moves = [move for move in earlier.moves + rows[1:] if move.number > start]
    worded = {key: sentence for key, sentence in earlier.worded.copy().items() if key[0] > start}
    return Recent(moment, start, moves, worded)


def _read(game: Game, start: int) -> list[Move]:
    return list(Move.objects.raw(TOLD_MOVES, [game.pk, start, game.move_count]))
