"""Each game's part of the API, and how a move is read."""

from typing import Any

from games.api.dunkelflaute.wire import DunkelflauteWire
from games.api.power_grid.wire import PowerGridWire
from games.api.wire import Wire
from games.engines.protocol import AnyEngine, IllegalMove
from games.engines.record import read_move

WIRES: dict[str, Wire[Any, Any]] = {"powergrid": PowerGridWire(), "dunkelflaute": DunkelflauteWire()}


def own_move(sent: object, engine: AnyEngine, board: str, seat: int) -> Any:
    """As in a record, but it may leave out its seat. Raises `BadRecord` or `IllegalMove`."""
    move = read_move(sent, engine, board, seat)
    if move.seat != seat:
        raise IllegalMove("not_your_turn")
    return move
