"""A position as numbers for the network: a row for each player. No board is known by name."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.power_grid import fuel_market, race, routes
from games.bots.power_grid.fuel_market import SOLD_OUT_PRICE, Tariff, running_cost, running_costs
from games.bots.power_grid.routes import Ladder
from games.bots.power_grid.sales import sale_incomes, sellers_around
from games.bots.power_grid.weights import TUNED
from games.engines.power_grid import View, power_grid
from games.engines.power_grid.advice import fuel_worth
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.plants import Number
from games.engines.power_grid.state import State
from games.engines.power_grid.storage import Plants, load

Numbers = NDArray[np.float32]

MISSING_HOUSE_PRICE = 55  # stands for a house that there is no room for
MOST_CASH = 350  # practice games never show what more would be worth
DEAREST_RUN = 90
FAR_ROUNDS, FAR_CARDS, LATE_ROUND = 8, 20, 14
KEY_FIGURES = 16  # the first of a player's, which are also set against the best rival's


class Round(NamedTuple):
    """A round in which a player powers all that they can."""

    powered: int
    left: float
    bill: int

    @property
    def score(self) -> float:
        """Money breaks a tie."""
        return self.powered + min(self.left, 100) / 100


def features(state: State) -> Numbers:
    """Of a position at the start of a round, or just after its auction."""
    view = power_grid.open_view(state)
    own = np.array([_player(replace(view, seat=seat)) for seat in range(len(view.players))], np.float32)
    count, key = len(own), own[:, :KEY_FIGURES]
    against_mean = (own * count - own.sum(axis=0)) / (count - 1)
    ranked = np.sort(key, axis=0)
    against_best = key - np.where(key == ranked[-1], ranked[-2], ranked[-1])
    rounds_left = max(0, -key[:, 0].max())
    # A lead counts for more as the end comes nearer.
    late = np.hstack([against_mean[:, :KEY_FIGURES], against_best]) / (1 + rounds_left)
    table = np.tile(np.array([rounds_left, *_table(view)], np.float32), (count, 1))
    return np.hstack([own, against_mean, against_best, late, table]).astype(np.float32)


def _player(view: View) -> list[float]:
    me, end = view.me, view.end_cities
    now = routes.ladder_of(view, me)
    houses = now.eased(MISSING_HOUSE_PRICE, end)
    later = routes.ladder_in_next_step(view, me).eased(MISSING_HOUSE_PRICE, end)
    place = view.order.index(me.seat)
    return [
        *_prospects(view, now, houses, later),
        *_plants(view),
        place / (len(view.players) - 1),
        place == 0,
        place == len(view.players) - 1,
        *(ladder.cost(count) for ladder in (houses, later) for count in (1, 3, 5, 8)),
        len(now.totals),
        me.has_special_house,
        view.rules.fuel_rebate(me.cities).total,
    ]


def _prospects(view: View, now: Ladder, houses: Ladder, later: Ladder) -> list[float]:
    """`houses` is `now` with a price for those that there is no room for; `later` is in the next Step."""
    me, end, cash, cities = view.me, view.end_cities, min(MOST_CASH, view.money), len(view.me.cities)
    tariff = fuel_market.tariff_now(view, me, fuel_market.bought_first(view))
    fuelable, bill = next(
        way for way in running_costs(view.cards, tariff, me.plants) if way[1] < SOLD_OUT_PRICE
    )
    bill_later = min(DEAREST_RUN, running_cost(view.cards, fuel_market.tariff_later(view, TUNED), me.plants))
    stock = fuel_worth(view.fuel_prices, me.fuel)
    sales = sale_incomes(sellers_around(view, me), me.plants, 1)[0] if view.rules.has_sale(me.plants) else 0
    plain, upgrades = _round(view, tariff, now, me.plants, cash), _upgrades(view)
    open_now = [
        (plants, cash - price) for plants, price in upgrades if view.phase == "auction" and price <= cash
    ]
    scores = sorted([plain.score, *(_round(view, tariff, now, *each).score for each in open_now)])
    income = view.rules.income(plain.powered) + sales
    # What two rounds' money buys, and what that powers with the plants held or with one more.
    funds, coming = cash - plain.bill + income - bill_later, houses if view.step == 3 else later
    reach = cities + coming.stretch(funds)
    upgraded = (
        min(view.cards.capacity(each), cities + coming.stretch(funds - price)) for each, price in upgrades
    )
    key_figures = [
        -min(FAR_ROUNDS, max(-1, race.rounds_to_end(view, race.Runner(me, cash - bill, fuelable, now)))),
        *(cities, me.capacity, min(me.capacity, end + 1), sum(_powers(view)[: view.plant_limit - 1])),
        cash + stock - later.cost(end - cities) - race.CAPACITY_PRICE * max(0, end - me.capacity),
        *(plain.powered, plain.score, scores[-1], scores[-2:][0]),
        income - bill_later,
        cities + houses.stretch(cash - plain.bill),
        *(reach, min(reach, me.capacity), max([min(reach, me.capacity), *upgraded])),
        cash,
    ]
    return [
        *key_figures,
        *(stock, me.fuel.total, me.fuelled_capacity, me.capacity - fuelable),
        *(bill, bill_later, income, sales, plain.left),
        max(0, me.capacity - plain.powered),
        max(0, cities - me.capacity),
        max(-30, min(150, houses.cost(end - cities) + plain.bill - cash)),
        now.cost(end - cities) + plain.bill <= cash,
    ]


def _powers(view: View) -> list[int]:
    return sorted((view.cards[plant].powers for plant in view.me.plants), reverse=True) + [0] * 4


def _plants(view: View) -> list[float]:
    plants, powers, room = view.me.plants, _powers(view), load(view.cards, view.me.plants)
    return [
        len(view.cards.generating(plants)),
        *powers[:4],
        powers[view.plant_limit - 1],
        sum(power >= 5 for power in powers),
        sum(power for power in powers if power >= 4),
        max(plants, default=0),
        sum(plants),
        *room[:4],
        room.hybrid + room.flux,
    ]


def _round(view: View, tariff: Tariff, houses: Ladder, plants: Plants, cash: int) -> Round:
    cities, ways = len(view.me.cities), []
    for capacity, bill in running_costs(view.cards, tariff, plants):
        if bill <= cash:
            powered = min(capacity, cities + houses.affordable(cash - bill))
            ways.append(Round(powered, cash - bill - houses.cost(powered - cities), bill))
    return max(ways)


def _upgrades(view: View) -> list[tuple[Plants, int]]:
    """The plants held after buying each of the three largest for sale, and its least price."""
    cards = view.cards

    def size(plant: Number) -> tuple[int, int]:
        return cards[plant].powers, -cards[plant].burns

    kept = sorted(cards.generating(view.me.plants), key=size, reverse=True)[: view.plant_limit - 1]
    largest = sorted(view.for_sale, key=size, reverse=True)[:3]
    return [(tuple(sorted((*kept, plant))), view.for_sale[plant]) for plant in largest]


def _table(view: View) -> list[float]:
    cards = view.cards
    for_sale = sorted((cards[plant].powers for plant in view.for_sale), reverse=True) + [0] * 4
    future = [cards[plant].powers for plant in view.future] + [0] * 2
    burnt = fuel_market.demand(view, view.players)
    tokens = [sum(len(market.prices[kind]) for market in view.fuel_markets) for kind in KINDS]
    resupply = [sum(market.resupply[view.step - 1][kind] for market in view.fuel_markets) for kind in KINDS]
    return [
        len(view.players),
        len(view.players) == 2,
        view.plant_limit,
        view.rules.has_discount,
        view.phase == "auction",
        min(LATE_ROUND, view.round),
        view.step == 1,
        view.step == 3,
        view.end_cities,
        view.end_cities - view.largest_network,
        max(0, (view.step_2_cities or 0) - view.largest_network) * (view.step == 1),
        min(FAR_CARDS, view.cards_before_step_3 or 0),
        len(view.for_sale),
        *for_sale[:4],
        *future[:2],
        *tokens,
        *(need - back for need, back in zip(burnt, resupply, strict=True)),
    ]
