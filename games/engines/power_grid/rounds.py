"""The course of a round: which move is asked for, and when the next phase begins."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from games.engines.power_grid.moves import Bid, Build, Buy, Move, Offer, Pass, Pick, Power, Scrap
from games.engines.power_grid.phases import auction, building, buying, picking, power
from games.engines.power_grid.state import Phase, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove

Task = Literal["pick", "offer", "bid", "scrap", "buy", "build", "power"]


class _Phase(NamedTuple):
    task: Task
    begin: Callable[[WorkingCopy], None]
    end: Callable[[WorkingCopy], None]


PHASES: dict[Phase, _Phase] = {
    "picking": _Phase("pick", picking.begin, picking.end),
    "auction": _Phase("offer", auction.begin, auction.end),
    "fuel": _Phase("buy", buying.begin, buying.end),
    "building": _Phase("build", building.begin, building.end),
    "power": _Phase("power", power.begin, power.end),
}
ANSWERS: dict[tuple[Task, type], Callable[[WorkingCopy, Any], None]] = {
    ("pick", Pick): picking.pick,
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


def begin_game(game: WorkingCopy) -> None:
    game.rules.after_setup(game)
    PHASES[game.state.phase].begin(game)
    _advance(game)


def play(game: WorkingCopy, move: Move) -> None:
    asked = task(game.state)
    if asked is None:
        raise IllegalMove("game_over")
    if move.seat not in game.state.to_move:
        raise IllegalMove("not_your_turn")
    if (asked, type(move)) not in ANSWERS:
        raise IllegalMove("wrong_move", task=asked)
    ANSWERS[asked, type(move)](game, move)
    _advance(game)


def _advance(game: WorkingCopy) -> None:
    """Do everything that needs no decision."""
    state, phases = game.state, game.rules.phases
    if state.phase == "picking" and not state.waiting:  # it is no part of a round
        picking.end(game)
        state.phase = phases[0]
        PHASES[state.phase].begin(game)
    while not state.waiting and not state.scrapping:
        PHASES[state.phase].end(game)
        game.rules.after_phase(game)
        if state.result:
            state.phase = "over"
            return
        following = (phases.index(state.phase) + 1) % len(phases)
        if following == 0:
            state.round += 1
        if state.step_3_due:  # P24, P25
            state.step_3_due = False
            game.start_step(3)
        state.phase = phases[following]
        PHASES[state.phase].begin(game)
