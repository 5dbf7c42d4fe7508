"""A market for fuel, and how tokens enter and leave the plain game's."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from games.engines.power_grid.fuel import KINDS, NO_FUEL, Fuel
from games.engines.power_grid.working_copy import WorkingCopy

FuelPrices = Mapping[str, Sequence[int]]
Spaces = Mapping[str, tuple[int, ...]]  # by kind, each space's price, cheapest first


class FuelMarket(NamedTuple):
    tokens: Fuel
    spaces: Spaces  # tokens lie on the dearest
    prices: FuelPrices  # of each token that can be bought, cheapest first
    resupply: tuple[Fuel, ...]  # for each Step
    key: str | None = None  # what a move calls it, where the board has several
    name: str = ""  # untranslated
    ceiling: int | None = None  # dearer tokens lie there, but cannot be bought
    store: Fuel = NO_FUEL  # lies beside it, is sold after its own tokens, and refills it before the supply
    refilled_first: bool = False  # before the other markets, from the same supply


class FuelNote(NamedTuple):
    """What a buyer must know of a board's fuel just now, short enough to stand under the market."""

    text: str  # untranslated
    kind: str | None = None  # the one that it is about
    values: Mapping[str, int] = {}


class Basket(msgspec.Struct, frozen=True):
    """What a player has bought so far in a fuel phase in which they have many turns."""

    fuel: Fuel = NO_FUEL
    price: int = 0


def prices_on(spaces: Spaces, tokens: Fuel) -> FuelPrices:
    return {kind: spaces[kind][len(spaces[kind]) - tokens[kind] :] for kind in KINDS}


def room_on(spaces: Spaces, tokens: Fuel) -> Fuel:
    return Fuel(*(len(spaces[kind]) for kind in KINDS)) - tokens


def take(game: WorkingCopy, fuel: Fuel) -> None:
    state = game.state
    from_market = fuel.up_to(state.fuel)
    state.fuel -= from_market
    state.supply -= fuel - from_market  # where a board sells from the supply


def due(game: WorkingCopy) -> Fuel:
    """What the market gets now, if the supply lasts."""
    state = game.state
    return game.rules.resupply(state, state.step).up_to(room_on(game.rules.fuel_spaces, state.fuel))


def refill(game: WorkingCopy, **told: str) -> None:
    """P21."""
    state = game.state
    resupply = due(game).up_to(state.supply)
    state.fuel += resupply
    state.supply -= resupply
    game.tell("resupplied", None, fuel=resupply.counts(), **told)
