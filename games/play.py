"""The one way in which a move reaches a game."""

from typing import Any

from games.models import Move, Player
from games.sitting import Sitting, locked


class Stale(Exception):
    """The decision has been made already, or is not this player's."""


def submit(player: Player, decision: int, move: Any, by: Move.By = Move.By.PERSON) -> None:
    """Play a move for a seat, whole or not at all. Raises `Stale` or `IllegalMove`."""
    with locked(player.game_id) as game:
        if not game.is_running:
            raise Stale
        sitting = Sitting(game)
        current = sitting.players[player.seat]
        same_hands = (current.user_id, current.bot) == (player.user_id, player.bot)
        if not same_hands or current.decision != decision or move.seat != player.seat:
            raise Stale
        sitting.play(current, move, by)
        sitting.save()
