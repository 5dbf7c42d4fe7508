"""Routes between the cities in play, and one player's network on them."""

import heapq
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.engines.power_grid.map import Map
from games.engines.power_grid.state import Facts
from games.engines.protocol import IllegalMove


class Grid:
    """The part of a map that is in play (P2). Routes are worked out once, when first asked for."""

    def __init__(self, map: Map, regions: tuple[str, ...]) -> None:
        self.map = map
        self.neighbours = map.neighbours(regions)
        self._searched: dict[str, tuple[dict[str, int], dict[str, str]]] = {}

    def distances(self, city: str) -> Mapping[str, int]:
        """What a route costs between this city and each other, either way."""
        return self._search(city)[0]

    def crossing_cost(self, city: str) -> int:
        """What a route pays for passing through a city."""
        return 0

    def route(self, origin: str, city: str) -> list[str]:
        """The cities along the cheapest route, both ends included."""
        onward = self._search(city)[1]
        route = [origin]
        while route[-1] != city:
            route.append(onward[route[-1]])
        return route

    def _search(self, goal: str) -> tuple[dict[str, int], dict[str, str]]:
        if goal not in self._searched:
            distances: dict[str, int] = {}
            onward: dict[str, str] = {}
            frontier = [(0, goal, goal)]
            while frontier:
                distance, city, previous = heapq.heappop(frontier)
                if city not in distances:
                    distances[city], onward[city] = distance, previous
                    beyond = distance if city == goal else distance + self.crossing_cost(city)
                    for neighbour, cost in self.neighbours[city].items():
                        if neighbour not in distances:
                            heapq.heappush(frontier, (beyond + cost, neighbour, city))
            self._searched[goal] = distances, onward
        return self._searched[goal]


@lru_cache(maxsize=512)
def grid_for(map: Map, regions: tuple[str, ...], kind: type[Grid] = Grid) -> Grid:
    return kind(map, regions)


class Houses(dict[str, tuple[int, ...]]):
    """Each built city's seats, by slot. It never changes, so that prices can be cached by it."""

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))


class House(NamedTuple):
    """A house that the rules offer, with its price."""

    city: str
    slot: int
    link: int = 0
    origin: str | None = None  # where its route starts
    special: bool = False  # built on the board's special terms

    @property
    def price(self) -> int:
        return self.slot + self.link


class Network(NamedTuple):
    """All that decides what a house costs one player. It is public, so views and moves price alike."""

    grid: Grid
    houses: Houses  # as the turn began
    round: int
    step: int
    seat: int
    cities: tuple[str, ...]
    facts: Facts

    def free_slot(self, city: str) -> int:
        """The cost of the slot that the next house there takes (P17)."""
        if city not in self.grid.map.cities:
            raise IllegalMove("unknown_city", name=city)
        known = self.grid.map.cities[city]
        if city not in self.grid.neighbours:
            raise IllegalMove("city_out_of_play", city=known.name)
        if city in self.cities:
            raise IllegalMove("city_held", city=known.name)
        free = known.slots[len(self.houses.get(city, ())) :]
        if not free:
            raise IllegalMove("city_full", city=known.name)
        if free[0].step > self.step:
            raise IllegalMove("slot_closed", city=known.name, step=free[0].step)
        return free[0].cost

    def cheapest_link(self, city: str) -> tuple[int, str]:
        """The cost of the cheapest route from this network, and the city where it starts (P18)."""
        distances = self.grid.distances(city)
        links = [(distances[held], held) for held in self.cities if held in distances]
        if not links:
            raise IllegalMove("no_route", city=self.grid.map.cities[city].name)
        return min(links)
