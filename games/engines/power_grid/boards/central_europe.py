from collections.abc import Sequence

from games.engines.power_grid.boards.nuclear_free import NuclearFreeRegions
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.fuel_market import FuelMarket, FuelNote, prices_on
from games.engines.power_grid.state import Facts, State
from games.engines.protocol import gettext_noop

GARBAGE_CITY = "wien"


class CentralEurope(NuclearFreeRegions):
    key = "central-europe"
    name = gettext_noop("Central Europe")
    tagline = gettext_noop("Cheap garbage in Vienna")
    summary = gettext_noop("Plenty of coal, cheap garbage in Vienna, and nuclear-free regions.")
    special_phases = ("auction", "fuel", "building")

    def notes(self) -> list[str]:
        return [
            gettext_noop("To offer or bid on a uranium plant, you need a city outside Poland and Austria."),
            gettext_noop("With a house in Vienna, you pay 1 less for each garbage token."),
        ]

    def fuel_rebate(self, cities: Sequence[str]) -> Fuel:
        return Fuel(garbage=int(GARBAGE_CITY in cities))

    def city_note(self, city: str, held: Sequence[str] = ()) -> str | None:
        if city == GARBAGE_CITY:
            return gettext_noop("Nuclear-free. With a house here, you pay 1 less for each garbage token.")
        return super().city_note(city, held)

    def fuel_markets(self, state: State, cities: Sequence[str]) -> tuple[FuelMarket, ...]:
        (market,) = super().fuel_markets(state, cities)
        if GARBAGE_CITY not in cities:
            return (market,)
        spaces = {**market.spaces, "garbage": tuple([price - 1 for price in market.spaces["garbage"]])}  # CE2
        return (market._replace(spaces=spaces, prices=prices_on(spaces, market.tokens)),)

    def fuel_notes(self, facts: Facts, step: int, cities: Sequence[str]) -> tuple[FuelNote, ...]:
        note = FuelNote(gettext_noop("Your house in Vienna takes 1 off each garbage token."), "garbage")
        return (note,) if GARBAGE_CITY in cities else ()
