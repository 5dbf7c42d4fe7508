from collections.abc import Sequence

import msgspec

from games.engines.power_grid import fuel_market
from games.engines.power_grid.boards.tabled import Tabled, own_data
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.fuel_market import FuelMarket, FuelNote, FuelPrices
from games.engines.power_grid.moves import Buy, Power
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.state import Facts, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove, Json, gettext_noop


class _Own(msgspec.Struct):
    foreign: frozenset[str]


FOREIGN = own_data("south-africa", _Own).foreign
STORE_PRICE = 8


class SouthAfricaFacts(Facts, frozen=True):
    store: int = 0  # coal


class SouthAfrica(Tabled):
    key = "south-africa"
    name = gettext_noop("South Africa")
    tagline = gettext_noop("Coal, and cities abroad")
    summary = gettext_noop("Coal from the store, and six neighbouring countries to supply.")
    special_phases = ("fuel", "building")
    facts_type = SouthAfricaFacts
    reasons = {"first_house_abroad": gettext_noop("Your first house may not stand abroad, as in %(city)s.")}

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "Burnt coal goes to a store, which resupplies the market first. When the market has no coal, "
                "you can buy from the store at 8 a token."
            ),
            gettext_noop(
                "Each of the six countries abroad takes one house. Its slot is free, and its link costs 30. "
                "Your first house may not stand there."
            ),
            gettext_noop("Plant 7 is out of the game. With two players, the game ends at 18 cities."),
        ]

    def position(self, state: State) -> Json:
        return {"coal_store": _store(state)}

    def fuel_prices(self, state: State) -> FuelPrices:
        prices = super().fuel_prices(state)
        return {**prices, "coal": (*prices["coal"], *[STORE_PRICE] * _store(state))}  # ZA3

    def fuel_markets(self, state: State, cities: Sequence[str]) -> tuple[FuelMarket, ...]:
        (market,) = super().fuel_markets(state, cities)
        return (market._replace(store=Fuel(coal=_store(state))),)

    def fuel_notes(self, facts: Facts, step: int, cities: Sequence[str]) -> tuple[FuelNote, ...]:
        text = gettext_noop("Burnt coal is stored, and sells at %(price)s once the row is empty.")
        return (FuelNote(text, "coal", {"price": STORE_PRICE}),)

    def take_fuel(self, game: WorkingCopy, move: Buy) -> None:
        _to_supply(game, max(0, move.fuel.coal - game.state.fuel.coal))
        super().take_fuel(game, move)

    def after_run(self, game: WorkingCopy, move: Power) -> None:
        super().after_run(game, move)
        _to_supply(game, -move.fuel.coal)  # ZA2

    def refill_fuel(self, game: WorkingCopy) -> None:
        _to_supply(game, min(fuel_market.due(game).coal, _store(game.state)))
        super().refill_fuel(game)

    def price_house(self, network: Network, city: str, *, jump: bool = False) -> House:
        house = super().price_house(network, city, jump=jump)
        if city in FOREIGN and not network.cities:  # ZA4
            raise IllegalMove("first_house_abroad", city=self.map.cities[city].name)
        return house

    def city_note(self, city: str, held: Sequence[str] = ()) -> str | None:
        if city in FOREIGN and not held:
            return gettext_noop("Abroad: one free slot, but not for your first house.")
        return None


def _store(state: State) -> int:
    return SouthAfricaFacts.of(state.facts).store


def _to_supply(game: WorkingCopy, coal: int) -> None:
    """The store's coal comes and goes by way of the supply, with which the plain rules deal."""
    game.state.facts = SouthAfricaFacts(_store(game.state) - coal)
    game.state.supply += Fuel(coal=coal)
