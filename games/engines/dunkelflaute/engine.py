"""Dunkelflaute behind the engine protocol."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.engines.dunkelflaute import auction, review, setup, visits
from games.engines.dunkelflaute.moves import Bid, Empty, Fill, Finish, Move, Remove, Roll, Spend
from games.engines.dunkelflaute.slots import FACES, Faces
from games.engines.dunkelflaute.state import OVERTIME_DICE, Setup, State, Task, Visit, put
from games.engines.dunkelflaute.view import View, view_of
from games.engines.protocol import Engine, Event, IllegalMove, Json, Progress, Settings, Standing

ANSWERS: dict[type, Task] = {
    Bid: "bid",
    Remove: "remove",
    Spend: "spend",
    Roll: "roll",
    Fill: "place",
    Empty: "place",
    Finish: "place",
}


class Dunkelflaute(Engine[State, Move, View, Setup]):
    key = "dunkelflaute"
    seats = setup.SEATS
    boards = setup.BOARDS
    editions = setup.EDITIONS
    options = ()
    revision = setup.REVISION
    state_format = 1
    state_type = State
    move_type = Move
    setup_type = Setup

    def check(self, settings: Settings) -> None:
        setup.check(settings)

    def deal(self, settings: Settings, chance: Random, order: Sequence[int] | None = None) -> Setup:
        return setup.deal(settings, chance, order)

    def start(self, settings: Settings, dealt: Setup, /) -> State:
        return setup.start(settings, dealt)

    def to_move(self, state: State) -> tuple[int, ...]:
        return state.to_move

    def settle(self, state: State, move: Move, chance: Random) -> Move:
        def roll(count: int) -> Faces:
            return tuple(chance.choice(FACES) for _ in range(count))

        _check_turn(state, move)
        match move:
            case Spend():
                visits.check_split(move, state.players[move.seat].discs)
                return replace(move, rolled=roll(move.dice))
            case Roll():
                return replace(move, rolled=roll(OVERTIME_DICE))
            case Fill():
                slot = visits.slot_of(state.visit(move.seat), (move.tile, move.slot))
                return replace(move, rolled=roll(slot.rolls))
            case Finish():
                rolled = roll(review.late_rolls(state))
                cubes = review.cubes_in_the_draw(state, rolled)
                return Finish(move.seat, rolled, chance.choice(cubes) if cubes else None)
        return move

    def apply(self, state: State, move: Move) -> tuple[State, list[Event]]:
        _check_turn(state, move)
        if isinstance(move, Bid):
            return auction.bid(state, move)
        if isinstance(move, Finish):
            return review.finish(state, move)
        return replace(state, visits=put(state.visits, move.seat, _partial(state, move))), []

    def is_partial(self, move: Move) -> bool:
        return not isinstance(move, Bid | Finish)

    def is_tentative(self, move: Move) -> bool:
        return isinstance(move, Fill | Empty)

    def reveals(self, before: State, move: Move, after: State) -> bool:
        if isinstance(move, Finish):
            return before.to_move == (move.seat,)  # the last one starts the review
        return isinstance(move, Spend | Roll | Fill) and bool(move.rolled)

    def add_partial(self, partials: Sequence[Move], partial: Move) -> list[Move]:
        """Emptying a slot cancels its filling, so no amount of trying makes a record longer."""
        if not isinstance(partial, Empty):
            return [*partials, partial]
        emptied = partial.tile, partial.slot
        return [
            each for each in partials if not (isinstance(each, Fill) and (each.tile, each.slot) == emptied)
        ]

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def open_view(self, state: State) -> View:
        return view_of(state, None, open_visits=True)

    def redeal(self, dealt: Setup, state: State, chance: Random, /) -> Setup:
        return setup.redeal(dealt, state, chance)

    def progress(self, state: State) -> Progress:
        return Progress(state.round, state.phase, over=state.phase == "over")

    def standings(self, state: State) -> list[Standing]:
        if state.places:
            return [Standing(p.score, place) for p, place in zip(state.players, state.places, strict=True)]
        return [Standing(player.houses) for player in state.players]

    def position(self, state: State) -> Json:
        return {
            "round": state.round,
            "phase": state.phase,
            "to_move": list(state.to_move),
            "first": state.first,
            "pile": len(state.pile),
            "offer": [
                {"tile": tile, "seat": claim and claim.seat, "disc": claim and claim.disc}
                for tile, claim in zip(state.offer, state.claims, strict=True)
                if state.phase == "auction"
            ],
            "players": [
                {
                    "park": list((visit or player).park),
                    "houses": (visit or player).houses,
                    "discs": list(player.discs),
                    "score": player.score,
                    "cubes": player.cubes,
                    "hand": [die.face for die in visit.hand] if visit else [],
                    "energy": visit.energy if visit else 0,
                }
                for player, visit in zip(state.players, self.open_view(state).visits, strict=True)
            ],
            "result": [{"place": s.place, "powered": s.score} for s in self.standings(state) if s.place]
            or None,
        }


def _check_turn(state: State, move: Move) -> None:
    if state.phase == "over":
        raise IllegalMove("game_over")
    if (task := state.task(move.seat)) is None:
        raise IllegalMove("not_your_turn")
    if task != ANSWERS[type(move)]:
        raise IllegalMove("wrong_move", task=task)


def _partial(state: State, move: Remove | Spend | Roll | Fill | Empty) -> Visit:
    visit = state.visit(move.seat)
    match move:
        case Remove():
            return visits.remove(visit, move.tile)
        case Spend():
            return visits.spend(visit, move, state.players[move.seat].discs)
        case Roll():
            return visits.roll(visit, move.rolled, OVERTIME_DICE)
        case Fill():
            return visits.fill(visit, move)
        case Empty():
            return visits.empty(visit, (move.tile, move.slot))
