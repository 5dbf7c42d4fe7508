"""What a player's next houses would cost, by the prices that the rules give."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.engines.power_grid import IllegalMove, View
from games.engines.power_grid.network import Grid, House, Houses, Network
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.view import PlayerView

MOST_HOUSES = 10  # more than a turn's income ever pays for
USUAL_HOUSE_PRICE = 24  # slot and route, over a whole game
SHORT_ROUTE_PRICE = 5  # between the first cities of a good start
UNREACHABLE_PRICE = 1000  # the price of what cannot be had
ORDINARY_ROUND = 2  # the first that boards set no limits of their own for

Sites = tuple[tuple[str, int], ...]  # cities with room for a house, and what the slot costs


class Ladder(NamedTuple):
    """What 0, 1, 2 … more houses cost in all."""

    totals: tuple[int, ...]

    @classmethod
    def of(cls, prices: Iterable[int]) -> "Ladder":
        return cls(tuple(accumulate(prices, initial=0)))

    @property
    def prices(self) -> list[int]:
        return [high - low for low, high in pairwise(self.totals)]

    def cost(self, houses: int) -> int:
        return self.totals[max(0, houses)] if houses < len(self.totals) else UNREACHABLE_PRICE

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
        prices = [min(dearest, price) for price in self.prices]
        return Ladder.of(prices + [dearest] * (length - len(prices)))


def forecast_network(view: View, player: PlayerView) -> Network:
    """The player's network, for looking ahead: the limits of round 1 say nothing of later rounds."""
    network = view.network_of(player)
    return network if view.round >= ORDINARY_ROUND else network._replace(round=ORDINARY_ROUND)


@lru_cache(maxsize=64)
def _open_sites(grid: Grid, step: int, houses: Houses) -> Sites:
    free = ((city, grid.map.cities[city].slots[len(houses.get(city, ())) :]) for city in grid.neighbours)
    return tuple((city, slots[0].cost) for city, slots in free if slots and slots[0].step <= step)


@lru_cache(maxsize=2048)
def links_from(grid: Grid, cities: tuple[str, ...]) -> Mapping[str, int]:
    """The cheapest route from a network to every city that it can reach."""
    if len(cities) == 1:
        return grid.distances(cities[0])
    links = dict(links_from(grid, cities[:-1]))
    for city, link in grid.distances(cities[-1]).items():
        if link < links.get(city, UNREACHABLE_PRICE):
            links[city] = link
    return links


@lru_cache(maxsize=2048)
def cheapest_houses(rules: Rules, network: Network, count: int) -> tuple[House, ...]:
    """Extend a network by the cheapest house that the rules offer, again and again.

    Asking about every city each time would be slow. So a slot and its route on the grid are taken as
    the least that a house can cost, and the rules are asked only about cities that could be cheapest.
    """
    grid, closed = network.grid, rules.closed_cities(network.facts)
    slots = {
        city: slot + (rules.entry_cost(city) if network.cities else 0)
        for city, slot in _open_sites(grid, network.step, network.houses)
        if city not in closed
    }
    links = links_from(grid, network.cities) if network.cities else {}
    least = {city: slot + links.get(city, 0) for city, slot in slots.items() if city not in network.cities}
    houses: list[House] = []
    while len(houses) < count and (house := _cheapest_offer(rules, network, least)):
        houses.append(house)
        network = rules.extend(network, house)
        del least[house.city]
        distances = grid.distances(house.city)
        for other, price in least.items():
            if (onward := slots[other] + distances.get(other, UNREACHABLE_PRICE)) < price:
                least[other] = onward
    return tuple(houses)


def _cheapest_offer(rules: Rules, network: Network, least: Mapping[str, int]) -> House | None:
    best: House | None = None
    for city in sorted(least, key=least.__getitem__):
        if best and best.price <= least[city]:
            break
        try:
            house = rules.price_house(network, city)
        except IllegalMove:
            continue
        if not best or house.price < best.price:
            best = house
    return best


def ladder_of(view: View, player: PlayerView) -> Ladder:
    return _ladder(view.rules, forecast_network(view, player))


def ladder_in_next_step(view: View, player: PlayerView) -> Ladder:
    step = min(3, view.step + view.rules.has_steps)
    return _ladder(view.rules, forecast_network(view, player)._replace(step=step))


@lru_cache(maxsize=1024)
def _ladder(rules: Rules, network: Network) -> Ladder:
    if network.cities:
        return Ladder.of(house.price for house in cheapest_houses(rules, network, MOST_HOUSES))
    if not (sites := _open_sites(network.grid, network.step, network.houses)):
        return Ladder.of(())
    # The start is not chosen yet: a slot, then houses a short route apart.
    first = min((slot for _, slot in sites if slot), default=0)  # a free slot is paid for by its route
    return Ladder.of([first] + [first + SHORT_ROUTE_PRICE] * (MOST_HOUSES - 1))
