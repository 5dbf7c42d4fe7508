"""The few moves that are worth playing out, each with the reason to give if it turns out best."""

from collections.abc import Iterator
from typing import NamedTuple

from games.bots.power_grid import auction, buying, sites
from games.bots.power_grid.fuel_market import demand
from games.bots.power_grid.judgment import judge
from games.bots.power_grid.plant_values import outlook_of
from games.bots.power_grid.routes import ladder_of
from games.bots.power_grid.weights import TUNED
from games.engines.hint import Hint
from games.engines.power_grid import Bid, Build, Fuel, Move, Pass, Scrap, View
from games.engines.power_grid.advice import cheapest_drop
from games.engines.power_grid.choices import BidChoices, BuyChoices, OfferChoices, ScrapChoices, without
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.storage import fuelled_capacity, load, storage

PLANTS_TRIED = 4
PLANTS_FOUGHT_FOR = 2
BASKETS_TRIED = 3
PLACINGS_TRIED = 3


class Candidate(NamedTuple):
    hint: Hint
    limit: int | None = None  # up to which the seat goes on bidding; without one, as `hard` would
    then: tuple[Move, ...] = ()  # its later moves of the round, where they are legal; or else those of `hard`

    @property
    def move(self) -> Move:
        move: Move = self.hint.move
        return move


def candidates(view: View) -> list[Candidate]:
    """The first is the move of `hard`."""
    usual = judge(view, TUNED)
    found: dict[tuple[Move, int | None], Candidate] = {(usual.move, None): Candidate(usual)}
    for each in _others(view, usual):
        found.setdefault((each.move, each.limit), each)
    return list(found.values())


def _others(view: View, usual: Hint) -> Iterator[Candidate]:
    if isinstance(usual.move, Build):
        yield from map(Candidate, _builds(view, usual.move))
        return
    match view.choices:
        case OfferChoices() as choices:
            yield from _offers(view, choices)
        case BidChoices(bids=bids) if bids:
            yield from _bids(view, bids[0], usual)
        case ScrapChoices(drops=drops):
            for plant in drops:
                drop = cheapest_drop(view, without(view.me.plants, plant), view.me.fuel)
                yield Candidate(Hint(Scrap(view.me.seat, plant, drop), "least_useful"))
        case BuyChoices() if not view.rules.buys_singly:
            yield from map(Candidate, _purchases(view, usual))


def _offers(view: View, choices: OfferChoices) -> Iterator[Candidate]:
    seat, buyer = view.me.seat, auction.Buyer(view, TUNED, outlook_of(view, TUNED))
    gains = buyer.gains(list(choices.plants))
    for rank, plant in enumerate(sorted(gains, key=lambda plant: -gains[plant])[:PLANTS_TRIED]):
        hint = buyer.offering(plant)
        # `hard`'s reasons would be untrue of a plant that it sees no gain in.
        is_doubtful, values = gains[plant] <= 0 and bool(view.me.plants), {"plant": plant}
        wanted = Hint(hint.move, "fight_for_it", values) if is_doubtful else hint
        yield Candidate(
            Hint(hint.move, "bid_up", values) if is_doubtful and not choices.last_buyer else wanted
        )
        if rank < PLANTS_FOUGHT_FOR and not choices.last_buyer:
            yield Candidate(wanted, view.money)
    if choices.may_pass:
        yield Candidate(Hint(Pass(seat), "no_plant_worth_it"))


def _bids(view: View, price: int, usual: Hint) -> Iterator[Candidate]:
    assert view.auction
    seat, values = view.me.seat, {"plant": view.auction.plant, "bid": price}
    yield Candidate(Hint(Pass(seat), "not_worth_more", values))
    yield Candidate(Hint(Bid(seat, price), "fight_for_it", values), view.money)
    if isinstance(usual.move, Pass):
        yield Candidate(Hint(Bid(seat, price), "bid_up", values), price)


