"""A board's regions, cities and links, read from its data file."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

MAPS = Path(__file__).parent / "boards" / "maps"


class Slot(NamedTuple):
    cost: int
    step: int


USUAL_SLOTS = (Slot(10, 1), Slot(15, 2), Slot(20, 3))


class City(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    lat: float = 0
    lon: float = 0
    place: tuple[int, int] | None = None  # on a schematic map, in place of a position: across and down
    local_name: str = ""
    slots: tuple[Slot, ...] = USUAL_SLOTS
    start: bool = False


class Region(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    colour: str
    cities: tuple[City, ...]


class Link(NamedTuple):
    one: str
    other: str
    cost: int


@dataclass(frozen=True, eq=False)
class Map:
    key: str
    regions: tuple[Region, ...]
    links: tuple[Link, ...]

    @cached_property
    def cities(self) -> Mapping[str, City]:
        return {city.id: city for region in self.regions for city in region.cities}

    @cached_property
    def region_ids(self) -> tuple[str, ...]:
        return tuple(region.id for region in self.regions)

    def neighbours(self, regions: Collection[str]) -> dict[str, dict[str, int]]:
        """The cities of these regions, each with its links to the others (P2)."""
        found: dict[str, dict[str, int]] = {
            city.id: {} for region in self.regions if region.id in regions for city in region.cities
        }
        for one, other, cost in self.links:
            if one in found and other in found:
                found[one][other] = found[other][one] = cost
        return found

    def connects(self, regions: Collection[str]) -> bool:
        """Whether the regions' cities form one graph. Adjacent regions need not: see Italy's Livorno."""
        unreached = self.neighbours(regions)
        frontier = list(unreached)[:1]
        while frontier:
            frontier.extend(unreached.pop(frontier.pop(), ()))
        return not unreached


@cache
def read_file(key: str) -> Mapping[str, Any]:
    return tomllib.loads((MAPS / f"{key}.toml").read_text(encoding="utf-8"))


@cache
def load_map(key: str, revision: int | None = None) -> Map:
    """The map with its corrections up to this revision of the rules, or else with all of them."""
    data = read_file(key)
    corrections = {int(number): each["links"] for number, each in data.get("revisions", {}).items()}
    applied = [
        corrections[number] for number in sorted(corrections) if revision is None or number <= revision
    ]
    links: dict[frozenset[str], Link] = {}
    for listed in (data["links"], *applied):
        for one, ends in listed.items():
            for other, cost in ends.items():
                pair = frozenset((one, other))
                if cost is False:
                    del links[pair]
                else:  # a corrected link keeps its direction, by which the layout knows it
                    links[pair] = links.get(pair, Link(one, other, cost))._replace(cost=cost)
    return Map(key, msgspec.convert(data["regions"], tuple[Region, ...]), tuple(links.values()))
