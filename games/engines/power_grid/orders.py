"""Standing orders: moves that a player decides on in advance."""

from contextlib import suppress
from typing import assert_never

from msgspec.structs import replace

from games.engines.orders import StandingOrders
from games.engines.power_grid import following
from games.engines.power_grid.advice import best_run, plants_that_pay
from games.engines.power_grid.choices import (
    BidChoices,
    BuildChoices,
    BuyChoices,
    OfferChoices,
    PickChoices,
    PowerChoices,
    ScrapChoices,
)
from games.engines.power_grid.foresight import next_round_of, planned_round
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.moves import Build, Buy, Move, Pass, Pick, Power
from games.engines.power_grid.plan import (
    BuildPlan,
    FuelPlan,
    Line,
    Maximum,
    NoPlant,
    Orders,
    PlantPlan,
    RunPlan,
    ScrapPlan,
)
from games.engines.power_grid.state import Phase
from games.engines.power_grid.view import View
from games.engines.protocol import IllegalMove, Json


class PowerGridOrders(StandingOrders[View, Move]):
    def live(self, view: View, orders: Json) -> Json:
        if view.phase == "over":
            return {}
        if view.phase == "picking":  # a take-back leads here, and plans were made for other regions
            return {kind: order for kind, order in orders.items() if kind == "best_run"}
        orders = _with_builds_in_turn(view, orders)
        given, auction, sale = Orders.load(orders), view.auction, view.scrapping
        bidding = (view.round, auction.plant) if auction and view.seat in auction.bidders else None
        won = (view.round, sale.plant) if sale and sale.seat == view.seat else None

        def is_ahead(number: int, phase: Phase) -> bool:
            return number in (
                next_round_of(view, phase),
                max(next_round_of(view, phase), planned_round(view)),
            )

        def is_unspent(line: PlantPlan) -> bool:
            """A list is for one plant, even where its owner may go on to buy another."""
            bought = view.bought(view.me.seat, line.round)
            return is_ahead(line.round, "auction") and len(bought) == line.bought

        def is_run_ahead(number: int) -> bool:
            return is_ahead(number, "power") or _waits_for_build(view, number)

        holds = {
            "maximum": given.maximum and (given.maximum.round, given.maximum.plant) == bidding,
            "scrap": given.scrap and (given.scrap.round, given.scrap.bought) in (bidding, won),
            "plant": given.plant and (is_unspent(given.plant) or won),
            "no_plant": given.no_plant and given.no_plant.round == next_round_of(view, "auction") > 1,
            "fuel": given.fuel and is_ahead(given.fuel.round, "fuel"),
            "build": given.build and is_ahead(given.build.round, "building"),
            "next_build": given.next_build and _waits_for_build(view, given.next_build.round),
            "run": given.run and given.run.round == next_round_of(view, "power"),
            "best_run_in": any(map(is_run_ahead, given.best_run_in)),
            "hold_back_in": any(map(is_run_ahead, given.hold_back_in)),
            "best_run": given.best_run,
        }
        return {kind: order for kind, order in orders.items() if holds[kind]}

    def overruled(self, given: Json) -> list[str]:
        orders = Orders.load(given)
        contradicts = {
            "maximum": orders.no_plant,
            "no_plant": orders.plant or (orders.maximum and orders.maximum.limit),
        }
        return [kind for kind, order in contradicts.items() if order and kind not in given]

    def answer(self, view: View, orders: Json) -> Move | None:
        given, seat = Orders.load(orders), view.me.seat
        kind = _answering(view, given)
        match kind and getattr(given, kind):
            case None:
                return None
            case Maximum(limit=limit):
                return following.bid_up_to(view, limit)
            case ScrapPlan(plant=plant):
                return following.scrap(view, plant)
            case PlantPlan() as plan:
                return following.plant_move(view, plan)
            case NoPlant():
                return Pass(seat)
            case FuelPlan() as plan:
                return following.fuel_move(view, plan)
            case BuildPlan() as plan:
                return following.build_move(view, plan)
            case RunPlan(plants=plants, fuel=fuel):
                return Power(seat, plants, fuel, following.sells(view, given))
            case _:
                run = best_run(view)
                return Power(seat, run.plants, run.fuel, following.sells(view, given))

    def called_off(self, view: View, orders: Json) -> Json:
        given = Orders.load(orders)
        kind = _answering(view, given)
        if kind and isinstance(getattr(given, kind), Line):
            return orders | {kind: orders[kind] | {"on": False}}
        return {other: order for other, order in orders.items() if other != kind}

    def at_timeout(self, view: View, orders: Json, move: Move) -> Move:
        if isinstance(move, Power) and not following.sells(view, Orders.load(orders)):
            return replace(move, sell=False)
        return move

    def after_timeout(self, view: View) -> Json:
        if view.phase != "fuel" or not view.basket.fuel.total or view.has_finished("fuel", view.me.seat):
            return {}
        cap = view.basket.price + view.money
        return Orders(fuel=FuelPlan(view.round, NO_FUEL, cap, plants_that_pay(view), asks="never")).dump()

    def only_move(self, view: View, *, reveal_cash: bool) -> Move | None:
        seat = view.me.seat
        match view.choices:
            case PickChoices(regions, outcomes):
                return Pick(seat, regions[0]) if len(outcomes) == 1 else None
            case OfferChoices(plants, may_pass):
                return Pass(seat) if may_pass and not plants and _may_tell(view, reveal_cash) else None
            case BidChoices(bids):
                return Pass(seat) if _is_barred(view) or (not bids and _may_tell(view, reveal_cash)) else None
            case BuyChoices():
                markets = [at.choices for at in view.at_each_market() if isinstance(at.choices, BuyChoices)]
                cheapest = [each[0] for market in markets for each in market.prices.values() if each]
                return Buy(seat, NO_FUEL) if _none_of(view, cheapest, reveal_cash) else None
            case BuildChoices(houses, specials):
                costs = [house.price for house in houses + specials]
                return Build(seat, ()) if _none_of(view, costs, reveal_cash) else None
            case PowerChoices(runs):
                is_forced = len(runs) == 1 and not view.rules.has_sale(view.me.plants)
                return Power(seat, runs[0].plants, runs[0].fuel) if is_forced else None
            case ScrapChoices() | None:
                return None
            case unknown:
                assert_never(unknown)

    def bidders(self, view: View) -> tuple[int, ...]:
        return view.auction.bidders if view.auction else ()

    def has_answered(self, view: View, orders: Json, *, reveal_cash: bool) -> bool:
        assert view.auction
        with suppress(IllegalMove):
            if self.answer(view, orders):
                return True
        return _is_barred(view) or _none_of(view, [view.auction.bid + 1], reveal_cash)

    def withdrawal(self, view: View) -> Json:
        assert view.auction
        return Orders(maximum=Maximum(view.round, view.auction.plant, 0)).dump()


