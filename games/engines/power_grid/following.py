"""The move that each line of a plan makes. `IllegalMove` is the reason to ask its owner instead."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engines.power_grid import shopping, storage
from games.engines.power_grid.advice import (
    cheapest_drop,
    cheapest_houses,
    cuts_earnings,
    fuel_to_run,
    fuel_towards,
)
from games.engines.power_grid.choices import without
from games.engines.power_grid.foresight import END_CERTAIN, ending
from games.engines.power_grid.fuel import KINDS, Fuel
from games.engines.power_grid.moves import Bid, Build, Buy, Move, Offer, Pass, Scrap
from games.engines.power_grid.network import House
from games.engines.power_grid.plan import BuildPlan, FuelPlan, Line, Orders, PlantPlan
from games.engines.power_grid.plants import Number
from games.engines.power_grid.prices import cheapest_order, fuel_price, next_houses, price_houses, price_next
from games.engines.power_grid.view import View
from games.engines.protocol import IllegalMove

TAKEN = ("city_full", "slot_closed")


class FuelPurchase(NamedTuple):
    view: View  # at the market where it is made
    fuel: Fuel
    price: int


def turn_mark(view: View) -> tuple[int, ...]:
    """Tells one turn of an auction phase from all others."""
    bids = len(view.auction.bids) if view.auction else 0
    return view.round, len(view.waiting), len(view.sales), bids, bool(view.scrapping) * 1


def bid_up_to(view: View, limit: int) -> Move:
    assert view.auction
    bid = view.auction.bid + 1
    may_bid = bid <= min(limit, view.money) and view.auction.plant not in view.barred
    return Bid(view.me.seat, bid) if may_bid else Pass(view.me.seat)


def scrap(view: View, plant: Number) -> Scrap:
    me = view.me
    return Scrap(me.seat, plant, cheapest_drop(view, without(me.plants, plant), me.fuel))


def plant_move(view: View, plan: PlantPlan) -> Move | None:
    maxima = dict(plan.maxima)
    if view.scrapping:
        return _planned_scrap(view, plan, view.scrapping.plant)
    check_market(view, plan)
    if view.auction:
        limit = maxima.get(view.auction.plant, 0)
        has_gone_further = any(seat == view.seat and bid > limit for seat, bid in view.auction.bids)
        return None if has_gone_further else bid_up_to(view, limit)
    for plant, limit in plan.maxima:
        if (
            plant in view.for_sale
            and plant not in view.barred
            and view.for_sale[plant] <= min(limit, view.money)
        ):
            return Offer(view.me.seat, plant, view.for_sale[plant]) if plan.offers else None
    if any(maxima.values()) and not plan.offers:
        raise IllegalMove("plants_gone")
    return Pass(view.me.seat)


def _planned_scrap(view: View, plan: PlantPlan, won: Number) -> Move | None:
    wanted = [plant for plant, limit in plan.maxima if limit]
    if not plan.scrap or won not in dict(plan.maxima):
        return None
    move = scrap(view, plan.scrap)
    # The planner shows the loss of fuel for the first choice only.
    if move.drop and move.drop.total and [won] != wanted[:1]:
        raise IllegalMove("scrap_loses_fuel", plant=plan.scrap)
    return move


def fuel_move(view: View, plan: FuelPlan) -> Buy | None:
    check_facts(view, plan, view.me.plants)
    at, fuel, price = fuel_purchase(view, plan, view.me.plants, view.me.fuel)
    spent = view.basket.price
    if plan.asks != "never":
        check_cap(spent + price, plan.cap)  # prices only rise, so there is no use in starting
        if price > view.money:
            raise IllegalMove("too_dear", price=price, money=view.money)
    if view.rules.buys_singly:
        fuel = shopping.next_token(at, fuel, min(view.money, plan.cap - spent))
    return at.buying(fuel) if fuel.total or plan.asks != "when_bought" else None


def first_token(view: View, plan: FuelPlan) -> Buy:
    """The move with which a new shopping list starts."""
    move = fuel_move(view, plan)
    if not move or not move.fuel.total:
        raise IllegalMove("limit_buys_nothing")
    return move


def markets_for(view: View, market: str | None) -> list[View]:
    """The view at this market, or without one at each."""
    markets = view.at_each_market()
    return [at for at in markets if at.fuel_market.key == market] or markets


def fuel_purchase(view: View, plan: FuelPlan, plants: storage.Plants, held: Fuel) -> FuelPurchase:
    """What the line has yet to buy, at the cheapest of its markets that has it all."""
    purchases, refusals = [], []
    for at in markets_for(view, plan.market):
        try:
            fuel = planned_fuel(at, plan, plants, held)
            purchases.append(FuelPurchase(at, fuel, fuel_price(at.fuel_prices, fuel)))
        except IllegalMove as refusal:
            refusals.append(refusal)
    if not purchases:
        raise refusals[0] if len(refusals) == 1 or plan.plants else IllegalMove("no_market_has_it")
    return min(purchases, key=lambda purchase: purchase.price)


def planned_fuel(view: View, plan: FuelPlan, plants: storage.Plants, held: Fuel) -> Fuel:
    """What the line buys at today's prices, for these plants and the fuel on them."""
    if missing := [plant for plant in plan.plants if plant not in plants]:
        raise IllegalMove("not_your_plant", plant=missing[0])
    listed = plan.fuel - plan.fuel.up_to(view.basket.fuel)
    if plan.asks == "never":
        listed = listed.up_to(Fuel(*(len(view.fuel_prices[kind]) for kind in KINDS)))
        return listed + fuel_towards(view, plants, held + listed, plan.plants)
    if not plan.plants:
        return listed
    if (needed := fuel_to_run(view, plants, held + listed, plan.plants)) is None:
        raise IllegalMove("no_fuel_to_run")
    return listed + needed


