"""The formulas for storage, fuel and building order, against trying everything."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random

import pytest

from games.engines.power_grid import Fuel, IllegalMove, power_grid
from games.engines.power_grid.advice import best_run, fuel_to_fill, fuel_to_run
from games.engines.power_grid.plants import PLANTS
from games.engines.power_grid.prices import cheapest_order, price_houses
from games.engines.power_grid.storage import arrange, drops, fuelled_capacity, runs, storage
from tests.engines.positions import player, position, some_cities, turn

KINDS = ("coal", "oil", "garbage", "uranium")
TAKES = {"hybrid": KINDS[:2], "flux": KINDS, "eco": ()}
# Small plants of every kind keep the search short; those that share their room come up most.
POOL = [5, 29, 33.5] * 3 + [4, 9, 35, 6, 11, 13]


@cache
def loads(number, count):
    """Every way to put this many tokens on one plant."""
    kinds = TAKES.get(PLANTS[number].fuel, [PLANTS[number].fuel])
    return [Fuel(**Counter(tokens)) for tokens in combinations_with_replacement(kinds, count)]


@cache
def stocks(number):
    return [fuel for count in range(2 * PLANTS[number].burns + 1) for fuel in loads(number, count)]


def sums(choices):
    totals = {Fuel()}
    for choice in choices:
        totals = {total + fuel for total in totals for fuel in choice}
    return totals


@cache
def holdings(plants):
    return sums(map(stocks, plants))


def within(fuel):
    return [Fuel(*counts) for counts in product(*(range(count + 1) for count in fuel))]


def burnable(running):
    return sums(loads(number, PLANTS[number].burns) for number in running)


def layouts(plants, held):
    """Every way to lay exactly this fuel on these plants."""
    if not plants:
        return [()] if held == Fuel() else []
    fitting = [stock for stock in stocks(plants[0]) if held - stock in holdings(plants[1:])]
    return [(stock, *rest) for stock in fitting for rest in layouts(plants[1:], held - stock)]


def legal_runs(plants, held, pooled):
    found = set()
    for running in (chosen for size in range(len(plants) + 1) for chosen in combinations(plants, size)):
        if pooled:
            found |= {(running, mix) for mix in burnable(running) if held.covers(mix)}
            continue
        for layout in layouts(plants, held):
            lying = dict(zip(plants, layout, strict=True))
            burns = ([mix for mix in loads(n, PLANTS[n].burns) if lying[n].covers(mix)] for n in running)
            found |= {(running, mix) for mix in sums(burns)}
    return found


def cases(count):
    """Up to four plants, with a legal holding."""
    chance = Random(0)
    for _ in range(count):
        plants = tuple(sorted(set(chance.choices(POOL, k=chance.randint(1, 4)))))
        yield chance, plants, sum((chance.choice(stocks(number)) for number in plants), Fuel())


def price(prices, fuel):
    return sum(sum(prices[kind][: fuel[kind]]) for kind in KINDS)


def market(chance):
    return {kind: sorted(chance.choices(range(1, 9), k=chance.choice([0, 1, 2, 4, 12]))) for kind in KINDS}


def selling_at(prices):
    return replace(power_grid.view(position("fuel"), 0), fuel_prices=prices)


def purchases(prices, plants, held):
    stock = Fuel(*(len(prices[kind]) for kind in KINDS))
    return [after - held for after in holdings(plants) if after.covers(held) and stock.covers(after - held)]


def test_p11_p14_overflow_and_drops():
    for chance, plants, _ in cases(200):
        held = Fuel(*chance.choices(range(5), k=4))
        possible = [drop for drop in within(held) if held - drop in holdings(plants)]
        least = min(drop.total for drop in possible)
        assert storage(PLANTS, plants).overflow(held) == least
        assert Counter(drops(PLANTS, plants, held)) == Counter(
            drop for drop in possible if drop.total == least
        )


def test_p14_most_of_a_kind_that_fits():
    for (_, plants, held), kind in product(cases(100), KINDS):
        fitting = [count for count in range(30) if held + Fuel(**{kind: count}) in holdings(plants)]
        assert storage(PLANTS, plants).most(kind, held) == max(fitting)


def test_p14_arrange_lays_every_token_where_it_may_lie():
    for _, plants, held in cases(400):
        laid = arrange(PLANTS, plants, held)
        assert tuple(Fuel(**Counter(laid[number])) for number in plants) in layouts(plants, held)


@pytest.mark.parametrize("pooled", [False, True])
def test_p20_every_run_and_mix(pooled):
    for _, plants, held in cases(200):
        found = Counter((run.plants, run.fuel) for run in runs(PLANTS, plants, held, pooled=pooled))
        assert found == Counter(legal_runs(plants, held, pooled))


def test_p20_p26_where_fuel_lies_never_limits_which_plants_run():
    for _, plants, held in cases(200):
        strict, pooled = (
            {running for running, _ in legal_runs(plants, held, pool)} for pool in (False, True)
        )
        assert strict == pooled
        assert fuelled_capacity(PLANTS, plants, held) == max(
            sum(PLANTS[n].powers for n in each) for each in strict
        )


def test_fuel_to_run_is_the_cheapest_purchase_that_feeds_the_plants():
    for chance, plants, held in cases(400):
        held, prices = chance.choice([held, chance.choice(within(held))]), market(chance)
        running = tuple(number for number in plants if chance.random() < 0.8)
        needs = burnable(running)
        enough = [more for more in purchases(prices, plants, held) if any(map((held + more).covers, needs))]
        bought = fuel_to_run(selling_at(prices), plants, held, running)
        assert bought in (enough or [None])
        assert not enough or price(prices, bought) == min(price(prices, more) for more in enough)


def test_fuel_to_fill_buys_the_most_tokens_for_the_least_money():
    for chance, plants, held in cases(200):
        held, prices = chance.choice(within(held)), market(chance)
        ranks = {more: (-more.total, price(prices, more)) for more in purchases(prices, plants, held)}
        assert ranks[fuel_to_fill(selling_at(prices), plants, held)] == min(ranks.values())


def test_best_run_earns_most_on_the_cheapest_fuel():
    for chance, plants, held in cases(150):
        cities, pooled = chance.randint(0, 12), chance.random() < 0.5
        me = player(*plants, cities=some_cities(cities), **held.counts())
        fuel = Fuel(*chance.choices(range(6, 13), k=3), uranium=5)
        view = power_grid.view(position("power", me, fuel=fuel, options={"pooled_fuel": pooled}), 0)
        ranks = {
            (running, mix): (
                -min(cities, sum(PLANTS[n].powers for n in running)),
                price(view.fuel_prices, mix),
            )
            for running, mix in legal_runs(plants, held, pooled)
        }
        assert ranks[best_run(view)[:2]] == min(ranks.values())


def total(view, cities, jump):
    try:
        return sum(house.price for house in price_houses(view.rules, view.network, cities, jump))
    except IllegalMove:
        return float("inf")


def check_order(view, cities, jump=None):
    order = cheapest_order(view.rules, view.network, cities, jump)
    assert sorted(order) == sorted(cities)
    assert total(view, order, jump) == min(total(view, each, jump) for each in permutations(cities))


@pytest.mark.parametrize("held", [0, 1, 3])
def test_cheapest_order(held):
    chance = Random(held)
    for _ in range(25):
        cities = chance.sample(some_cities(42), held + 4)
        check_order(power_grid.view(turn("building", player(cities=cities[4:])), 0), cities[:4])


@pytest.mark.parametrize("round", [1, 2])
@pytest.mark.parametrize("held", [[], ["osaka"]], ids=["first house", "later"])
@pytest.mark.parametrize("jumping", [False, True])
def test_cheapest_order_in_japan(round, held, jumping):
    chance = Random(0)
    view = power_grid.view(turn("building", player(cities=held), board="japan", step=2, round=round), 0)
    for _ in range(25):
        starts = chance.sample(["fukuoka", "kobe", "sapporo", "tokyo", "yokohama"], chance.randint(1, 3))
        others = chance.sample(["chiba", "sendai", "kyoto", "oita", "nagano"], chance.randint(0, 2))
        check_order(view, others + starts, starts[0] if jumping else None)


def test_cheapest_order_puts_what_cannot_be_built_last():
    view = power_grid.view(turn("building", player(cities=["boston"]), player(cities=["new-york"])), 0)
    order = cheapest_order(view.rules, view.network, ["new-york", "washington", "philadelphia", "washington"])
    assert order == ["philadelphia", "washington", "new-york"]
