"""The 28 designs (D2). Only the layouts of the nuclear plant and the battery bank are published."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.engines.dunkelflaute.slots import SLOTS, Slot
from games.engines.protocol import gettext_noop as _

COPIES = 2
PARK_LIMIT = 6
Park = tuple[str, ...]
Place = tuple[int, int]  # a tile's index in its park, and a slot's on that tile


@dataclass(frozen=True)
class Tile:
    name: str
    houses: int
    slots: tuple[str, ...]

    @property
    def makes_dice(self) -> bool:
        return SLOTS[self.slots[0]].makes_dice


TILES = {
    "nuclear-plant": Tile(_("Nuclear plant"), 3, ("three-sum6",)),
    "hydro-dam": Tile(_("Hydro dam"), 3, ("three-sum12",)),
    "offshore-wind-farm": Tile(_("Offshore wind farm"), 3, ("run3",)),
    "tidal-barrage": Tile(_("Tidal barrage"), 3, ("triple",)),
    "wave-farm": Tile(_("Wave farm"), 3, ("two-sum12",)),
    "coal-plant": Tile(_("Coal plant"), 3, ("any",)),
    "onshore-wind-farm": Tile(_("Onshore wind farm"), 2, ("run2", "run2")),
    "solar-farm": Tile(_("Solar farm"), 2, ("pair",)),
    "geothermal-plant": Tile(_("Geothermal plant"), 2, ("two-sum6", "two-sum6")),
    "rooftop-solar": Tile(_("Rooftop solar"), 1, ("one", "one")),
    "kite-turbine": Tile(_("Kite turbine"), 1, ("six-roll", "any")),
    "biogas-digester": Tile(_("Biogas digester"), 2, ("even", "any")),
    "run-of-river-plant": Tile(_("Run-of-river plant"), 1, ("low-face", "any")),
    "gas-turbine": Tile(_("Gas turbine"), 2, ("up-to-4",)),
    "diesel-generators": Tile(_("Diesel generators"), 2, ("any", "any", "any")),
    "wood-chip-plant": Tile(_("Wood-chip plant"), 1, ("even", "even", "even")),
    "solar-tower": Tile(_("Solar tower"), 1, ("one", "even")),
    "floating-wind-farm": Tile(_("Floating wind farm"), 1, ("six-roll", "run2")),
    "waste-incinerator": Tile(_("Waste incinerator"), 2, ("two-sum6", "any")),
    "tidal-stream-turbine": Tile(_("Tidal stream turbine"), 2, ("two-sum12", "run2")),
    "combined-cycle-plant": Tile(_("Combined-cycle plant"), 1, ("up-to-4", "up-to-4")),
    "mountain-cascade": Tile(_("Mountain cascade"), 1, ("low-face", "three-sum12")),
    "battery-bank": Tile(_("Battery bank"), 1, ("reroll", "reroll", "reroll")),
    "pumped-storage": Tile(_("Pumped storage"), 1, ("split6",)),
    "electrolyser": Tile(_("Electrolyser"), 1, ("split5",)),
    "substation": Tile(_("Substation"), 1, ("make1", "make4")),
    "flywheel": Tile(_("Flywheel"), 2, ("make6",)),
    "interconnector": Tile(_("Interconnector"), 1, ("pair-roll3",)),
}


def capacity(park: Iterable[str]) -> int:
    return sum(TILES[tile].houses for tile in park)


def places(park: Park) -> Iterator[tuple[Place, str]]:
    """Each slot of a park, with its kind."""
    for at, tile in enumerate(park):
        for number, kind in enumerate(TILES[tile].slots):
            yield (at, number), kind


def slot_at(park: Park, place: Place) -> Slot:
    return SLOTS[TILES[park[place[0]]].slots[place[1]]]


def without(park: Park, at: int) -> Park:
    return park[:at] + park[at + 1 :]
