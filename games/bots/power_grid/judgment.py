"""The levels that reckon: one way of thinking, with two sets of weights."""

from random import Random

from games.bots.power_grid import auction, building, buying
from games.bots.power_grid.weights import SOUND, TUNED, Weights
from games.engines.hint import Hint
from games.engines.power_grid import Move, View
from games.engines.power_grid.choices import OfferChoices, PowerChoices, ScrapChoices


def judge(view: View, weights: Weights) -> Hint:
    # These three do their own pricing, and `view.choices` would repeat it.
    match view.task:
        case "bid":
            return auction.bid(view, weights)
        case "buy":
            return buying.buy(view, weights)
        case "build":
            return building.build(view, weights)
    match view.choices:
        case OfferChoices() as choices:
            return auction.offer(view, weights, choices)
        case ScrapChoices() as choices:
            return auction.scrap(view, weights, choices)
        case PowerChoices() as choices:
            return buying.power(view, weights, choices)
    raise ValueError("This seat is not to move.")


def normal(view: View, chance: Random) -> Move:
    move: Move = judge(view, SOUND).move
    return move


def hint(view: View, chance: Random) -> Hint:
    """The move that `hard` makes, with its reason."""
    return judge(view, TUNED)


def hard(view: View, chance: Random) -> Move:
    move: Move = hint(view, chance).move
    return move
