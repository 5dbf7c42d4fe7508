"""A player that may pick any legal move."""

from random import Random
from typing import assert_never

from games.engines.power_grid import Bid, Build, Fuel, Move, Offer, Pass, Pick, Power, Scrap, View
from games.engines.power_grid.choices import (
    BidChoices,
    BuildChoices,
    BuyChoices,
    OfferChoices,
    PickChoices,
    PowerChoices,
    ScrapChoices,
    build_choices,
)
from games.engines.power_grid.deck import shuffled
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.power_grid.network import House
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.storage import storage


def random_move(view: View, chance: Random) -> Move:
    seat = view.me.seat
    match view.choices:
        case PickChoices(regions):
            return Pick(seat, chance.choice(regions))
        case OfferChoices(plants, may_pass):
            plant = chance.choice([*plants, None] if may_pass else list(plants))
            return (
                Pass(seat) if plant is None else Offer(seat, plant, chance.randint(plants[plant], view.money))
            )
        case BidChoices(bids):
            return Bid(seat, chance.choice(bids)) if bids and chance.random() < 0.5 else Pass(seat)
        case ScrapChoices(drops):
            scrapped = chance.choice(list(drops))
            return Scrap(seat, scrapped, chance.choice(drops[scrapped]))
        case BuyChoices():
            markets = view.at_each_market()
            at = chance.choice(markets) if markets[1:] else view
            return at.buying(_any_fuel(at, chance))
        case PowerChoices(runs):
            run = chance.choice(runs)
            holds_back = view.rules.has_sale(view.me.plants) and chance.random() < 0.5
            return Power(seat, run.plants, run.fuel, sell=not holds_back)
        case BuildChoices():
            return _any_houses(view, chance)
        case None:
            raise ValueError("This seat is not to move.")
        case unknown:
            assert_never(unknown)


def _any_fuel(view: View, chance: Random) -> Fuel:
    room, bought = storage(view.cards, view.me.plants), NO_FUEL
    for kind in shuffled(KINDS, chance):
        most = min(room.most(kind, view.me.fuel + bought), len(view.fuel_prices[kind]))
        baskets = (bought + Fuel(**{kind: count}) for count in range(most + 1))
        bought = chance.choice([fuel for fuel in baskets if fuel_price(view.fuel_prices, fuel) <= view.money])
        if view.rules.buys_singly and bought.total:
            return Fuel(**{kind: 1})
    return bought


def _any_houses(view: View, chance: Random) -> Build:
    planned: tuple[House, ...] = ()
    money = view.money
    while True:
        choices = build_choices(view, planned)
        house = chance.choice(
            [None, *(each for each in choices.houses + choices.specials if each.price <= money)]
        )
        if house is None:
            return Build.of(view.me.seat, planned)
        planned += (house,)
        money -= house.price
