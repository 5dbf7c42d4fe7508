"""The course of a round: which move is asked for, and which phase follows which."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from games.engines.power_grid.moves import Bid, Build, Buy, Move, Offer, Pass, Power, Scrap
from games.engines.power_grid.phases import auction, building, buying, power
from games.engines.power_grid.state import Phase, State
from games.engines.power_grid.table import Table
from games.engines.protocol import IllegalMove

Task = Literal["offer", "bid", "scrap", "buy", "build", "power"]


class _Phase(NamedTuple):
    task: Task
    begin: Callable[[Table], None]
    end: Callable[[Table], None]
    then: Phase


PHASES: dict[Phase, _Phase] = {
    "auction": _Phase("offer", auction.begin, auction.end, then="fuel"),
    "fuel": _Phase("buy", buying.begin, buying.end, then="building"),
    "building": _Phase("build", building.begin, building.end, then="power"),
    "power": _Phase("power", power.begin, power.end, then="auction"),
}
ANSWERS: dict[tuple[Task, type], Callable[[Table, Any], None]] = {
    ("offer", Offer): auction.offer,
    ("offer", Pass): auction.decline,
    ("bid", Bid): auction.bid,
    ("bid", Pass): auction.drop_out,
    ("scrap", Scrap): auction.scrap,
    ("buy", Buy): buying.buy,
    ("build", Build): building.build,
    ("power", Power): power.power,
}


def task(state: State) -> Task | None:
    """What is asked of the seats to move."""
    if state.phase == "over":
        return None
    return "scrap" if state.scrapping else "bid" if state.auction else PHASES[state.phase].task


def begin_game(table: Table) -> None:
    PHASES[table.state.phase].begin(table)
    _advance(table)


def play(table: Table, move: Move) -> None:
    asked = task(table.state)
    if asked is None:
        raise IllegalMove("game_over")
    if move.seat not in table.state.to_move:
        raise IllegalMove("not_your_turn")
    if (asked, type(move)) not in ANSWERS:
        raise IllegalMove("wrong_move", task=asked)
    ANSWERS[asked, type(move)](table, move)
    _advance(table)


def _advance(table: Table) -> None:
    """Do everything that needs no decision."""
    state = table.state
    while not state.waiting and not state.scrapping:
        phase = PHASES[state.phase]
        phase.end(table)
        if state.result:
            state.phase = "over"
            return
        if state.step_3_due:  # P24, P25
            state.step_3_due = False
            table.start_step(3)
        state.phase = phase.then
        PHASES[state.phase].begin(table)
