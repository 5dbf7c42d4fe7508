"""What a turn costs. Moves are charged, and previews priced, by these same functions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.rules import FuelPrices, Rules
from games.engines.power_grid.storage import Plants, storage
from games.engines.protocol import IllegalMove


def fuel_price(prices: FuelPrices, fuel: Fuel) -> int:
    """P15."""
    price = 0
    for kind, count in fuel.counts().items():
        if count < 0:
            raise IllegalMove("negative_fuel")
        if count > len(prices[kind]):
            raise IllegalMove("fuel_sold_out", kind=kind, left=len(prices[kind]))
        price += sum(prices[kind][:count])
    return price


def check_storage(plants: Plants, fuel: Fuel) -> None:
    """P14."""
    if overflow := storage(plants).overflow(fuel):
        raise IllegalMove("no_storage", count=overflow)


def price_houses(
    rules: Rules, network: Network, cities: Sequence[str], jump: str | None = None
) -> list[House]:
    """The houses of a building turn, built in this order."""
    if jump is not None and jump not in cities:
        raise IllegalMove("jump_not_built")
    houses = []
    for city in cities:
        houses.append(rules.price_house(network, city, jump=city == jump))
        network = network.extended(houses[-1])
    return houses


def next_houses(
    rules: Rules, network: Network, cities: Iterable[str], jump: str | None = None
) -> list[House]:
    """Those of the cities that could take the next house, cheapest first, whatever the player's cash."""
    houses = []
    for city in cities:
        with suppress(IllegalMove):
            houses.append(rules.price_house(network, city, jump=city == jump))
    return sorted(houses, key=lambda house: house.price)


def cheapest_order(
    rules: Rules, network: Network, cities: Iterable[str], jump: str | None = None
) -> list[str]:
    """The order that makes these cities cheapest. Any that cannot be built come last."""
    wanted = list(dict.fromkeys(cities))
    # With a second network to come, it matters where the first one starts.
    firsts = next_houses(rules, network, wanted, jump) if jump and not network.cities else []
    plans = [[first, *_nearest_first(rules, network.extended(first), wanted, jump)] for first in firsts]
    houses = min(
        plans or [_nearest_first(rules, network, wanted, jump)],
        key=lambda plan: sum(house.price for house in plan),
    )
    order = [house.city for house in houses]
    return order + [city for city in wanted if city not in order]


def _nearest_first(rules: Rules, network: Network, cities: list[str], jump: str | None) -> list[House]:
    """A turn's routes form a spanning tree, so taking the nearest city each time is exact (Prim)."""
    plan = []
    while houses := next_houses(
        rules, network, [city for city in cities if city not in network.cities], jump
    ):
        plan.append(min(houses, key=lambda house: house.link))
        network = network.extended(plan[-1])
    return plan
