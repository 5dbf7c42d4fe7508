"""Slow tests take a sample of the boards' combinations, so that each new board adds little time."""

from itertools import product

import pytest

from games.engines.power_grid import power_grid
from games.engines.power_grid.boards import BOARDS


def each_board_with(*choices, times=1):
    """The first board meets every combination of the choices. The others share them out, `times` each."""
    first, *others = power_grid.boards
    combinations = list(product(*choices))
    shared = []
    for at, board in enumerate(others):
        lacking = set(power_grid.editions) - set(BOARDS[board].editions)
        offered = [each for each in combinations if lacking.isdisjoint(each)]
        shared += [(board, *offered[(at * times + turn) % len(offered)]) for turn in range(times)]
    return [(first, *each) for each in combinations] + shared


def few_quick(cases, every=5):
    """The quick suite takes every fifth of these tuples, and --all the rest."""
    return [
        pytest.param(*case, marks=[pytest.mark.slow] if at % every else []) for at, case in enumerate(cases)
    ]
