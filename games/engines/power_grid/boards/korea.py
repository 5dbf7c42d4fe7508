from collections.abc import Sequence

import msgspec

from games.engines.power_grid import fuel_market
from games.engines.power_grid.boards.tabled import FuelTable, Tabled, own_data
from games.engines.power_grid.fuel import KINDS, Fuel
from games.engines.power_grid.fuel_market import FuelMarket, prices_on, room_on
from games.engines.power_grid.moves import Buy
from games.engines.power_grid.state import Facts, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import Json, gettext_noop


class _Own(msgspec.Struct):
    north: dict[str, FuelTable]


NORTH = {kind: own_data("korea", _Own).north.get(kind, FuelTable()) for kind in KINDS}
NORTH_SPACES = {kind: table.prices for kind, table in NORTH.items()}


class KoreaFacts(Facts, frozen=True):
    north: Fuel = Fuel(*(table.start for table in NORTH.values()))  # the tokens on its market


class Korea(Tabled):
    """The state's market is the South's."""

    key = "korea"
    name = gettext_noop("Korea")
    tagline = gettext_noop("Two fuel markets")
    summary = gettext_noop("Two fuel markets, and you buy from only one in a round.")
    special_phases = ("fuel",)
    facts_type = KoreaFacts
    record_keys = ("market",)
    wordings = {
        "bought": gettext_noop("%(name)s bought %(fuel)s for %(price)s (%(market)s)"),
        "resupplied": gettext_noop("The fuel market got %(fuel)s (%(market)s)"),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "There are two fuel markets. In each round you buy from one of them, wherever your cities "
                "lie."
            ),
            gettext_noop(
                "The North has no uranium. Both markets share one supply, and the North is resupplied first."
            ),
        ]

    def position(self, state: State) -> Json:
        north = KoreaFacts.of(state.facts).north
        return {"fuel_north": {kind: north[kind] for kind in KINDS if NORTH_SPACES[kind]}}

    def after_setup(self, game: WorkingCopy) -> None:
        game.state.supply -= KoreaFacts.of(game.state.facts).north

    def fuel_markets(self, state: State, cities: Sequence[str]) -> tuple[FuelMarket, ...]:
        (south,) = super().fuel_markets(state, cities)
        return south._replace(key="south", name=gettext_noop("South")), _north(state)

    def take_fuel(self, game: WorkingCopy, move: Buy) -> None:
        if move.market == "north":
            game.state.facts = KoreaFacts(KoreaFacts.of(game.state.facts).north - move.fuel)
        else:
            super().take_fuel(game, move)

    def refill_fuel(self, game: WorkingCopy) -> None:
        state, north = game.state, _north(game.state)
        added = (
            north.resupply[state.step - 1].up_to(room_on(north.spaces, north.tokens)).up_to(state.supply)
        )  # KR2
        state.facts = KoreaFacts(north.tokens + added)
        state.supply -= added
        if added.total:
            game.tell("resupplied", fuel=added.counts(), market="north")
        fuel_market.refill(game, market="south")


def _north(state: State) -> FuelMarket:
    tokens = KoreaFacts.of(state.facts).north
    by_kind = [table.resupply[len(state.players)] for table in NORTH.values()]
    resupply = tuple([Fuel(*counts) for counts in zip(*by_kind, strict=True)])
    prices, name = prices_on(NORTH_SPACES, tokens), gettext_noop("North")
    return FuelMarket(tokens, NORTH_SPACES, prices, resupply, "north", name, refilled_first=True)
