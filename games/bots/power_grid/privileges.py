"""What a city is worth beside its income: the right to bid on more plants, or cheaper fuel."""

from collections.abc import Iterable
from functools import lru_cache

from games.bots.power_grid.race import stage_of
from games.engines.power_grid import View
from games.engines.power_grid.plants import Cards, Plant
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.storage import load

USUAL_ROUNDS = 10
BARRED_PLANT_WORTH = 2  # Elektro, for each plant that may yet come up
BARRED_IN_MARKET_WORTH = 6  # and for one that is in the market
LATER_TOKENS = 0.5  # of a kind in each round, for plants not yet bought


def privileges_of(view: View, cities: Iterable[str]) -> float:
    """What the seat gains by holding these cities as well as its own."""
    rules, me = view.rules, view.me
    held = (*me.cities, *cities)
    rebates = rules.fuel_rebate(held) - rules.fuel_rebate(me.cities)
    burnt = zip(rebates, load(view.cards, me.plants), strict=False)
    saving = USUAL_ROUNDS * sum(rebate * (tokens + LATER_TOKENS) for rebate, tokens in burnt)
    return (saving + _bids_allowed(view, held)) * (1 - stage_of(view))


def _bids_allowed(view: View, cities: tuple[str, ...]) -> int:
    return sum(
        BARRED_IN_MARKET_WORTH if plant.number in view.barred else BARRED_PLANT_WORTH
        for plant in _barred(view.rules, view.cards, view.me.cities)
        if view.rules.may_bid(plant, cities)
        and plant.number not in view.discards
        and all(sale.plant != plant.number for sale in view.sales)
    )


@lru_cache(maxsize=64)
def _barred(rules: Rules, cards: Cards, cities: tuple[str, ...]) -> tuple[Plant, ...]:
    return tuple(plant for plant in cards.values() if not rules.may_bid(plant, cities))
