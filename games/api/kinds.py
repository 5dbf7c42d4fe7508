"""Each game's part of the API, and how a move is read."""

from typing import Any

from games import catalog
from games.api.dunkelflaute.wire import DunkelflauteWire
from games.api.errors import Problem
from games.api.power_grid.wire import PowerGridWire
from games.api.wire import Wire
from games.engines.protocol import AnyEngine, BadSettings, IllegalMove
from games.engines.record import read_move

WIRES: dict[str, Wire[Any, Any]] = {"powergrid": PowerGridWire(), "dunkelflaute": DunkelflauteWire()}


def kind_of(board: str) -> str:
    """The game that has this board. Raises `Problem`."""
    kinds = {each: kind for kind, engine in catalog.ENGINES.items() for each in engine.boards}
    if board not in kinds:
        error = BadSettings("unknown", place="board", value=board, known=list(kinds))
        raise Problem(422, "invalid", catalog.GAMES[catalog.DEFAULT].ui.explain(error))
    return kinds[board]


def own_move(sent: object, engine: AnyEngine, board: str, seat: int) -> Any:
    """As in a record, but it may leave out its seat. Raises `BadRecord` or `IllegalMove`."""
    move = read_move(sent, engine, board, seat)
    if move.seat != seat:
        raise IllegalMove("not_your_turn")
    return move
