"""The two stronger bots. Both place dice exactly; they differ in how they value a plan."""

from collections.abc import Callable
from functools import partial
from random import Random

from games.bots.dunkelflaute.plans import Plan, plans
from games.bots.dunkelflaute.values import Race, greedy
from games.engines.dunkelflaute import Bid, Finish, Move, Remove, Roll, Spend, View
from games.engines.dunkelflaute.placing import best_placing
from games.engines.hint import Hint

Value = Callable[[Plan], float]


def normal(view: View, chance: Random) -> Move:
    return _dice_move(view) or _choice(view, partial(greedy, view))[0]


def hard(view: View, chance: Random) -> Move:
    return _dice_move(view) or _choice(view, Race(view).value)[0]


def hint(view: View, chance: Random) -> Hint:
    if move := _dice_move(view):
        return Hint(move, "dice")
    move, plan = _choice(view, Race(view).value)
    return Hint(move, str(view.task), {"houses": plan.houses, "dice": plan.dice, "score": plan.mean_score})


def _dice_move(view: View) -> Move | None:
    assert view.seat is not None
    if view.task == "roll":
        return Roll(view.seat)
    return (best_placing(view) or Finish(view.seat)) if view.task == "place" else None


def _choice(view: View, value: Value) -> tuple[Move, Plan]:
    assert view.seat is not None
    if view.task == "bid":
        options = ((bid, plan) for bid in view.bids for plan in _after(view, bid))
        return max(options, key=lambda option: value(option[1]))
    plan = max(plans(view.visit.park, view.visit.houses, view.me.discs), key=value)
    if plan.removed is None:
        return Spend(view.seat, plan.house_disc, plan.dice), plan
    return Remove(view.seat, plan.removed), plan


def _after(view: View, bid: Bid) -> list[Plan]:
    discs = [disc for disc in view.me.discs if disc != bid.disc]
    return list(plans((*view.me.park, view.offer[bid.tile]), view.me.houses, discs))
