"""The way in which a player's moves and standing orders reach a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.actions.sitting import Sitting, locked
from games.engines.protocol import Json
from games.live import updates
from games.models import Game, Move, Player
from games.ui.turn import Play


class Stale(Exception):
    """The decision has been made already, or is not this player's."""


@contextmanager
def seated(player: Player) -> Iterator[tuple[Sitting, Player]]:
    """The running game, locked, and the player's row as it is now, if the seat is in the same hands."""
    with locked(player.game_id) as game:
        if not game.is_running:
            raise Stale
        sitting = Sitting(game)
        current = sitting.players[player.seat]
        if (current.user_id, current.bot) != (player.user_id, player.bot):
            raise Stale
        yield sitting, current


def submit(
    player: Player,
    decision: int,
    move: Any,
    by: Move.By = Move.By.PERSON,
    orders: Json | None = None,
) -> Game:
    """Play a move, leave the orders that go with it, play all that follows by itself, and return the game.

    In a quick auction the orders come with no move. Raises `Stale` or `IllegalMove`, having changed nothing.
    """
    with seated(player) as (sitting, player):
        if player.decision != decision:
            raise Stale
        submit_in(sitting, player, Play(move, orders), by)
        return sitting.game


def submit_in(sitting: Sitting, player: Player, chosen: Play, by: Move.By = Move.By.PERSON) -> None:
    """As `submit`, for a caller who holds the game's lock and has checked the player's decision.

    After a partial move, `next_partial` is asked for more, with the player's view, until it gives None.
    """
    move, orders, next_partial = chosen
    asked = sitting.asked_at_once()
    if (move is None) != bool(asked):
        raise Stale
    if (player.seat not in asked) if move is None else (move.seat != player.seat):
        raise Stale
    if by == Move.By.PERSON and not (move is not None and sitting.engine.is_tentative(move)):
        sitting.checkpoints.begin(player, sitting.now, is_certain=True)
    if move is not None and sitting.engine.is_partial(move):
        while move is not None:
            sitting.play(player, move, by)
            move = next_partial(sitting.view(player)) if next_partial else None
        sitting.save_partials(player)
    else:
        _play_turn(sitting, player, move, by, orders)
    sitting.checkpoints.keep()


def _play_turn(sitting: Sitting, player: Player, move: Any, by: Move.By, orders: Json | None) -> None:
    if by == Move.By.PERSON:
        _count_turn(sitting, player)
    if move is not None:
        sitting.play(player, move, by)
    if orders:
        sitting.instruct(player, orders)
    sitting.save()


def instruct(player: Player, changes: Json, reveals_cash: bool | None = None) -> bool:
    """Give or withdraw standing orders, at any time. False if one had lapsed before it arrived."""
    with seated(player) as (sitting, player):
        before, decision, waiting_since = sitting.awaited(), player.decision, player.waiting_since
        if waiting_since:
            sitting.checkpoints.begin(player, sitting.now)  # in case the order plays this turn
        if reveals_cash is not None:
            player.reveals_cash, player.problem = reveals_cash, None
        changes = _with_overruled(sitting, player, changes)
        in_time = sitting.instruct(player, changes)
        sitting.follow_orders()
        has_moved = waiting_since and player.decision != decision
        if has_moved:
            player.strikes = 0
        if sitting.moves or sitting.awaited() != before:
            sitting.save()
        else:
            sitting.save_players()  # a secret: no version is counted, and only their own tabs are told
            if changes:
                updates.announce(None, [player.user_id])
        if has_moved:
            sitting.checkpoints.keep()
        else:
            sitting.checkpoints.carry_orders(player, changes)
    return in_time


def _with_overruled(sitting: Sitting, player: Player, changes: Json) -> Json:
    """The later of two orders wins, unless it comes too late to count at all."""
    given = {kind: order for kind, order in changes.items() if order is not None}
    overruled = sitting.orders.overruled(sitting.orders.live(sitting.view(player), given))
    return {**dict.fromkeys(overruled), **changes}


def _count_turn(sitting: Sitting, player: Player) -> None:
    player.strikes = 0
    player.last_move = sitting.game.move_count
    if player.waiting_since and sitting.has_company(player):
        player.turns += 1
        player.time_taken += sitting.now - player.waiting_since