def _purchases(view: View, usual: Hint) -> Iterator[Hint]:
    me, ladder = view.me, ladder_of(view, view.me)

    def capacity(basket: Fuel) -> int:
        return fuelled_capacity(view.cards, me.plants, me.fuel + basket)

    for at in view.at_each_market():
        prices = {basket: fuel_price(at.fuel_prices, basket) for basket in buying.baskets(at)}
        cheapest = {
            capacity(basket): basket
            for basket in sorted(prices, key=lambda basket: -prices[basket])
            if prices[basket] <= view.money
        }
        needed = {
            most: min(most, len(me.cities) + ladder.affordable(view.money - prices[basket]))
            for most, basket in cheapest.items()
        }
        best = sorted(cheapest, key=lambda most: (-needed[most], most))[:BASKETS_TRIED]
        for most in best:
            code = "fuel_to_run" if cheapest[most].total else "enough_fuel" if most else "fuel_does_not_pay"
            yield Hint(at.buying(cheapest[most]), code, {"powered": needed[most]})
        if usual.move.fuel.total and usual.move.market == at.fuel_market.key:
            yield from _hoards(at, usual.move.fuel, Fuel(**usual.values["extra"]))
        elif best:
            yield from _hoards(at, cheapest[best[0]], Fuel())


def _hoards(view: View, basket: Fuel, spare: Fuel) -> Iterator[Hint]:
    """This basket with another run's tokens of a kind, or with all that fit if rivals may then go short."""
    me, room = view.me, storage(view.cards, view.me.plants)
    burnt = load(view.cards, me.plants)
    wanted = demand(view, (player for player in view.players if player is not me))
    for at, kind in enumerate(KINDS):
        left = view.fuel_prices[kind][basket[kind] :]
        cash = view.money - fuel_price(view.fuel_prices, basket)
        most = min(
            room.most(kind, me.fuel + basket),
            sum(sum(left[: count + 1]) <= cash for count in range(len(left))),
        )
        counts = {min(most, burnt[at] or burnt.hybrid): "stock_up"}
        if wanted[at] and len(left) - most < 2 * wanted[at]:
            counts[most] = "starve_rivals"
        for count, code in counts.items():
            if count:
                extra = Fuel(**{kind: count})
                yield Hint(view.buying(basket + extra), code, {"extra": (spare + extra).counts()})


def _builds(view: View, usual: Build) -> Iterator[Hint]:
    me, plans, count = view.me, sites.plans_for(view, TUNED), len(usual.cities)
    to_end = view.end_cities - len(me.cities)
    counts = {
        *range(count - 2, count + 3),
        len(plans) - 1,
        to_end - 1,
        to_end,
        me.fuelled_capacity - len(me.cities),
    }
    for each in sorted(counts.intersection(range(len(plans))), key=lambda each: abs(each - count)):
        cheapest = min(plans[each], key=sites.price_of)
        tried = [cheapest]
        if abs(each - count) <= 1 and view.largest_network < view.end_cities:
            tried.append(sites.best_placed(view, TUNED, plans[each]))
        if each == count:
            tried += sorted(plans[each], key=sites.price_of)[:PLACINGS_TRIED]
        values = {"powered": min(me.fuelled_capacity, len(me.cities) + each)}
        for plan in {frozenset(house.city for house in plan): plan for plan in tried[::-1]}.values():
            yield Hint(Build.of(me.seat, plan), _why_build(view, each, count), values)
    if not me.cities:
        for plan in sites.other_starts(view, TUNED, max(1, count)):
            yield Hint(Build.of(me.seat, plan), "good_start")


def _why_build(view: View, count: int, usual: int) -> str:
    cities = len(view.me.cities) + count
    if view.largest_network >= view.end_cities:
        return "last_houses" if count else "keep_tie_break"
    if cities >= view.end_cities:
        return "best_time_to_end"
    if count < usual:
        return "do_not_end" if cities + 1 == view.end_cities else "hold_houses"
    if count and not view.me.cities:
        return "good_start"
    if count == usual:
        return "better_placed"
    return "more_income" if view.me.fuelled_capacity > len(view.me.cities) else "build_ahead"
