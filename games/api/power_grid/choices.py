"""Ready moves with their prices. Fuel and houses combine in too many ways, so those are a selection."""

from collections.abc import Iterator
from typing import Any, assert_never, cast

from games.api.power_grid.shapes import PowerGridChoice
from games.engines.power_grid import (
    Bid,
    Build,
    Buy,
    Fuel,
    IllegalMove,
    Move,
    Offer,
    Pass,
    Pick,
    Power,
    Scrap,
    View,
    power_grid,
    storage,
)
from games.engines.power_grid.advice import fuel_to_run
from games.engines.power_grid.choices import (
    BidChoices,
    BuildChoices,
    BuyChoices,
    OfferChoices,
    PickChoices,
    PowerChoices,
    ScrapChoices,
    build_choices,
    choices_for,
    without,
)
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.network import House
from games.engines.power_grid.prices import cheapest_order, check_storage, fuel_price, price_houses


def ready_moves(view: View) -> list[PowerGridChoice]:
    seat = view.me.seat
    match choices := choices_for(view):  # not `view.choices`: a quick auction asks out of turn
        case PickChoices(regions):
            return [_choice(Pick(seat, region)) for region in regions]
        case OfferChoices(plants, may_pass):
            offers = [
                _choice(Offer(seat, plant, bid), bid, up_to=view.money) for plant, bid in plants.items()
            ]
            return [_choice(Pass(seat)), *offers] if may_pass else offers
        case BidChoices(bids):
            return [_choice(Pass(seat)), *(_choice(Bid(seat, bid), bid, up_to=bids[-1]) for bid in bids[:1])]
        case ScrapChoices():
            return list(_scraps(view, choices))
        case BuyChoices():
            return [
                _purchase(view, NO_FUEL),
                *(each for at in view.at_each_market() for each in _purchases(at)),
            ]
        case BuildChoices():
            return list(_builds(view, choices))
        case PowerChoices():
            return list(_runs(view, choices))
        case _:
            assert_never(choices)


def priced_purchase(view: View, move: Buy) -> PowerGridChoice:
    """As things stand, whoever's turn it is and whatever the seat's cash."""
    if view.rules.buys_singly and move.fuel.total > 1:
        raise IllegalMove("one_token")
    markets = view.at_each_market()
    if len(markets) > 1 and move.fuel.counts():
        markets = [at for at in markets if at.fuel_market.key == move.market]
    if not markets:
        raise IllegalMove("choose_market")
    fuel_price(markets[0].fuel_prices, move.fuel)  # first, so that the amounts below are small
    check_storage(view.cards, view.me.plants, view.me.fuel + move.fuel)
    return _purchase(markets[0], move.fuel)


def priced_build(view: View, move: Build, *, reorder: bool) -> PowerGridChoice:
    rules, network, cities = view.rules, view.network, list(move.cities)
    if reorder and len(set(cities)) == len(cities):  # a city that is named twice is refused below
        cities = cheapest_order(rules, network, cities, move.special)
    houses = price_houses(rules, network, cities, move.special)
    return _choice(Build.of(move.seat, houses), sum(house.price for house in houses))


def _choice(move: Move, price: int = 0, **outcome: int) -> PowerGridChoice:
    choice: dict[str, Any] = {"move": power_grid.dump(move), "price": price, **outcome}
    return cast(PowerGridChoice, choice)


def _scraps(view: View, choices: ScrapChoices) -> Iterator[PowerGridChoice]:
    me = view.me
    for plant, drops in choices.drops.items():
        for drop in drops:
            capacity = storage.fuelled_capacity(view.cards, without(me.plants, plant), me.fuel - drop)
            yield _choice(Scrap(me.seat, plant, drop), capacity=capacity)


def _purchases(view: View) -> list[PowerGridChoice]:
    """Each amount of one kind, and the cheapest mix that runs each set of the plants."""
    me, choices = view.me, choices_for(view)
    assert isinstance(choices, BuyChoices)
    baskets: list[Fuel | None] = [
        Fuel(**{kind: count + 1}) for kind, prices in choices.prices.items() for count in range(len(prices))
    ]
    if not view.rules.buys_singly:
        sets = storage.selections(view.cards.generating(me.plants))
        baskets += [fuel_to_run(view, me.plants, me.fuel, running) for running in sets]
    purchases = [_purchase(view, fuel) for fuel in dict.fromkeys(baskets) if fuel is not None and fuel.total]
    return [purchase for purchase in purchases if purchase["price"] <= view.money]


def _purchase(view: View, fuel: Fuel) -> PowerGridChoice:
    plants, held = view.cards.generating(view.me.plants), view.me.fuel + fuel
    return _choice(
        view.buying(fuel),
        fuel_price(view.fuel_prices, fuel),
        capacity=storage.fuelled_capacity(view.cards, plants, held),
        missing=storage.shortfall(view.cards, plants, held),
    )


def _builds(view: View, choices: BuildChoices) -> Iterator[PowerGridChoice]:
    """Nothing, each single house, and then two, three and more, always in the cheapest city that is left."""
    seat = view.me.seat
    yield _choice(Build(seat, ()))
    for house in choices.houses + choices.specials:
        if house.price <= view.money:
            yield _choice(Build.of(seat, [house]), house.price)
    planned: tuple[House, ...] = ()
    while houses := build_choices(view, planned).houses:
        planned += (houses[0],)
        if (price := sum(house.price for house in planned)) > view.money:
            return
        if len(planned) > 1:
            yield _choice(Build.of(seat, planned), price)


def _runs(view: View, choices: PowerChoices) -> Iterator[PowerGridChoice]:
    me = view.me
    for sell in (True, False) if view.rules.has_sale(me.plants) else (True,):
        for run in choices.runs:
            powered = min(run.capacity, len(me.cities))
            move = Power(me.seat, run.plants, run.fuel, sell)
            yield _choice(move, powered=powered, income=view.earnings(powered))
