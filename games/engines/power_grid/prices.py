"""What a turn costs. Moves are charged, and previews priced, by these same functions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.fuel_market import FuelPrices
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.plants import Cards
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.storage import Plants, storage
from games.engines.protocol import IllegalMove

FIRST_HOUSES_TRIED = 12  # more than anyone can pay for in a first building turn


def fuel_price(prices: FuelPrices, fuel: Fuel) -> int:
    """What these tokens cost, taking the cheapest of each kind first (P15)."""
    price = 0
    for kind, count in fuel.counts().items():
        if count < 0:
            raise IllegalMove("negative_fuel")
        if count > len(prices[kind]):
            raise IllegalMove("fuel_sold_out", kind=kind, left=len(prices[kind]))
        price += sum(prices[kind][:count])
    return price


def check_storage(cards: Cards, plants: Plants, fuel: Fuel) -> None:
    """Refuse fuel for which the plants have no room (P14)."""
    if overflow := storage(cards, plants).overflow(fuel):
        raise IllegalMove("no_storage", count=overflow)


def price_next(rules: Rules, network: Network, city: str, special: str | None = None) -> House:
    """The next house, in this city. `special` is the city, if any, that the player wants on special terms."""
    return rules.price_special_house(network, city) if city == special else rules.price_house(network, city)


def price_houses(
    rules: Rules, network: Network, cities: Sequence[str], special: str | None = None
) -> list[House]:
    """The houses of a building turn, built in this order."""
    if special is not None:
        rules.check_special_city(special, cities)
    houses = []
    for city in cities:
        houses.append(price_next(rules, network, city, special))
        network = rules.extend(network, houses[-1])
    return houses


def next_houses(
    rules: Rules, network: Network, cities: Iterable[str], special: str | None = None
) -> list[House]:
    """Those of the cities that could take the next house, cheapest first, whatever the player's cash."""
    houses = []
    for city in cities:
        with suppress(IllegalMove):
            houses.append(price_next(rules, network, city, special))
    return sorted(houses, key=lambda house: house.price)


def special_houses(rules: Rules, network: Network) -> list[House]:
    """The houses that the player could choose to build next on the board's special terms."""
    cities = network.grid.neighbours if rules.offers_special_house(network) else ()
    return [house for city in cities for house in next_houses(rules, network, [city], special=city)]


def cheapest_order(
    rules: Rules, network: Network, cities: Iterable[str], special: str | None = None
) -> list[str]:
    """The order that makes these cities cheapest. Any that cannot be built come last."""
    wanted = list(dict.fromkeys(cities))
    # On some boards it matters which house is the first.
    firsts = [] if network.cities else next_houses(rules, network, wanted, special)[:FIRST_HOUSES_TRIED]
    plans = [
        [first, *_nearest_first(rules, rules.extend(network, first), wanted, special)] for first in firsts
    ]
    houses = min(
        plans or [_nearest_first(rules, network, wanted, special)],
        key=lambda plan: (-len(plan), sum(house.price for house in plan)),
    )
    order = [house.city for house in houses]
    return order + [city for city in wanted if city not in order]


def _nearest_first(rules: Rules, network: Network, cities: list[str], special: str | None) -> list[House]:
    """A turn's routes form a spanning tree, so taking the nearest city each time is exact (Prim)."""
    plan = []
    while houses := next_houses(
        rules, network, [city for city in cities if city not in network.cities], special
    ):
        plan.append(min(houses, key=lambda house: house.link - rules.entry_cost(house.city)))
        network = rules.extend(network, plan[-1])
    return plan