def build_move(view: View, plan: BuildPlan) -> Move:
    check_facts(view, plan, view.me.plants)
    check_step(view, plan)
    rules, network = view.rules, view.network
    cities = cheapest_order(rules, network, plan.cities, plan.special)
    # Where a network starts is never left to the site.
    if plan.next_cheapest and view.me.cities:
        cities = cheapest_order(rules, network, with_next_cheapest(view, cities, plan.special), plan.special)
    houses = price_houses(rules, network, cities, plan.special)
    check_cap(sum(house.price for house in houses), plan.cap)
    check_earnings(view, plan, houses)
    return Build(view.me.seat, tuple(cities), plan.special)


def with_next_cheapest(view: View, cities: list[str], special: str | None) -> list[str]:
    """These cities, in the order of building, with others in place of those that are taken."""
    rules, network, taken = view.rules, view.network, []
    houses: list[House] = []
    for city in cities:
        try:
            houses.append(price_next(rules, rules.extend(network, *houses), city, special))
        except IllegalMove as error:
            if error.code not in TAKEN or city == special:
                raise
            taken.append(city)
    others = cheapest_houses(rules, rules.extend(network, *houses), len(taken))
    usual = [house for house in others if not house.special]
    return [house.city for house in houses + usual] + taken[len(usual) :]


def sells(view: View, orders: Orders) -> bool:
    return not (view.round in orders.hold_back_in and view.rules.has_sale(view.me.plants))


def check_earnings(view: View, plan: BuildPlan, houses: Sequence[House]) -> None:
    if plan.seen and not plan.seen.cuts_earnings and cuts_earnings(view, houses):
        raise IllegalMove("cuts_earnings")


def check_market(view: View, plan: PlantPlan) -> None:
    check_facts(view, plan)
    known = {*plan.seen.for_sale, *dict(plan.maxima)} if plan.seen else view.for_sale.keys()
    for plant, minimum in view.for_sale.items():
        if plant not in known and plant not in view.barred and minimum <= view.money:
            raise IllegalMove("new_plant", plant=plant)


def check_facts(view: View, line: Line, plants: storage.Plants | None = None) -> None:
    """Raise if something has changed that would make the line's owner think again."""
    if not (seen := line.seen):
        return
    planned_for = line.step if isinstance(line, BuildPlan) else None
    if view.coming_step > max(seen.step, planned_for or 0):
        raise IllegalMove("new_step", step=view.coming_step)
    if view.coming_step < seen.step:
        raise IllegalMove("step_not_begun", step=seen.step)
    if ending(view) > seen.ending:
        raise IllegalMove("last_round" if ending(view) == END_CERTAIN else "end_near")
    if plants is not None and plants != seen.plants:
        raise IllegalMove("other_plants")


def check_step(view: View, plan: BuildPlan) -> None:
    """Raise if the cities were priced under a later Step, and need it."""
    if plan.step and plan.step > view.coming_step:
        now, then = (
            next_houses(view.rules, view.network._replace(step=step), plan.cities)
            for step in (view.coming_step, plan.step)
        )
        if len(now) < len(then):
            raise IllegalMove("step_not_begun", step=plan.step)


def check_cap(price: int, cap: int) -> None:
    if price > cap:
        raise IllegalMove("over_cap", price=price, cap=cap)
