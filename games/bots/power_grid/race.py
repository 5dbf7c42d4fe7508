"""How near each player is to the end of the game, and who would win it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.bots.power_grid.fuel_market import SOLD_OUT_PRICE, running_costs, tariff_now
from games.bots.power_grid.purses import cash_of
from games.bots.power_grid.routes import UNREACHABLE_PRICE, USUAL_HOUSE_PRICE, Ladder, ladder_of
from games.bots.power_grid.weights import Weights
from games.engines.power_grid import View
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.view import PlayerView

CASH_ERROR_ELEKTRO = 13  # the scale, in Elektro, of the error in an estimate of hidden money
# The chances that a rival who can end the game does, ahead and behind.
END_CHANCE_AHEAD, END_CHANCE_BEHIND = 0.75, 0.1
CAPACITY_PRICE = 11  # plant money for each city of capacity gained
FUEL_PRICE_PER_CITY = 2
DEAREST_HOUSE_PRICE = 30  # what a player expects to pay at most, once more slots are open
# Games are usually ended by a player who powers about this many fewer than they hold.
UNPOWERED_CITIES_AT_END = 1
# Bots' games last about this many times the rounds of the quickest possible finish, and then some more.
SLOWNESS_FACTOR, EXTRA_ROUNDS = 1.2, 0.9


class Runner(NamedTuple):
    """A player's prospects in this round."""

    player: PlayerView
    cash: float  # left for houses
    capacity: int  # that will have fuel
    ladder: Ladder  # empty once they have built

    @property
    def cities(self) -> int:
        return len(self.player.cities)

    @property
    def likely_cities(self) -> int:
        return self.cities + min(self.ladder.affordable(self.cash), max(0, self.capacity - self.cities))

    def cash_to_power(self, cities: int) -> int:
        return self.ladder.cost(cities - self.cities) if cities <= self.capacity else UNREACHABLE_PRICE

    def chance_to_have(self, amount: float) -> float:
        if amount <= 0 or amount >= UNREACHABLE_PRICE:
            return amount <= 0
        if self.player.money is not None:
            return self.cash >= amount
        return (1 + math.tanh((self.cash - amount) / CASH_ERROR_ELEKTRO / 2)) / 2


def runner(view: View, player: PlayerView, sold: Sequence[int] = (0, 0, 0, 0)) -> Runner:
    """`sold` is the fuel that leaves the market before the player can buy."""
    cash, capacity = cash_of(view, player), player.fuelled_capacity
    if not view.has_finished("fuel", player.seat):
        ways = running_costs(view.cards, tariff_now(view, player, sold), player.plants)
        capacity, bill = next(way for way in ways if way[1] < SOLD_OUT_PRICE)
        cash -= bill
    return Runner(
        player,
        cash,
        capacity,
        Ladder.of(()) if view.has_finished("building", player.seat) else ladder_of(view, player),
    )


def rivals_of(view: View) -> list[Runner]:
    return [runner(view, player) for player in view.players if player is not view.me]


def chance_to_win(rivals: list[Runner], powered: int, money: int) -> float:
    """If the game ends in this round (P27). A rival wins on more cities, or on as many and more money."""
    return math.prod(
        1
        - rival.chance_to_have(
            min(rival.cash_to_power(powered + 1), rival.cash_to_power(powered) + money + 1)
        )
        for rival in rivals
    )


def chance_rivals_end(view: View, rivals: list[Runner]) -> float:
    """That this is the last round, whatever we do."""
    if view.largest_network >= view.end_cities:
        return 1
    goes_on = 1.0
    for rival in rivals:
        able = rival.chance_to_have(rival.ladder.cost(view.end_cities - rival.cities))
        others = [min(other.capacity, other.likely_cities) for other in rivals if other is not rival]
        outpowered = rival.capacity < max(others, default=0)
        goes_on *= 1 - able * (END_CHANCE_BEHIND if outpowered else END_CHANCE_AHEAD)
    return 1 - goes_on


def rounds_after(view: View, weights: Weights, runners: Sequence[Runner] = ()) -> float:
    """The rounds to be expected after this one. `runners` are all the players', if they are at hand."""
    quickest = min(rounds_to_end(view, one) for one in runners or [runner(view, p) for p in view.players])
    return max(0, round(EXTRA_ROUNDS + SLOWNESS_FACTOR * quickest + weights.more_rounds, 1))


@lru_cache(maxsize=64)
def ladder_later(rules: Rules, now: Ladder, length: int) -> Ladder:
    """Houses get cheaper again as Steps open more slots, on a map that has any."""
    if _opens_slots(rules):
        return now.eased(DEAREST_HOUSE_PRICE, length)
    return now.eased(max([DEAREST_HOUSE_PRICE, *now.prices]), length)


@lru_cache(maxsize=64)
def _opens_slots(rules: Rules) -> bool:
    return any(slot.step > 1 for city in rules.map.cities.values() for slot in city.slots)


def rounds_to_end(view: View, one: Runner) -> float:
    """The rounds of income that a player needs before ending the game; below 0 with cash to spare."""
    return _rounds(view.rules, view.end_cities, view.step, one.cities, one.capacity, one.cash, one.ladder)


@lru_cache(maxsize=256)
def _rounds(rules: Rules, end: int, step: int, cities: int, capacity: int, cash: float, now: Ladder) -> float:
    ladder = now if step > 1 and now.cost(end - cities) < UNREACHABLE_PRICE else ladder_later(rules, now, end)
    missing = (
        ladder.cost(end - cities) + CAPACITY_PRICE * max(0, end - UNPOWERED_CITIES_AT_END - capacity) - cash
    )
    powered = min(cities + max(0, cash) / USUAL_HOUSE_PRICE, max(capacity, cities, 1))
    rounds = 0
    while missing > (profit := rules.income(round(powered)) - FUEL_PRICE_PER_CITY * min(powered, end)):
        missing -= profit
        powered += profit / (USUAL_HOUSE_PRICE + CAPACITY_PRICE)
        rounds += 1
    return rounds + missing / profit


def stage_of(view: View) -> float:
    """0 at the start of the game and 1 at its end."""
    return min(1, view.largest_network / view.end_cities)
