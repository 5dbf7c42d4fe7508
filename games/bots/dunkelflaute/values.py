"""What a plan is worth: to `normal` as growth, and to `hard` as a chance of winning."""

from math import prod

from games.bots.dunkelflaute.outlook import outlook_of
from games.bots.dunkelflaute.plans import Plan, plans
from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.forecast import Odds
from games.engines.dunkelflaute.notebook import ALL_HOUSES, CUBES, PRICES
from games.engines.dunkelflaute.tiles import PARK_LIMIT, capacity

PAID = {houses: sum(PRICES.get(house, 0) for house in range(houses + 1)) for houses in range(ALL_HOUSES + 1)}
GOOD_SCORE = 10.5
RIVAL_END_CHANCE = 0.85  # the chance that a rival who is expected to buy the twelfth house does so
OUTLOOK_SHARPNESS = 1.5  # how sharply a better outlook turns into wins


def growth(plan: Plan) -> float:
    """This round's score and the houses' prices, less the house spaces that the park lacks."""
    to_come = PARK_LIMIT - len(plan.park)
    missing = max(0, ALL_HOUSES - capacity(plan.park) - 2 * to_come)
    return plan.mean_score + 0.7 * PAID[plan.houses] - (0.66 if to_come else 1.1) * missing


def greedy(view: View, plan: Plan) -> float:
    """It ends the game if it expects a good score, and more than the rivals' last ones."""
    if plan.houses < ALL_HOUSES:
        return growth(plan)
    best = max(player.score for seat, player in enumerate(view.players) if seat != view.seat)
    good = min(GOOD_SCORE, GOOD_SCORE - 4 + view.rounds_left)  # less, as the pile runs out
    return growth(plan) + 3 * (plan.mean_score - max(best + 1.5, good))


class Race:
    """Expects each rival to follow its greediest plan."""

    def __init__(self, view: View) -> None:
        rivals = {seat: _likely_plan(view, seat) for seat in range(len(view.players)) if seat != view.seat}
        self.view = view
        self.scores = [plan.scores for plan in rivals.values()]
        self.prospects = sum(map(_prospect, rivals.values()))
        goes_on = prod(1 - RIVAL_END_CHANCE * _ends(view, seat, plan) for seat, plan in rivals.items())
        self.goes_on = goes_on if view.rounds_left else 0

    def value(self, plan: Plan) -> float:
        """The chance of winning now if the game ends, and otherwise by the better outlook."""
        assert self.view.seat is not None
        goes_on = self.goes_on * (1 - _ends(self.view, self.view.seat, plan))
        now = sum(chance * self._wins(score) for score, chance in plan.scores) if goes_on < 1 else 0
        later = _prospect(plan) / (_prospect(plan) + self.prospects) if goes_on else 0
        return (1 - goes_on) * (now + plan.mean_score / 1000) + goes_on * later

    def _wins(self, score: float) -> float:
        return prod(_beats(score, rival) for rival in self.scores)


def _prospect(plan: Plan) -> float:
    return float(outlook_of(plan.park).worth(plan.houses, plan.dice) ** OUTLOOK_SHARPNESS)


def _beats(score: float, rival: Odds) -> float:
    return sum(chance if score > other else chance / 2 for other, chance in rival if score >= other)


def _ends(view: View, seat: int, plan: Plan) -> float:
    """The chance that this plan ends the game."""
    if plan.houses == ALL_HOUSES:
        return 1
    if view.players[seat].cubes == CUBES - 1:
        return sum(chance for score, chance in plan.scores if score == plan.houses)
    return 0


def _likely_plan(view: View, seat: int) -> Plan:
    """A rival who has no tile yet is taken to get the roomiest one for the lowest disc."""
    player = view.players[seat]
    park, discs = player.park, player.discs
    if view.phase == "auction":
        held = [
            (tile, c.disc) for tile, c in zip(view.offer, view.claims, strict=True) if c and c.seat == seat
        ]
        roomiest = max(view.offer, key=lambda tile: capacity([tile]))
        tile, bid = held[0] if held else (roomiest, discs[0])
        park, discs = (*park, tile), tuple(disc for disc in discs if disc != bid)
    return max(plans(park, player.houses, discs), key=growth)
