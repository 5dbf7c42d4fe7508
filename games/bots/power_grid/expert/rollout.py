"""Play a move out in a guessed world, as far as the next position that the network can judge."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from games.bots.power_grid.expert.network import Prospects, prospects
from games.bots.power_grid.judgment import judge
from games.bots.power_grid.weights import TUNED, Weights
from games.engines.hint import Hint
from games.engines.power_grid import Bid, IllegalMove, Move, Pass, power_grid
from games.engines.power_grid.state import State


class Cast(NamedTuple):
    """Who plays how, and for how long."""

    seat: int  # plays as `hard` would if it knew everyone's money
    rivals: Weights
    round: int
    to_round_end: bool  # or only to the end of the auction
    planned: tuple[Move, ...]  # the seat's moves after the auction, as far as they are decided


@dataclass(frozen=True)
class _Position:
    """Bids that end in the same sale lead to the same position, which is then played out only once."""

    packed: bytes
    state: State = field(compare=False)


def play_out(world: State, cast: Cast, move: Move, limit: int | None) -> Prospects:
    """If the move leaves the seat in an auction, it bids on up to `limit`, or else as `hard` would."""
    state = _sold(power_grid.apply(world, move)[0], cast, {} if limit is None else {cast.seat: limit})
    return _onward(_Position(msgspec.msgpack.encode(state), state), cast)


@lru_cache(maxsize=1024)
def _onward(position: _Position, cast: Cast) -> Prospects:
    state = position.state
    while not state.result and state.round == cast.round and (cast.to_round_end or state.phase == "auction"):
        if state.phase == "auction":
            return play_out(state, cast, _usual(state, cast).move, None)
        state = _after_turn(state, cast)
    return prospects(state)


def _after_turn(state: State, cast: Cast) -> State:
    for move in cast.planned:
        with suppress(IllegalMove):
            return power_grid.apply(state, move)[0]
    return power_grid.apply(state, _usual(state, cast).move)[0]


def _sold(state: State, cast: Cast, limits: dict[int, int]) -> State:
    """A bot's limit stays the same throughout an auction, so each is asked once."""
    while state.auction:
        seat, price = state.to_move[0], state.auction.bid + 1
        if seat not in limits:
            limits[seat] = _usual(state, cast).values.get("limit", 0)
        state = power_grid.apply(state, Bid(seat, price) if price <= limits[seat] else Pass(seat))[0]
    return state


def _usual(state: State, cast: Cast) -> Hint:
    seat = state.to_move[0]
    if seat != cast.seat:
        return judge(power_grid.view(state, seat), cast.rivals)
    return judge(
        power_grid.view(replace(state, options=replace(state.options, open_money=True)), seat), TUNED
    )
