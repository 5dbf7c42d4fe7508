"""Answers to the questions that every player asks. Pages, standing orders and bots share them."""

from games.engines.power_grid import storage
from games.engines.power_grid.fuel import KINDS, NO_FUEL, Fuel
from games.engines.power_grid.rules import FuelPrices
from games.engines.power_grid.storage import Plants, Run
from games.engines.power_grid.view import View

SOLD_OUT_TOKEN_WORTH = 17  # Elektro, for a token that cannot be bought at all


def fuel_worth(prices: FuelPrices, fuel: Fuel) -> int:
    """What it would cost to buy this fuel back."""
    return sum(
        sum(prices[kind][:count]) + SOLD_OUT_TOKEN_WORTH * max(0, count - len(prices[kind]))
        for kind, count in fuel.counts().items()
    )


def best_run(view: View) -> Run:
    """The run that earns most, on the fuel that is cheapest to replace."""
    me = view.me
    return min(
        storage.runs(view.cards, me.plants, me.fuel, pooled=view.options.pooled_fuel),
        key=lambda run: (
            -view.rules.income(min(run.capacity, len(me.cities))),
            fuel_worth(view.fuel_prices, run.fuel),
            -len(run.plants),
        ),
    )


def fuel_to_run(view: View, plants: Plants, held: Fuel, running: Plants) -> Fuel | None:
    """The cheapest purchase on which these plants can all run; None if there is none."""
    bought = _cheapest_tokens(view, plants, held, storage.load(view.cards, running))
    return None if storage.shortfall(view.cards, running, held + bought) else bought


def fuel_to_fill(view: View, plants: Plants, held: Fuel) -> Fuel:
    """The cheapest purchase that fills the plants, as far as the market lasts."""
    return _cheapest_tokens(view, plants, held, storage.storage(view.cards, plants))


def _cheapest_tokens(view: View, plants: Plants, held: Fuel, places: storage.Room) -> Fuel:
    # Tokens that fill places form a matroid, so taking the cheapest useful one each time is exact.
    prices, room, bought = view.fuel_prices, storage.storage(view.cards, plants), NO_FUEL
    tokens = [(price, kind) for kind in KINDS for price in prices[kind][: places.most(kind, NO_FUEL)]]
    for _, kind in sorted(tokens):
        more = bought + Fuel(**{kind: 1})
        if places.overflow(held + more) == places.overflow(held + bought) and room.fits(held + more):
            bought = more
    return bought