def _waits_for_build(view: View, number: int) -> bool:
    """Whether this round was planned after a build that has been taken back."""
    return view.task == "build" and view.seat in view.to_move and number == view.round + 1


def _with_builds_in_turn(view: View, orders: Json) -> Json:
    """Next round's cities make way for the draft of this round's, and come back once that is built."""
    if (line := orders.get("build")) and _waits_for_build(view, line["round"]):
        return orders | {"next_build": line}
    if (line := orders.get("next_build")) and line["round"] == planned_round(view):
        return orders | {"build": line}
    return orders


def _answering(view: View, given: Orders) -> str | None:
    """The kind of order that is for the present turn."""
    task = view.task

    def is_on(line: PlantPlan | FuelPlan | BuildPlan | None) -> bool:
        return bool(line and line.on and line.round == view.round)

    plant_is_on = given.plant and is_on(given.plant) and given.plant.given_on != following.turn_mark(view)
    answers = {
        "maximum": task == "bid" and given.maximum,
        "scrap": task == "scrap" and given.scrap,
        "plant": task in ("offer", "bid", "scrap") and plant_is_on,
        "no_plant": task in ("offer", "bid") and given.no_plant,
        "fuel": task == "buy" and is_on(given.fuel),
        "build": task == "build" and is_on(given.build),
        "run": task == "power" and given.run,
        "best_run_in": task == "power" and view.round in given.best_run_in,
        "best_run": task == "power" and given.best_run,
    }
    return next((kind for kind, does in answers.items() if does), None)


def _is_barred(view: View) -> bool:
    return view.auction is not None and view.auction.plant in view.barred


def _may_tell(view: View, reveal_cash: bool) -> bool:
    return reveal_cash or view.options.open_money


def _none_of(view: View, prices: list[int], reveal_cash: bool) -> bool:
    """Nothing is on offer, or nothing that the seat can pay for and may be seen not to."""
    return not prices or (min(prices) > view.money and _may_tell(view, reveal_cash))
