"""How many houses to build, and whether to end the game."""

import math
from dataclasses import dataclass
from functools import cached_property

from games.bots.power_grid import race
from games.bots.power_grid.fuel_market import running_cost, tariff_later
from games.bots.power_grid.plant_supply import next_for_sale
from games.bots.power_grid.routes import Ladder
from games.bots.power_grid.sites import best_placed, plans_for, price_of
from games.bots.power_grid.weights import Weights, by_stage
from games.engines.hint import Hint
from games.engines.power_grid import Build, View
from games.engines.power_grid.storage import load

VICTORY_WORTH = 10_000  # Elektro
LIKELY_CHANCE = 0.5
LARGE_UPGRADE_CITIES = 3  # of capacity gained
FINAL_ELEKTRO_WORTH = 0.05  # the worth of an Elektro once the game is over
SPARE_CAPACITY_CITIES = 2  # with less capacity to spare than this, a plant is due
LONG_GAME_ROUNDS = 20  # from this round on, a game that nobody else will end is ended even at a loss


@dataclass(frozen=True)
class Builder:
    view: View
    weights: Weights
    ladder: Ladder

    @cached_property
    def rivals(self) -> list[race.Runner]:
        return race.rivals_of(self.view)

    @cached_property
    def last_round(self) -> float:
        """The chance that a rival ends the game in this round."""
        return race.chance_rivals_end(self.view, self.rivals)

    @cached_property
    def _fuel_bill(self) -> int:
        return running_cost(self.view.cards, tariff_later(self.view, self.weights), self.view.me.plants)

    @cached_property
    def _rival_ranks(self) -> list[tuple[int, float]]:
        return [(rival.likely_cities, max(rival.player.plants, default=0)) for rival in self.rivals]

    @cached_property
    def _upgrade_for_sale(self) -> bool:
        view = self.view
        powers = [view.cards[plant].powers for plant in view.cards.generating(view.me.plants)]
        scrapped = min(powers) if len(powers) == view.plant_limit else 0
        plants = [plant for plant in (*view.for_sale, *next_for_sale(view)) if plant not in view.barred]
        return any(view.cards[plant].powers - scrapped >= LARGE_UPGRADE_CITIES for plant in plants)

    @cached_property
    def _penalties(self) -> list[float]:
        """For each number of our houses, what every city is likely to lose from this round's income."""
        view = self.view
        coming = sum(rival.likely_cities - rival.cities for rival in self.rivals)
        guesses = (coming - 1, coming, coming + 1) if coming else (0,)
        return [
            sum([view.rules.building_penalty(view.facts, count + more) for more in guesses]) / len(guesses)
            for count in range(len(self.ladder.totals))
        ]

    @cached_property
    def _rival_cities(self) -> float:
        return sum(cities for cities, _ in self._rival_ranks) / len(self.rivals)

    def best(self, capacity: int, cash: int) -> tuple[float, int]:
        """The value of the best number of houses, and that number."""
        counts = range(self.ladder.affordable(cash) + 1)
        return max(((self.value(count, capacity, cash), count) for count in counts), key=lambda pair: pair[0])

    def ends_game(self, count: int) -> bool:
        return len(self.view.me.cities) + count >= self.view.end_cities

    def value(self, count: int, capacity: int, cash: int) -> float:
        view = self.view
        powered, left = min(capacity, len(view.me.cities) + count), cash - self.ladder.cost(count)
        final = self.weights.last_round_city * powered + FINAL_ELEKTRO_WORTH * left
        if self.last_round == 1:
            return final
        if self.ends_game(count):
            chance = race.chance_to_win(self.rivals, powered, left)
            if chance >= min(1, self.weights.nerve) * (1 - self.last_round) or view.round >= LONG_GAME_ROUNDS:
                return VICTORY_WORTH * (1 + chance) + final
            return -math.inf
        playing_on = view.rules.income(powered) + sum(self.concerns(count, capacity, cash).values())
        return self.last_round * final + (1 - self.last_round) * playing_on

    def concerns(self, count: int, capacity: int, cash: int) -> dict[str, float]:
        """What so many houses mean for the rounds to come, by the code of the hint that would name each."""
        view, weights, me = self.view, self.weights, self.view.me
        stage, cities, price = race.stage_of(view), len(me.cities) + count, self.ladder.cost(count)
        next_cash = cash - price + view.rules.income(min(capacity, cities))
        plant_due = me.capacity < min(cities + SPARE_CAPACITY_CITIES, view.end_cities)
        needs = (
            self._fuel_bill + weights.plant_fund * plant_due + weights.upgrade_fund * self._upgrade_for_sale
        )
        overtaken = sum((cities, max(me.plants, default=0)) > rank for rank in self._rival_ranks)
        starts_step_2 = view.reaches_step_2(cities) and not view.reaches_step_2(view.largest_network)
        house = by_stage(weights.house_early, weights.house_late, stage)
        dearness = weights.dearness_step_1 if view.step == 1 else weights.dearness_later
        order = by_stage(weights.order_early, weights.order_late, stage)
        idle = by_stage(weights.idle_house_early, weights.idle_house_late, stage)
        return {
            "houses_dear": house * count - dearness * price - max(0, next_cash - weights.plenty) / 2,
            "no_capacity": -idle * max(0, cities - me.capacity),
            "stay_behind": -(order + weights.order_fuel * sum(load(view.cards, me.plants))) * overtaken,
            "save_up": -weights.thrift * max(0, needs - next_cash),
            "delay_step_2": -weights.step_2 * starts_step_2,
            "outage": -self._penalties[count] * (cities - self._rival_cities),  # the rivals lose too
        }


def build(view: View, weights: Weights) -> Hint:
    capacity, plans = view.me.fuelled_capacity, plans_for(view, weights)
    cheapest = [min(choices, key=price_of) for choices in plans]
    builder = Builder(view, weights, Ladder(tuple(map(price_of, cheapest))))
    _, count = builder.best(capacity, view.money)
    final = builder.last_round > LIKELY_CHANCE or builder.ends_game(count)
    plan = cheapest[count] if final else best_placed(view, weights, plans[count])
    values = {"powered": min(capacity, len(view.me.cities) + count)}
    return Hint(Build.of(view.me.seat, plan), _reason(builder, count), values)


def _reason(builder: Builder, count: int) -> str:
    view, capacity = builder.view, builder.view.me.fuelled_capacity
    if builder.last_round == 1:
        return "last_houses" if count else "keep_tie_break"
    if builder.ends_game(count):
        return _reason_to_end(builder, count)
    one_more = count < builder.ladder.affordable(view.money)
    if one_more and builder.ends_game(count + 1):
        return "do_not_end"
    if count:
        gains = "more_income" if capacity > len(view.me.cities) else "build_ahead"
        return gains if view.me.cities else "good_start"
    if not one_more:
        return "no_house_affordable"
    without, with_one = (builder.concerns(houses, capacity, view.money) for houses in (0, 1))
    losses = {code: without[code] - with_one[code] for code in without}
    heaviest = max(losses, key=losses.__getitem__)
    return heaviest if losses[heaviest] > 0 else "keep_tie_break"


def _reason_to_end(builder: Builder, count: int) -> str:
    view = builder.view
    powered = min(view.me.fuelled_capacity, len(view.me.cities) + count)
    chance = race.chance_to_win(builder.rivals, powered, view.money - builder.ladder.cost(count))
    if chance > LIKELY_CHANCE:
        return "end_and_win"
    return "end_long_game" if view.round >= LONG_GAME_ROUNDS else "end_anyway"
