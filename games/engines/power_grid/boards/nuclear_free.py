from collections.abc import Sequence
from functools import cached_property

import msgspec

from games.engines.power_grid.boards.tabled import Tabled, own_data
from games.engines.power_grid.plants import Plant
from games.engines.protocol import IllegalMove, gettext_noop


class _Own(msgspec.Struct):
    nuclear_free: tuple[str, ...]


class NuclearFreeRegions(Tabled):
    """Only a player with a city outside these regions may offer or bid on a uranium plant (MB3)."""

    reasons = {
        "nuclear_barred": gettext_noop(
            "Plant %(plant)s burns uranium. To bid on it, you need a city outside the nuclear-free regions."
        )
    }

    @cached_property
    def nuclear_free_cities(self) -> frozenset[str]:
        marked = own_data(self.key, _Own).nuclear_free
        return frozenset(
            city.id for region in self.map.regions if region.id in marked for city in region.cities
        )

    def check_bidder(self, plant: Plant, cities: Sequence[str]) -> None:
        if plant.fuel == "uranium" and self.nuclear_free_cities.issuperset(cities):
            raise IllegalMove("nuclear_barred", plant=plant.number)

    def region_note(self, region: str) -> str:
        is_marked = region in own_data(self.key, _Own).nuclear_free
        return gettext_noop("Nuclear-free region.") if is_marked else ""

    def city_note(self, city: str, held: Sequence[str] = ()) -> str | None:
        if self.nuclear_free_cities.issuperset([city, *held]):
            return gettext_noop("Nuclear-free: this city does not let you bid on a uranium plant.")
        return None
