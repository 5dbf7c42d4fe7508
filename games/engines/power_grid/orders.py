"""Standing orders: moves that a player decides on in advance."""

from typing import assert_never

import msgspec

from games.engines.orders import StandingOrders
from games.engines.power_grid.advice import best_run
from games.engines.power_grid.choices import (
    BidChoices,
    BuildChoices,
    BuyChoices,
    OfferChoices,
    PowerChoices,
    ScrapChoices,
)
from games.engines.power_grid.fuel import NO_FUEL, Fuel
from games.engines.power_grid.moves import SPECIAL_KEY, Bid, Build, Buy, Move, Pass, Power
from games.engines.power_grid.plants import Number
from games.engines.power_grid.prices import cheapest_order, fuel_price, price_houses
from games.engines.power_grid.state import Phase
from games.engines.power_grid.view import View
from games.engines.protocol import IllegalMove, Json


class Maximum(msgspec.Struct, frozen=True):
    round: int
    plant: Number
    limit: int  # 0 leaves the auction


class NoPlant(msgspec.Struct, frozen=True):
    round: int


class FuelPlan(msgspec.Struct, frozen=True):
    round: int
    fuel: Fuel
    cap: int


class BuildPlan(msgspec.Struct, frozen=True):
    round: int
    cities: tuple[str, ...]
    cap: int
    special: str | None = msgspec.field(default=None, name=SPECIAL_KEY)


class RunPlan(msgspec.Struct, frozen=True):
    round: int
    plants: tuple[Number, ...]
    fuel: Fuel


class Orders(msgspec.Struct, frozen=True, omit_defaults=True):
    maximum: Maximum | None = None
    no_plant: NoPlant | None = None
    fuel: FuelPlan | None = None
    build: BuildPlan | None = None
    run: RunPlan | None = None
    best_run: bool = False  # in every round that has no `run`

    @classmethod
    def load(cls, stored: Json) -> "Orders":
        return msgspec.convert(stored, cls)

    def dump(self) -> Json:
        stored: Json = msgspec.json.decode(msgspec.json.encode(self))
        return stored


def next_round_of(view: View, phase: Phase) -> int:
    """The round in which the seat next acts in this phase."""
    return view.round + view.has_finished(phase, view.me.seat)


class PowerGridOrders(StandingOrders[View, Move]):
    def live(self, view: View, orders: Json) -> Json:
        given, auction = Orders.load(orders), view.auction
        bidding = (view.round, auction.plant) if auction and view.seat in auction.bidders else None
        holds = {
            "maximum": given.maximum and (given.maximum.round, given.maximum.plant) == bidding,
            "no_plant": given.no_plant and given.no_plant.round == next_round_of(view, "auction") > 1,
            "fuel": given.fuel and given.fuel.round == next_round_of(view, "fuel"),
            "build": given.build and given.build.round == next_round_of(view, "building"),
            "run": given.run and given.run.round == next_round_of(view, "power"),
            "best_run": given.best_run,
        }
        return {kind: order for kind, order in orders.items() if holds[kind] and view.phase != "over"}

    def overruled(self, given: Json) -> list[str]:
        orders = Orders.load(given)
        contradicts = {
            "maximum": orders.no_plant,
            "no_plant": orders.maximum and orders.maximum.limit,
            "run": orders.best_run,
        }
        return [kind for kind, order in contradicts.items() if order and kind not in given]

    def answer(self, view: View, orders: Json) -> Move | None:
        given, seat = Orders.load(orders), view.me.seat
        if view.auction and given.maximum:
            bid = view.auction.bid + 1
            return Bid(seat, bid) if bid <= min(given.maximum.limit, view.money) else Pass(seat)
        if view.task in ("offer", "bid") and given.no_plant:
            return Pass(seat)
        if view.task == "buy" and given.fuel:
            _check_cap(fuel_price(view.fuel_prices, given.fuel.fuel), given.fuel.cap)
            return Buy(seat, given.fuel.fuel)
        if view.task == "build" and (plan := given.build):
            cities = cheapest_order(view.rules, view.network, plan.cities, plan.special)
            houses = price_houses(view.rules, view.network, cities, plan.special)
            _check_cap(sum(house.price for house in houses), plan.cap)
            return Build(seat, tuple(cities), plan.special)
        if view.task == "power" and (given.run or given.best_run):
            run = given.run or best_run(view)
            return Power(seat, run.plants, run.fuel)
        return None

    def only_move(self, view: View, *, reveal_cash: bool) -> Move | None:
        seat = view.me.seat
        match view.choices:
            case OfferChoices(plants, may_pass):
                return Pass(seat) if may_pass and not plants and _may_tell(view, reveal_cash) else None
            case BidChoices(bids):
                return Pass(seat) if not bids and _may_tell(view, reveal_cash) else None
            case BuyChoices(prices):
                cheapest = [each[0] for each in prices.values() if each]
                return Buy(seat, NO_FUEL) if _none_of(view, cheapest, reveal_cash) else None
            case BuildChoices(houses, specials):
                costs = [house.price for house in houses + specials]
                return Build(seat, ()) if _none_of(view, costs, reveal_cash) else None
            case PowerChoices(runs):
                return Power(seat, runs[0].plants, runs[0].fuel) if len(runs) == 1 else None
            case ScrapChoices() | None:
                return None
            case unknown:
                assert_never(unknown)

    def bidders(self, view: View) -> tuple[int, ...]:
        return view.auction.bidders if view.auction else ()

    def has_answered(self, view: View, orders: Json, *, reveal_cash: bool) -> bool:
        assert view.auction
        return (
            "maximum" in orders or "no_plant" in orders or _none_of(view, [view.auction.bid + 1], reveal_cash)
        )

    def withdrawal(self, view: View) -> Json:
        assert view.auction
        return Orders(maximum=Maximum(view.round, view.auction.plant, 0)).dump()


def _check_cap(price: int, cap: int) -> None:
    if price > cap:
        raise IllegalMove("over_cap", price=price, cap=cap)


def _may_tell(view: View, reveal_cash: bool) -> bool:
    return reveal_cash or view.options.open_money


def _none_of(view: View, prices: list[int], reveal_cash: bool) -> bool:
    """Nothing is on offer, or nothing that the seat can pay for and may be seen not to."""
    return not prices or (min(prices) > view.money and _may_tell(view, reveal_cash))
