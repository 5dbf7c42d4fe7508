"""What a set of plants is worth: the profit of the next rounds, and the cities that it powers at the end."""

import math
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from games.bots.power_grid.fuel_market import (
    Tariff,
    bought_first,
    running_cost,
    running_costs,
    tariff_later,
    tariff_now,
)
from games.bots.power_grid.race import Runner, ladder_later, rounds_after, runner
from games.bots.power_grid.routes import Ladder, ladder_of
from games.bots.power_grid.sales import Sellers, present_worth, sale_incomes, sellers_around
from games.bots.power_grid.weights import Weights
from games.engines.power_grid import View
from games.engines.power_grid.plants import Cards, Number
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.storage import Plants, load

RIVAL_UPGRADE_CITIES = 2  # the capacity that a rival who has yet to buy a plant may add
ROUNDS_RECKONED = 4  # beyond these, other plants will be doing the work
BUDGETED_ROUNDS = 2  # this near the end, cash limits the final network
LATER_RUN_PRICE = 10  # a run of a plant bought in a later round
PART_HOUSE_SHARE = 0.5  # within a round, cash towards one more house helps only if prices turn out lower


class Outlook(NamedTuple):
    """All that a plant's worth depends on."""

    weights: Weights
    rules: Rules
    cards: Cards
    cities: int
    end_cities: int
    plant_limit: int
    rounds_after: float  # this one; 0.3 means one more with a chance of 30%
    to_beat: int  # the most cities that a rival would power if the game ended in this round
    houses_now: Ladder
    houses_later: Ladder
    fuel_now: Tariff
    fuel_later: Tariff
    sellers: Sellers


def outlook_of(view: View, weights: Weights) -> Outlook:
    me = view.me
    runners = [runner(view, player) for player in view.players]
    houses = ladder_of(view, me)
    return Outlook(
        weights=weights,
        rules=view.rules,
        cards=view.cards,
        cities=len(me.cities),
        end_cities=view.end_cities,
        plant_limit=view.plant_limit,
        rounds_after=rounds_after(view, weights, runners),
        to_beat=max(_likely_score(view, rival) for rival in runners if rival.player is not me),
        houses_now=houses,
        houses_later=ladder_later(view.rules, houses, view.end_cities),
        fuel_now=tariff_now(view, me, bought_first(view)),
        fuel_later=tariff_later(view, weights),
        sellers=sellers_around(view, me),
    )


def _likely_score(view: View, rival: Runner) -> int:
    most = rival.capacity + RIVAL_UPGRADE_CITIES * (rival.player.seat in view.waiting)
    return min(most, rival.cities + rival.ladder.affordable(rival.cash))


@lru_cache(maxsize=1024)
def worth(outlook: Outlook, plants: Plants, cash: int) -> float:
    """Of holding these plants and this cash once the auction is over. Only differences mean anything."""
    weights, sure = outlook.weights, math.floor(outlook.rounds_after)
    one_more = outlook.rounds_after - sure
    profits = _profits(outlook, plants, cash, min(sure + 1, ROUNDS_RECKONED))
    shares = [weights.this_round, *(weights.patience**later for later in range(1, ROUNDS_RECKONED))]
    sales = sale_incomes(outlook.sellers, plants, sure + 1) if outlook.rules.has_sale(plants) else ()
    total = cash - _burdens(outlook, plants, cash) * min(1, outlook.rounds_after)
    for rounds, chance in ((sure, 1 - one_more), (sure + 1, one_more)):
        if chance:
            earned = sum(map(mul, profits[:rounds], shares)) + weights.sale_worth * present_worth(
                sales[:rounds]
            )
            saved = cash + sum(profits[:rounds]) + sum(sales[:rounds])
            total += chance * (earned + _at_the_end(outlook, plants, saved, rounds))
    if weights.early_finish and _can_win_now(outlook, plants, cash):
        total += weights.early_finish
    return total


@lru_cache(maxsize=256)
def with_plant(outlook: Outlook, plants: Plants, new: Number, cash: int) -> Plants:
    """The plants kept after buying one more."""
    working = outlook.cards.generating(plants)
    if len(working) < outlook.plant_limit or not outlook.cards[new].powers:
        return tuple(sorted((*plants, new)))
    weakest = min(outlook.cards[plant].powers for plant in working)
    # At the very end even a large plant may go, if there is no fuel for it.
    spared = [
        plant for plant in working if outlook.cards[plant].powers <= weakest + 1 or outlook.rounds_after < 1
    ]
    choices = [tuple(sorted({*plants, new} - {plant})) for plant in spared]
    return max(choices, key=lambda kept: worth(outlook, kept, cash))


