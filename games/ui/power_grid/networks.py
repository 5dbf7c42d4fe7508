"""The links along which a player's network runs."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from games.engines.power_grid.network import Grid, House

Links = frozenset[frozenset[str]]  # each by its two ends


def links_between(grid: Grid, routes: Iterable[tuple[str, str]]) -> Links:
    return frozenset(frozenset(ends) for route in routes for ends in pairwise(grid.route(*route)))


def links_to(grid: Grid, houses: Iterable[House]) -> Links:
    """Those that these houses would pay for."""
    return links_between(grid, ((house.origin, house.city) for house in houses if house.origin))


def entered(grid: Grid, houses: Iterable[House]) -> set[str]:
    """The cities that these houses' routes lead into, their own among them."""
    return {city for house in houses if house.origin for city in grid.route(house.origin, house.city)[1:]}


@lru_cache(maxsize=1024)
def links_of(grid: Grid, cities: tuple[str, ...], has_special_house: bool) -> Links:
    """Those that were paid for: each house was joined to the nearest one built before it."""
    routes = []
    for at, city in enumerate(cities):
        distances = grid.distances(city)
        if earlier := [(distances[held], held, city) for held in cities[:at] if held in distances]:
            routes.append(min(earlier))
    if has_special_house and routes:
        # It paid no route. No state says which house it was, so take the one that it saved the most.
        routes.remove(max(routes, key=lambda route: (grid.map.cities[route[2]].start, route[0])))
    return links_between(grid, (route[1:] for route in routes))
