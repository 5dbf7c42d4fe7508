"""Buying a list of fuel where it is sold one token a turn, with rivals buying in between."""

from typing import NamedTuple

from games.engines.power_grid import storage
from games.engines.power_grid.fuel import NO_FUEL, Fuel
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.view import PlayerView, View


class Estimate(NamedTuple):
    """What some tokens will cost. Where they are bought at once, the three prices are the same."""

    least: int  # at today's prices
    likely: int  # if rivals buy what their plants need to run
    most: int  # if they fill their plants
    at_risk: tuple[str, ...] = ()  # the kinds that may well be gone before the list is bought


def estimate(view: View, fuel: Fuel) -> Estimate:
    least = fuel_price(view.fuel_prices, fuel)
    if not view.rules.buys_singly:
        return Estimate(least, least, least)
    likely, most, at_risk, usual_turn = 0, 0, [], 0
    for kind in _scarcest_first(view, fuel):
        prices, count = view.fuel_prices[kind], fuel[kind]
        rivals = [
            (_is_ahead(view, each), _need(view, each, kind), _room(view, each, kind))
            for each in _rivals(view)
        ]
        for own in range(count):
            # By the buyer's turn for this token, each rival has had as many turns, or one more.
            last_turn = fuel.total - count + own
            usual = own + sum(min(usual_turn + ahead, need) for ahead, need, _ in rivals)
            worst = own + sum(min(last_turn + ahead, room) for ahead, _, room in rivals)
            likely += prices[min(usual, len(prices) - 1)]
            most += prices[min(worst, len(prices) - 1)]
            usual_turn += 1
        if usual >= len(prices):
            at_risk.append(kind)
    return Estimate(least, min(likely, most), most, tuple(at_risk))


def next_token(view: View, fuel: Fuel, money: int) -> Fuel:
    """The scarcest of these tokens that is for sale at no more than this money, if there is one."""
    prices = view.fuel_prices
    kinds = [kind for kind in _scarcest_first(view, fuel) if prices[kind] and prices[kind][0] <= money]
    return Fuel(**{kinds[0]: 1}) if kinds else NO_FUEL


def _scarcest_first(view: View, fuel: Fuel) -> list[str]:
    rivals = _rivals(view)

    def plenty(kind: str) -> tuple[bool, int]:
        spare = len(view.fuel_prices[kind]) - fuel[kind] - sum(_need(view, each, kind) for each in rivals)
        return not any(_room(view, each, kind) for each in rivals), spare

    return sorted(fuel.counts(), key=plenty)


def _rivals(view: View) -> list[PlayerView]:
    return [
        each for each in view.players if each.seat != view.seat and not view.has_finished("fuel", each.seat)
    ]


def _is_ahead(view: View, rival: PlayerView) -> bool:
    """Until the phase begins, the order may still change."""
    waiting = view.waiting
    return (
        view.phase != "fuel" or view.seat not in waiting or rival.seat in waiting[: waiting.index(view.seat)]
    )


def _need(view: View, rival: PlayerView, kind: str) -> int:
    """How many tokens of this kind would bring the rival nearer to running every plant."""
    plenty = Fuel(**{kind: sum(storage.load(view.cards, rival.plants))})
    now, then = (
        storage.shortfall(view.cards, rival.plants, held) for held in (rival.fuel, rival.fuel + plenty)
    )
    return now - then


def _room(view: View, rival: PlayerView, kind: str) -> int:
    if not view.has_finished("auction", rival.seat):
        return len(view.fuel_prices[kind])  # they may yet buy any plant
    return storage.storage(view.cards, rival.plants).most(kind, rival.fuel)
