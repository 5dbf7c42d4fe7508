"""Where to build."""

from collections.abc import Sequence
from heapq import nsmallest
from itertools import takewhile

from games.bots.power_grid.privileges import privileges_of
from games.bots.power_grid.routes import MOST_HOUSES, cheapest_houses, forecast_network, links_from
from games.bots.power_grid.weights import Weights
from games.engines.power_grid import View
from games.engines.power_grid.advice import crowding
from games.engines.power_grid.choices import build_choices
from games.engines.power_grid.network import Grid, House
from games.engines.power_grid.prices import next_houses, special_houses

Plan = tuple[House, ...]

START_ROOM_HOUSES = 6  # the houses that a start should have space for
NEAR_ROUTE_PRICE = 20  # a route this long puts a rival out of the way
NO_SITE_PRICE = 50  # stands for the price of a house that there is no room for
LOOKAHEAD_HOUSES = 3  # houses looked at beyond this turn's
FIRST_HOUSES_TRIED = 5  # first houses tried when looking for a better plan
STARTS_TRIED = 6
OPENING_HOUSES = 3  # those that a player has before the bidding turns to larger plants


def plans_for(view: View, weights: Weights) -> list[list[Plan]]:
    """The ways to build 0, 1, 2 … houses that the seat can pay for."""
    plans = [_natural_plan(view, weights)]
    settled = view.round > 1 and view.me.cities and not any(house.special for house in plans[0])
    if settled:
        firsts = next_houses(view.rules, view.network, view.grid.neighbours)
        # A dearer first house may open a cheap cluster.
        others = firsts[1:FIRST_HOUSES_TRIED] if weights.looks_ahead else []
        plans += [_continued(view, (first,), MOST_HOUSES) for first in others + _unusual(view, firsts)]
    by_count = (
        [plan[:count] for plan in plans if len(plan) >= count and price_of(plan[:count]) <= view.money]
        for count in range(MOST_HOUSES + 1)
    )
    return list(takewhile(bool, by_count))


def best_placed(view: View, weights: Weights, plans: list[Plan]) -> Plan:
    """Of plans with as many houses, the best with an eye on the next turn and on the rivals."""
    if len(set(plans)) == 1:
        return plans[0]
    return min(plans, key=lambda plan: _plan_cost(view, weights, plan))


def other_starts(view: View, weights: Weights, count: int) -> list[Plan]:
    """For a player with no city: so many houses from each of the best starts, as far as the money goes."""
    starts = nsmallest(
        STARTS_TRIED, build_choices(view).houses, key=lambda house: _start_cost(view, weights, (house,))
    )
    plans = [_first_round(view, weights, (start,))[:count] for start in starts]
    return [plan for plan in plans if price_of(plan) <= view.money]


def _natural_plan(view: View, weights: Weights) -> Plan:
    """This turn's houses in the order of building, however many are then paid for."""
    plan: Plan = ()
    if not view.me.cities:
        starts = build_choices(view).houses
        if not starts:
            return ()
        plan = (min(starts, key=lambda house: _start_cost(view, weights, (house,))),)
    if view.round == 1:
        return _first_round(view, weights, plan)
    return _with_special_house(view, weights) or _continued(view, plan, MOST_HOUSES)


def _unusual(view: View, houses: list[House]) -> list[House]:
    """Of these houses, the one with the best privilege for its price, and the best that follows no links."""
    gains = {house: gain for house in houses if (gain := privileges_of(view, [house.city]))}
    leaps = [house for house in houses if _is_leap(view.grid, house)]
    return [
        *nsmallest(1, gains, key=lambda house: house.price - gains[house]),
        *nsmallest(1, leaps, key=lambda house: house.price + crowding(view.network, house.city)),
    ]


def _is_leap(grid: Grid, house: House) -> bool:
    return (
        house.origin is None or grid.route(house.origin, house.city)[1] not in grid.neighbours[house.origin]
    )


def price_of(houses: Sequence[House]) -> int:
    return sum(house.price for house in houses)


def _continued(view: View, plan: Plan, count: int) -> Plan:
    network = view.rules.extend(forecast_network(view, view.me), *plan)
    return plan + cheapest_houses(view.rules, network, count - len(plan))


def _price_of_next(view: View, plan: Plan, count: int) -> int:
    following = _continued(view, plan, len(plan) + count)[len(plan) :]
    return price_of(following) + NO_SITE_PRICE * (count - len(following))


def _start_cost(view: View, weights: Weights, plan: Plan) -> float:
    distances = view.grid.distances(plan[-1].city)
    rivals = (player for player in view.players if player.cities and player is not view.me)
    gaps = [min(distances.get(city, NEAR_ROUTE_PRICE) for city in rival.cities) for rival in rivals]
    crowd = sum(_nearness(view, plan[-1].city, gap) for gap in gaps)
    room = _price_of_next(view, plan, START_ROOM_HOUSES) + _price_of_next(
        view, plan, 1
    )  # the nearest counts twice
    opening = _continued(view, plan, len(plan) + START_ROOM_HOUSES)[:OPENING_HOUSES]
    privileges = privileges_of(view, (house.city for house in opening))
    return price_of(plan) + weights.start_room * room + weights.crowding * crowd - privileges


def _nearness(view: View, city: str, distance: int) -> float:
    """1 for a city that a rival at this distance reaches for nothing, and 0 for one out of their way."""
    return max(0, 1 - (distance + view.rules.entry_cost(city)) / NEAR_ROUTE_PRICE)


def _first_round(view: View, weights: Weights, plan: Plan) -> Plan:
    """A board may limit the first round, so the rules are asked about every house."""
    while sum(house.price for house in plan) < view.money and (houses := build_choices(view, plan).houses):
        starts = [house for house in houses if house.special]
        plan += (
            min(starts, key=lambda house: _start_cost(view, weights, (*plan, house)), default=houses[0]),
        )
    return plan


def _with_special_house(view: View, weights: Weights) -> Plan:
    """A plan that begins with a house on the board's special terms, if one is offered and saves enough."""
    offers = special_houses(view.rules, view.network)
    if not offers:
        return ()
    prices = {house: house.price + _price_of_next(view, (house,), LOOKAHEAD_HOUSES) for house in offers}
    best = min(prices, key=prices.__getitem__)
    saving = _price_of_next(view, (), LOOKAHEAD_HOUSES + 1) - prices[best]
    return _continued(view, (best,), MOST_HOUSES) if saving >= weights.special_house else ()


def _plan_cost(view: View, weights: Weights, plan: Plan) -> float:
    wanted = sum(
        _nearness(view, house.city, links_from(view.grid, rival.cities).get(house.city, NEAR_ROUTE_PRICE))
        for rival in view.players
        if rival.cities and rival is not view.me
        for house in plan
        if house.city not in rival.cities
    )
    following = _price_of_next(view, plan, LOOKAHEAD_HOUSES)
    privileges = privileges_of(view, (house.city for house in plan))
    return price_of(plan) + weights.next_houses * following - weights.blocking * wanted - privileges
