from collections.abc import Mapping
from functools import cached_property
from random import Random

import msgspec
from msgspec.structs import replace

from games.engines.power_grid.boards.nuclear_free import NuclearFreeRegions
from games.engines.power_grid.boards.tabled import own_data
from games.engines.power_grid.deck import (
    plants_among,
)
from games.engines.power_grid.network import Grid, House, Network
from games.engines.power_grid.plants import STEP_3, Number
from games.engines.power_grid.signs import Note
from games.engines.power_grid.state import Facts, Setup, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove, gettext_noop


class _Own(msgspec.Struct):
    islands: tuple[frozenset[str], ...]  # the regions of each


ISLANDS = own_data("uk-ireland", _Own).islands
CROSSING_PRICE = 20
UNDER_THE_CARD = 2


class UkFacts(Facts, frozen=True):
    buried: tuple[Number, ...] = ()  # as the deck was shuffled


class UkIreland(NuclearFreeRegions):
    key = "uk-ireland"
    name = gettext_noop("UK & Ireland")
    tagline = gettext_noop("Two islands, no link")
    summary = gettext_noop("Two islands, and 20 to start on the other one.")
    special_phases = ("auction", "building")
    facts_type = UkFacts
    route_note = gettext_noop("Your first house on the other island costs its slot and 20, in an empty city.")
    reasons = {
        **NuclearFreeRegions.reasons,
        "island_needs_empty_city": gettext_noop(
            "Your first house on that island must stand in an empty city, and %(city)s has a house."
        ),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "To offer or bid on a uranium plant, you need a city outside the Republic of Ireland."
            ),
            gettext_noop(
                "No link joins the islands. Your first house on the other one costs its slot and 20, and "
                "must stand in an empty city while there is one."
            ),
            gettext_noop(
                "Step 2 also starts once every city has a house. The Step 3 card comes two cards early."
            ),
            gettext_noop("If too few cities are in play to end the game, a network of all of them ends it."),
        ]

    @cached_property
    def island_of(self) -> Mapping[str, frozenset[str]]:
        regions = self.map.regions
        return {
            city.id: island
            for island in ISLANDS
            for region in regions
            if region.id in island
            for city in region.cities
        }

    def allows_regions(self, regions: tuple[str, ...]) -> bool:
        return all(self.map.connects(island.intersection(regions)) for island in ISLANDS)  # UK1

    def finish_deal(self, setup: Setup, chance: Random) -> Setup:
        plants = setup.deck[:-1]
        return replace(setup, deck=(*plants[:-UNDER_THE_CARD], STEP_3, *plants[-UNDER_THE_CARD:]))  # UK4

    def draw_step_3_card(self, game: WorkingCopy) -> None:
        game.state.facts = UkFacts(plants_among(game.state.deck[UNDER_THE_CARD:]))
        super().draw_step_3_card(game)

    def known_in_deck(self, state: State) -> tuple[Number, ...]:
        if STEP_3 in state.deck:
            return super().known_in_deck(state)
        return tuple([plant for plant in UkFacts.of(state.facts).buried if plant in state.deck])

    def price_house(self, network: Network, city: str, *, jump: bool = False) -> House:
        """UK3."""
        slot, island = network.free_slot(city), self.island_of[city]
        if jump or not network.cities or any(self.island_of[held] == island for held in network.cities):
            return super().price_house(network, city, jump=jump)
        if city in network.houses and not network.houses.keys() >= network.grid.distances(city).keys():
            raise IllegalMove("island_needs_empty_city", city=self.map.cities[city].name)
        return House(city, slot, CROSSING_PRICE)

    def price_note(self, grid: Grid, house: House) -> Note | None:
        if house.link and not house.origin:
            return Note(gettext_noop("%(link)d to start on this island + %(slot)d house"))
        return None

    def starts_step_2(self, state: State) -> bool:
        return super().starts_step_2(state) or len(state.houses) == len(
            self.grid(state.regions).neighbours
        )  # UK5

    def cities_to_end(self, state: State) -> int:
        if state.phase == "picking":  # the cities in play are not yet known
            return super().cities_to_end(state)
        return min(super().cities_to_end(state), len(self.grid(state.regions).neighbours))  # UK6
