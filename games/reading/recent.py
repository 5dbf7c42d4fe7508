"""A game's latest moves. All its seats ask for them after each move, so the first reads for the rest."""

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
    """Numbers come again after a take-back, and ids and versions after a restore, but not all of these."""

    game_id: int
    code: str
    version: int
    changed_at: datetime
    move_count: int


class Recent(NamedTuple):
    moves: list[Move]  # with secret events, which a `Log` shows only to those who may see them
    worded: Worded


def after(game: Game, start: int, names: tuple[str, ...]) -> Recent:
    moment = Moment(game.pk, game.code, game.version, game.changed_at, game.move_count)
    return _read(moment, start, names, get_language())


@lru_cache(maxsize=16)
def _read(moment: Moment, start: int, names: tuple[str, ...], language: str) -> Recent:
    return Recent(list(Move.objects.raw(TOLD_MOVES, [moment.game_id, start, moment.move_count])), {})
