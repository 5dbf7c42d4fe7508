"""The move that commits least: for a player who ran out of time, or a bot that failed."""

from random import Random
from typing import assert_never

from games.bots.power_grid.rationing import next_purchase
from games.engines.power_grid import Build, Buy, Fuel, Move, Offer, Pass, Pick, Power, Scrap, View
from games.engines.power_grid.advice import best_run, fuel_to_run
from games.engines.power_grid.choices import (
    BidChoices,
    BuildChoices,
    BuyChoices,
    OfferChoices,
    PickChoices,
    PowerChoices,
    ScrapChoices,
)
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.storage import selections


def cautious(view: View, chance: Random) -> Move:
    seat = view.me.seat
    match view.choices:
        case PickChoices(regions):
            return Pick(seat, chance.choice(regions))
        case OfferChoices(plants, may_pass=False):
            plant = min(plants, key=lambda number: (not view.cards[number].powers, plants[number]))
            return Offer(seat, plant, plants[plant])
        case OfferChoices() | BidChoices():
            return Pass(seat)
        case ScrapChoices(drops):
            weakest = min(drops, key=lambda number: (view.cards[number].powers, number))
            return Scrap(seat, weakest, drops[weakest][0])
        case BuyChoices():
            return purchase_that_pays(view, len(view.me.cities))
        case PowerChoices():
            run = best_run(view)
            return Power(seat, run.plants, run.fuel)
        case BuildChoices():
            return Build(seat, ())
        case None:
            raise ValueError("This seat is not to move.")
        case unknown:
            assert_never(unknown)


def purchase_that_pays(view: View, cities: int) -> Buy:
    """The purchase that leaves most after this round's income from so many cities."""
    offers = [(gain, at, fuel) for at in view.at_each_market() for fuel, gain in _gains(at, cities).items()]
    _, at, fuel = max(offers, key=lambda offer: offer[0])
    return next_purchase(at, fuel)


def _gains(view: View, cities: int) -> dict[Fuel, int]:
    me, gains = view.me, {NO_FUEL: 0}
    for running in selections(view.cards.generating(me.plants)):
        fuel = fuel_to_run(view, me.plants, me.fuel, running)
        if fuel is not None and (price := fuel_price(view.fuel_prices, fuel)) <= view.money:
            gain = view.rules.income(min(view.cards.capacity(running), cities)) - price
            gains[fuel] = max(gain, gains.get(fuel, gain))
    return gains