def _burdens(outlook: Outlook, plants: Plants, cash: int) -> float:
    """What the profits do not show: cash that lies idle, a thirst for fuel, and a worse place in a tie."""
    weights = outlook.weights
    most, bill = running_costs(outlook.cards, outlook.fuel_now, plants)[0]
    idle = max(0, cash - bill - outlook.houses_now.cost(most - outlook.cities))
    tokens = sum(load(outlook.cards, plants))
    return weights.idle_cash * idle + weights.thirst * tokens + weights.high_number * max(plants, default=0)


def _profits(outlook: Outlook, plants: Plants, cash: float, rounds: int) -> list[float]:
    """Income less fuel in each coming round, as the network grows on what is earned."""
    if not rounds:
        return []
    incomes, weights, cities = _incomes(outlook.rules), outlook.weights, outlook.cities
    profits = [
        max(
            _income(incomes, min(most, _cities_this_round(outlook, cash - bill))) - bill
            for most, bill in running_costs(outlook.cards, outlook.fuel_now, plants)
            if bill <= cash
        )
    ]
    ways = running_costs(outlook.cards, outlook.fuel_later, plants)
    for _ in range(rounds - 1):
        cash += profits[-1] * weights.reinvested
        held = cities + outlook.houses_later.stretch(cash - ways[0][1])
        own = max([_income(incomes, min(most, held)) - bill for most, bill in ways])
        # By then another plant could make up for missing capacity, at a price.
        topped_up = _income(incomes, held) - ways[0][1] - weights.later_capacity * max(0, held - ways[0][0])
        profits.append(max(own, topped_up))
    return profits


def _income(incomes: tuple[int, ...], cities: float) -> float:
    whole = int(cities)
    return incomes[whole] + (cities - whole) * (incomes[whole + 1] - incomes[whole])


@lru_cache(maxsize=32)
def _incomes(rules: Rules) -> tuple[int, ...]:
    """By cities powered. A forecast may count more cities than the map has."""
    return tuple(rules.income(cities) for cities in range(2 * len(rules.map.cities)))


def _at_the_end(outlook: Outlook, plants: Plants, cash: float, rounds: int) -> float:
    """The final score's worth, if each of the auctions to come may replace one of the weakest plants."""
    weights = outlook.weights
    if not rounds:
        return weights.last_round_city * _powered_this_round(outlook, plants, cash)
    best = -math.inf
    for bought, kept_capacity, kept_bill in _renewals(
        outlook.cards, outlook.fuel_later, plants, outlook.plant_limit
    ):
        if bought <= rounds:
            bill, price = kept_bill + bought * LATER_RUN_PRICE, bought * weights.later_price
            powered = min(
                kept_capacity + bought * weights.later_powers, outlook.end_cities + weights.spare_capacity
            )
            if rounds <= BUDGETED_ROUNDS:
                powered = min(powered, outlook.cities + outlook.houses_later.stretch(cash - price - bill))
            best = max(best, weights.final_city * powered - price - weights.lasting_fuel * bill)
    return best * weights.far_end ** (rounds - 1)


@lru_cache(maxsize=256)
def _renewals(cards: Cards, tariff: Tariff, plants: Plants, limit: int) -> tuple[tuple[int, int, int], ...]:
    """For each number of plants still to be bought, the capacity and running cost of those that stay."""
    best_first = tuple(sorted(plants, key=lambda plant: (cards[plant].powers, plant), reverse=True))
    kept = (best_first[: limit - bought] for bought in range(limit + 1))
    return tuple(
        (bought, cards.capacity(stay), running_cost(cards, tariff, stay)) for bought, stay in enumerate(kept)
    )


def _can_win_now(outlook: Outlook, plants: Plants, cash: int) -> bool:
    left = cash - outlook.houses_now.cost(outlook.end_cities - outlook.cities)
    ways = running_costs(outlook.cards, outlook.fuel_now, plants)
    return any(most > outlook.to_beat and bill <= left for most, bill in ways)


def _powered_this_round(outlook: Outlook, plants: Plants, cash: float) -> float:
    ways = running_costs(outlook.cards, outlook.fuel_now, plants)
    return max(min(most, _cities_this_round(outlook, cash - bill)) for most, bill in ways if bill <= cash)


def _cities_this_round(outlook: Outlook, cash: float) -> float:
    whole, part = divmod(outlook.houses_now.stretch(cash), 1)
    return outlook.cities + whole + PART_HOUSE_SHARE * part
