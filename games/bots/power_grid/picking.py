"""Which region to pick."""

from functools import cache
from statistics import fmean

from games.engines.hint import Hint
from games.engines.power_grid import Pick, View
from games.engines.power_grid.choices import PickChoices
from games.engines.power_grid.rules import Rules

NEAREST = 6  # cities that a start should have cheap routes to


def pick(view: View, choices: PickChoices) -> Hint:
    """Nobody owns a region, so the pick is for the sets in which the starts are best on average."""

    def cost(region: str) -> float:
        sets = (regions for regions in choices.outcomes if region in regions)
        return fmean(_start_cost(view.rules, regions, len(view.players)) for regions in sets)

    return Hint(Pick(view.me.seat, min(choices.regions, key=cost)), "cheap_region")


@cache
def _start_cost(rules: Rules, regions: tuple[str, ...], players: int) -> int:
    """What the routes around the best starts cost, with two starts for each player."""
    grid = rules.grid(regions)
    costs = (sum(sorted(grid.distances(city).values())[: NEAREST + 1]) for city in grid.neighbours)
    return sum(sorted(costs)[: 2 * players])
