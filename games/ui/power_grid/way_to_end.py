"""The cheapest houses that bring a network to the size that ends the game. It needs public facts only."""

from functools import lru_cache
from heapq import nsmallest

from games.engines.power_grid import IllegalMove
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.prices import cheapest_order, next_houses, price_houses, special_houses
from games.engines.power_grid.rules import Rules

SETS_KEPT = 24  # of each size, by the search
NO_ROUTE = 10_000

Way = tuple[House, ...]


def price_of(way: Way) -> int:
    return sum(house.price for house in way)


@lru_cache(maxsize=1024)
def cheapest_way(rules: Rules, network: Network, size: int) -> Way | None:
    """In the order to build them, at the rules' prices; None if too few slots are open."""
    ways = [_onward(rules, network, size)]
    if len(network.cities) < size:
        for special in special_houses(rules, network):
            rest = _onward(rules, rules.extend(network, special), size)
            ways.append(None if rest is None else (special, *rest))
    return min((way for way in ways if way is not None), key=price_of, default=None)


def _onward(rules: Rules, network: Network, size: int) -> Way | None:
    count = size - len(network.cities)
    if count <= 0:
        return ()
    houses = next_houses(rules, network, network.grid.neighbours)
    houses += _behind(rules, network, houses)
    if len(houses) < count:
        return None
    cities = cheapest_order(rules, network, _search(rules, network, houses, count))
    try:
        return tuple(price_houses(rules, network, cities))
    except IllegalMove:  # the board limits the houses of one turn
        return None


def _behind(rules: Rules, network: Network, houses: list[House]) -> list[House]:
    """The cities that no route reaches now, but that are open once one of these houses stands."""
    found, offered = [], {house.city for house in houses}
    for city in network.grid.neighbours:
        routes = network.grid.distances(city)
        if city in offered or any(held in routes for held in network.cities):
            continue
        if first := next((house for house in houses if house.city in routes), None):
            then = next_houses(rules, rules.extend(network, first), [city])
            found += [house._replace(link=NO_ROUTE) for house in then]
    return found


def _search(rules: Rules, network: Network, houses: list[House], count: int) -> list[str]:
    """A beam search. Taking the cheapest each time would miss a dear city with cheap ones behind it."""
    distances = [network.grid.distances(house.city) for house in houses]
    # What each house costs when its route starts at each other one.
    fixed = [(house.city, house.slot + rules.entry_cost(house.city)) for house in houses]
    beyond = [[cost + routes.get(city, NO_ROUTE) for city, cost in fixed] for routes in distances]
    # A set of houses is a bit mask. It is kept with its price, and that of each house that could follow.
    kept = [(0, 0, [house.price for house in houses])]
    for _ in range(count):
        grown: dict[int, tuple[int, int, list[int]]] = {}
        for chosen, total, prices in kept:
            for at, price in enumerate(prices):
                more = chosen | 1 << at
                if more != chosen and (more not in grown or total + price < grown[more][0]):
                    grown[more] = total + price, at, prices
        cheapest = nsmallest(SETS_KEPT, grown.items(), key=lambda each: each[1][0])
        kept = [(more, total, list(map(min, prices, beyond[at]))) for more, (total, at, prices) in cheapest]
    return [house.city for at, house in enumerate(houses) if kept[0][0] >> at & 1]
