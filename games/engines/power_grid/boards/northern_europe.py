from functools import cache

import msgspec

from games.engines.power_grid.boards.nuclear_free import NuclearFreeRegions
from games.engines.power_grid.boards.tabled import own_data
from games.engines.power_grid.plants import PLANTS, Cards, Plant
from games.engines.protocol import gettext_noop


class _Own(msgspec.Struct):
    plants: dict[str, tuple[Plant, ...]]  # by region


@cache
def _cards(regions: frozenset[str]) -> Cards:
    brought = own_data(NorthernEurope.key, _Own).plants
    return PLANTS.replacing(*(plant for region in regions for plant in brought[region]))


class NorthernEurope(NuclearFreeRegions):
    key = "northern-europe"
    name = gettext_noop("Northern Europe")
    tagline = gettext_noop("Each region brings plants")
    summary = gettext_noop("Each region brings two plants of its own.")
    special_phases = ("auction",)

    def notes(self) -> list[str]:
        return [
            gettext_noop("To offer or bid on a uranium plant, you need a city outside Norway and Denmark."),
            gettext_noop(
                "Each region in play brings two plants, which stand in for the usual ones of those numbers."
            ),
        ]

    def cards(self, regions: tuple[str, ...]) -> Cards:
        return _cards(frozenset(regions))  # NE2
