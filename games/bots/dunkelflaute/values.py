"""What a plan is worth: to `normal` as growth, and to `hard` also as a chance of winning now."""

from dataclasses import dataclass
from math import prod

from games.bots.dunkelflaute.plans import Plan, plans
from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.forecast import Odds, mean_score
from games.engines.dunkelflaute.notebook import ALL_HOUSES, CUBES, PRICES, discs_for
from games.engines.dunkelflaute.tiles import PARK_LIMIT, capacity

PAID = {houses: sum(PRICES.get(house, 0) for house in range(houses + 1)) for houses in range(ALL_HOUSES + 1)}


@dataclass(frozen=True)
class Weights:
    score: float = 1  # this round's
    budget: float = 0  # the sum of next round's discs
    houses: float = 0.7  # what they have cost
    strength: float = 1  # the park's mean energy with `dice` dice
    dice: int = 5
    room: float = 1.1  # for each house space that is missing
    early_room: float = 0.66  # the same, while tiles can still be added
    win: float = 0  # a certain win in this round
    hope: float = 0  # the chance of winning that playing on is taken to have


NORMAL = Weights()
HARD = Weights(score=0.4, budget=0.8, win=20, hope=0.6)


def growth(plan: Plan, weights: Weights) -> float:
    to_come = PARK_LIMIT - len(plan.park)
    missing = max(0, ALL_HOUSES - capacity(plan.park) - 2 * to_come)
    value = (
        weights.score * plan.mean_score
        + weights.houses * PAID[plan.houses]
        + weights.strength * mean_score(plan.park, weights.dice, 2 * ALL_HOUSES)
        - (weights.early_room if to_come else weights.room) * missing
    )
    if weights.budget:
        value += weights.budget * sum(chance * sum(discs_for(int(score))) for score, chance in plan.scores)
    return value


def greedy(view: View, plan: Plan) -> float:
    """Growth. It ends the game if it expects to beat the rivals' last scores."""
    value = growth(plan, NORMAL)
    if plan.houses == ALL_HOUSES:
        best = max(player.score for seat, player in enumerate(view.players) if seat != view.seat)
        value += 1.5 * (plan.mean_score - best - 0.5)
    return value


class Race:
    """Expects each rival to follow its greediest plan, and plays for the win if that ends the game."""

    def __init__(self, view: View, weights: Weights = HARD) -> None:
        self.weights = weights
        rivals = {seat: _likely_plan(view, seat) for seat in range(len(view.players)) if seat != view.seat}
        self.rivals = [plan.scores for plan in rivals.values()]
        goes_on = prod(1 - _ends(view, seat, plan) for seat, plan in rivals.items())
        self.last_round = 1 - goes_on if view.rounds_left else 1
        self.view = view
        self._wins: dict[float, float] = {}

    def value(self, plan: Plan) -> float:
        assert self.view.seat is not None
        weights = self.weights
        ends = 1 if plan.houses == ALL_HOUSES else _ends(self.view, self.view.seat, plan)
        last = 1 - (1 - self.last_round) * (1 - ends)
        wins = sum(chance * self._win(score) for score, chance in plan.scores) if last else 0
        now = weights.win * (last * wins + (1 - last) * weights.hope) + last * plan.mean_score / 10
        return now + (1 - self.last_round) * growth(plan, weights)

    def _win(self, score: float) -> float:
        if score not in self._wins:
            self._wins[score] = prod(_beats(score, rival) for rival in self.rivals)
        return self._wins[score]


def _beats(score: float, rival: Odds) -> float:
    return sum(chance if score > other else chance / 2 for other, chance in rival if score >= other)


def _ends(view: View, seat: int, plan: Plan) -> float:
    """The chance that this seat ends the game, if it means to follow this plan."""
    if plan.houses == ALL_HOUSES:
        return 0.9
    if view.players[seat].cubes == CUBES - 1:
        return sum(chance for score, chance in plan.scores if score == plan.houses)
    return 0


def _likely_plan(view: View, seat: int) -> Plan:
    player = view.players[seat]
    park, discs = player.park, player.discs
    if view.phase == "auction":
        held = [
            (tile, c.disc) for tile, c in zip(view.offer, view.claims, strict=True) if c and c.seat == seat
        ]
        roomiest = max(view.offer, key=lambda tile: capacity([tile]))
        tile, bid = held[0] if held else (roomiest, discs[0])
        park, discs = (*park, tile), tuple(disc for disc in discs if disc != bid)
    return max(plans(park, player.houses, discs), key=lambda plan: growth(plan, NORMAL))
