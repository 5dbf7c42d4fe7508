"""A simple player: buys a bigger plant when it is short of power, and builds what it can power."""

from random import Random

from games.bots.power_grid.cautious import cautious, purchase_that_pays
from games.engines.power_grid import Bid, Build, Move, Offer, View
from games.engines.power_grid.choices import BidChoices, BuildChoices, BuyChoices, OfferChoices, build_choices
from games.engines.power_grid.network import House
from games.engines.power_grid.plants import Number


def easy(view: View, chance: Random) -> Move:
    seat = view.me.seat
    match view.choices:
        case OfferChoices(plants) if wanted := [plant for plant in plants if _wants(view, plant)]:
            return Offer(seat, max(wanted), plants[max(wanted)])
        case BidChoices(bids) if bids and view.auction and _wants(view, view.auction.plant):
            if bids[0] <= view.auction.plant + chance.randint(0, 5):
                return Bid(seat, bids[0])
        case BuyChoices():
            return purchase_that_pays(view, len(view.me.cities) + 3)
        case BuildChoices():
            return _build(view)
    return cautious(view, chance)


def _wants(view: View, plant: Number) -> bool:
    me, plants = view.me, view.cards.generating(view.me.plants)
    lost = min(view.cards[own].powers for own in plants) if len(plants) == view.plant_limit else 0
    return view.cards[plant].powers > lost and me.capacity < min(len(me.cities) + 3, view.end_cities)


def _build(view: View) -> Build:
    planned: tuple[House, ...] = ()
    money = view.money
    while houses := build_choices(view, planned).houses:
        enough = len(view.me.cities) + len(planned) > view.me.capacity and money < 100
        if enough or houses[0].price > money:
            break
        planned += (houses[0],)
        money -= houses[0].price
    return Build.of(view.me.seat, planned)
