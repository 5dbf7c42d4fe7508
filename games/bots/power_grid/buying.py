"""Buying fuel, and burning it."""

from games.bots.power_grid.building import LIKELY_CHANCE, Builder
from games.bots.power_grid.fuel_market import (
    demand,
    price_after,
    scarce_price,
    share_of,
    tariff_now,
    tokens_to_run,
)
from games.bots.power_grid.race import chance_to_win, rounds_after, runner, stage_of
from games.bots.power_grid.rationing import next_purchase
from games.bots.power_grid.routes import ladder_of
from games.bots.power_grid.sales import pays_to_wait
from games.bots.power_grid.weights import Weights, by_stage
from games.engines.hint import Hint
from games.engines.power_grid import Fuel, Power, View
from games.engines.power_grid.advice import fuel_to_run, fuel_worth
from games.engines.power_grid.choices import PowerChoices
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.storage import Plants, Run, fuelled_capacity, selections, storage

LEAST_CORNERING_GAIN = 0.05  # the least gain in the chance of winning


def buy(view: View, weights: Weights) -> Hint:
    ladder = ladder_of(view, view.me)
    offers = [_buy_at(Builder(at, weights, ladder)) for at in view.at_each_market()]
    return max(offers, key=lambda offer: offer[0])[1]


def _buy_at(builder: Builder) -> tuple[float, Hint]:
    """The best purchase at one market, after its value."""
    view, weights, me = builder.view, builder.weights, builder.view.me
    value, basket, running, houses = _for_this_round(builder)
    powered = min(fuelled_capacity(view.cards, me.plants, me.fuel + basket), len(me.cities) + houses)
    spare = view.money - builder.ladder.cost(houses)
    if builder.ends_game(houses) or builder.last_round > LIKELY_CHANCE:
        # Rivals cannot be shut out if they have another market, or buy between our tokens.
        corners = weights.looks_ahead and len(view.fuel_markets) == 1 and not view.rules.buys_singly
        extra = _corner(builder, basket, houses) if corners else NO_FUEL
        code = "corner_fuel" if extra.total else "fuel_for_the_end"
    else:
        # On rations, a plant that is needed may take two rounds to fill.
        gathers = view.rules.buys_singly and powered < len(me.cities) + houses
        extra, saving = _stock(view, weights, me.plants if gathers else running, basket, spare)
        value += saving
        code = "stock_up" if extra.total else "fuel_to_run"
        left = view.money - fuel_price(view.fuel_prices, basket + extra)
        powered = min(powered, len(me.cities) + builder.ladder.affordable(left))
    if not (basket + extra).total:
        enough = 0 < powered == min(me.capacity, len(me.cities) + houses)
        code = "enough_fuel" if enough else "fuel_does_not_pay"
    if view.rules.buys_singly and (basket + extra).total > 1:
        move = next_purchase(view, basket if basket.total else extra)
        return value, Hint(move, "one_token", {"extra": (basket + extra).counts()})
    return value, Hint(view.buying(basket + extra), code, {"powered": powered, "extra": extra.counts()})


def _for_this_round(builder: Builder) -> tuple[float, Fuel, Plants, int]:
    """The purchase that does best together with the houses it leaves money for, after its value."""
    view, me = builder.view, builder.view.me
    choices = []
    for basket, running in baskets(view).items():
        if (price := fuel_price(view.fuel_prices, basket)) <= view.money:
            value, houses = builder.best(
                fuelled_capacity(view.cards, me.plants, me.fuel + basket), view.money - price
            )
            choices.append((value - price * (1 - builder.last_round), basket, running, houses))
    return max(choices, key=lambda choice: choice[0])


def baskets(view: View) -> dict[Fuel, Plants]:
    """The cheapest purchase for each choice of plants to run."""
    me, tariff, room = view.me, tariff_now(view, view.me), storage(view.cards, view.me.plants)
    on_sale = Fuel(*(len(view.fuel_prices[kind]) for kind in KINDS))
    found = {}
    for running in selections(view.cards.generating(me.plants)):
        burnt = Fuel(*tokens_to_run(view.cards, tariff, running))
        basket: Fuel | None = burnt - burnt.up_to(me.fuel)
        if basket and not room.fits(me.fuel + basket):  # other fuel is in the way
            basket = fuel_to_run(view, me.plants, me.fuel, running)
        if basket and on_sale.covers(basket):
            found[basket] = running
    return found


