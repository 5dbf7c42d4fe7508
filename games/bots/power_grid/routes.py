"""What a player's next houses would cost."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from games.engines.power_grid import View
from games.engines.power_grid.network import Grid, House
from games.engines.power_grid.view import PlayerView

MOST_HOUSES = 10  # more than a turn's income ever pays for
USUAL_HOUSE = 24  # slot and route, over a whole game
SHORT_ROUTE = 5  # between the first cities of a good start
FAR = 1000  # the price of what cannot be had

Sites = tuple[tuple[str, int], ...]  # cities with room for a house, and what the slot costs


class Ladder(NamedTuple):
    """What 0, 1, 2 … more houses cost in all."""

    totals: tuple[int, ...]

    @classmethod
    def of(cls, prices: Iterable[int]) -> "Ladder":
        return cls(tuple(accumulate(prices, initial=0)))

    def cost(self, houses: int) -> int:
        return self.totals[max(0, houses)] if houses < len(self.totals) else FAR

    def affordable(self, cash: float) -> int:
        return max(0, bisect_right(self.totals, cash) - 1)

    def stretch(self, cash: float) -> float:
        """The houses that this cash pays for, with the fraction of the next."""
        totals, count = self.totals, self.affordable(cash)
        if cash <= 0 or count + 1 == len(totals):
            return count
        return count + (cash - totals[count]) / (totals[count + 1] - totals[count])

    def eased(self, dearest: int, length: int) -> "Ladder":
        """The same for later rounds, when new slots will have opened."""
        prices = [min(dearest, high - low) for low, high in zip(self.totals, self.totals[1:], strict=False)]
        return Ladder.of(prices + [dearest] * (length - len(prices)))


def open_sites(view: View) -> Sites:
    return _open_sites(view.grid, view.step, tuple(view.houses.items()))


@lru_cache(maxsize=64)
def _open_sites(grid: Grid, step: int, houses: tuple[tuple[str, tuple[int, ...]], ...]) -> Sites:
    taken = dict(houses)
    free = ((city, grid.map.cities[city].slots[len(taken.get(city, ())) :]) for city in grid.neighbours)
    return tuple((city, slots[0].cost) for city, slots in free if slots and slots[0].step <= step)


@lru_cache(maxsize=512)
def links_from(grid: Grid, cities: tuple[str, ...]) -> Mapping[str, int]:
    """The cheapest route from a network to every city."""
    if len(cities) == 1:
        return grid.distances(cities[0])
    newest = grid.distances(cities[-1])
    return {city: min(link, newest[city]) for city, link in links_from(grid, cities[:-1]).items()}


@lru_cache(maxsize=512)
def cheapest_houses(grid: Grid, sites: Sites, cities: tuple[str, ...], count: int) -> tuple[House, ...]:
    """Extend a network by its cheapest house, again and again."""
    links, slots = links_from(grid, cities), dict(sites)
    prices = {city: slot + links[city] for city, slot in sites if city not in cities}
    houses: list[House] = []
    while prices and len(houses) < count:
        city = min(prices, key=prices.__getitem__)
        houses.append(House(city, slots[city], prices.pop(city) - slots[city]))
        distances = grid.distances(city)
        for other, price in prices.items():
            if (onward := slots[other] + distances[other]) < price:
                prices[other] = onward
    return tuple(houses)


def ladder_of(view: View, player: PlayerView) -> Ladder:
    return _ladder(view.grid, open_sites(view), player.cities)


@lru_cache(maxsize=256)
def _ladder(grid: Grid, sites: Sites, cities: tuple[str, ...]) -> Ladder:
    if cities:
        return Ladder.of(house.price for house in cheapest_houses(grid, sites, cities, MOST_HOUSES))
    if not sites:
        return Ladder.of(())
    # The start is not chosen yet: a slot, then houses a short route apart.
    first = min(slot for _, slot in sites)
    return Ladder.of([first] + [first + SHORT_ROUTE] * (MOST_HOUSES - 1))
