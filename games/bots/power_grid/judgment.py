"""The levels that reckon: one way of thinking, with two sets of weights."""

from random import Random
from typing import assert_never

from games.bots.power_grid import auction, building, buying, picking
from games.bots.power_grid.weights import SOUND, TUNED, Weights
from games.engines.hint import Hint
from games.engines.power_grid import Move, View
from games.engines.power_grid.choices import OfferChoices, PickChoices, PowerChoices, ScrapChoices


def judge(view: View, weights: Weights) -> Hint:
    if view.task is None or view.seat not in view.to_move:
        raise ValueError("This seat is not to move.")
    match view.task:
        case "pick":
            assert isinstance(view.choices, PickChoices)
            return picking.pick(view, view.choices)
        case "offer":
            assert isinstance(view.choices, OfferChoices)
            return auction.offer(view, weights, view.choices)
        case "bid":
            return auction.bid(view, weights)
        case "scrap":
            assert isinstance(view.choices, ScrapChoices)
            return auction.scrap(view, weights, view.choices)
        case "buy":
            return buying.buy(view, weights)
        case "build":
            return building.build(view, weights)
        case "power":
            assert isinstance(view.choices, PowerChoices)
            return buying.power(view, weights, view.choices)
        case _:
            assert_never(view.task)


def normal(view: View, chance: Random) -> Move:
    move: Move = judge(view, SOUND).move
    return move


def hard(view: View, chance: Random) -> Move:
    move: Move = judge(view, TUNED).move
    return move