def _corner(builder: Builder, basket: Fuel, houses: int) -> Fuel:
    """Tokens that we will never burn, if rivals who buy after us then power too few cities to win."""
    view, me = builder.view, builder.view.me
    powered = min(fuelled_capacity(view.cards, me.plants, me.fuel + basket), len(me.cities) + houses)
    cash, room = view.money - builder.ladder.cost(houses), storage(view.cards, me.plants)

    def chance(extra: Fuel) -> float:
        left = cash - fuel_price(view.fuel_prices, basket + extra)
        rivals = [runner(view, rival.player, tuple(basket + extra)) for rival in builder.rivals]
        return chance_to_win(rivals, powered, left) - LEAST_CORNERING_GAIN * bool(extra.total)

    extras = [NO_FUEL]
    for kind in KINDS:
        most = min(room.most(kind, me.fuel + basket), len(view.fuel_prices[kind]) - basket[kind])
        extras += [Fuel(**{kind: count}) for count in range(1, most + 1)]
    return max(
        (extra for extra in extras if fuel_price(view.fuel_prices, basket + extra) <= cash), key=chance
    )


def _stock(view: View, weights: Weights, running: Plants, basket: Fuel, spare: int) -> tuple[Fuel, int]:
    """Next round's tokens, as far as they are cheaper now, and the saving. No house needs `spare`."""
    me, bought, saved = view.me, basket, 0
    room, useful = storage(view.cards, me.plants), storage(view.cards, running)
    drift = _sold_before_next_turn(view)
    margin = by_stage(weights.stock_early, weights.stock_late, stage_of(view))
    while True:
        savings = {}
        for kind, sold in zip(KINDS, drift, strict=True):
            more = bought + Fuel(**{kind: 1})
            if more[kind] > len(view.fuel_prices[kind]) or not room.fits(me.fuel + more):
                continue
            if useful.overflow(me.fuel + more) > useful.overflow(me.fuel + bought):
                continue
            later = price_after(view, kind, more[kind] + sold, scarce_price(view.fuel_market, kind, weights))
            saving = later - view.fuel_prices[kind][bought[kind]]
            cash = view.money if saving >= weights.urgent else spare
            if saving >= margin and fuel_price(view.fuel_prices, more) <= cash:
                savings[more] = saving
        if not savings:
            return bought - basket, saved
        bought = max(savings, key=savings.__getitem__)
        saved += savings[bought]


def _sold_before_next_turn(view: View) -> list[int]:
    """By kind, less the resupply. Half the rivals are taken to buy first in the next round."""
    this_round = demand(view, (view.players[seat] for seat in view.waiting[1:]), less_stock=True)
    next_round = demand(view, (player for player in view.players if player is not view.me))
    shares = [share_of(view, view.fuel_market, kind) for kind in KINDS]
    return [
        min(round(now * share), on_sale) + round(later * share) // 2 - back
        for now, later, share, back, on_sale in zip(
            this_round, next_round, shares, view.resupply[view.step - 1], view.fuel, strict=True
        )
    ]


def power(view: View, weights: Weights, choices: PowerChoices) -> Hint:
    def powered(run: Run) -> int:
        return min(run.capacity, len(view.me.cities))

    def profit(run: Run) -> tuple[float, int, int]:
        burnt = weights.fuel_kept * fuel_worth(view.fuel_prices, run.fuel)
        return view.earnings(powered(run)) - burnt, -run.fuel.total, len(run.plants)

    run = max(choices.runs, key=profit)
    most = max(map(powered, choices.runs))
    code = "nothing_to_power" if not most else "most_income" if powered(run) == most else "keep_fuel"
    values = {"powered": powered(run), "income": view.earnings(powered(run))}
    if view.rules.has_sale(view.me.plants) and pays_to_wait(view, round(rounds_after(view, weights))):
        return Hint(Power(view.me.seat, run.plants, run.fuel, sell=False), "hold_back", values)
    return Hint(Power(view.me.seat, run.plants, run.fuel), code, values)
