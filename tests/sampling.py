"""Slow tests take a sample of the boards' combinations, so that each new board adds little time."""

from itertools import product

from games.engines.power_grid import power_grid


def each_board_with(*choices, times=1):
    """The first board meets every combination of the choices. The others share them out, `times` each."""
    first, *others = power_grid.boards
    combinations = list(product(*choices))
    shared = [
        (board, *combinations[(at * times + turn) % len(combinations)])
        for at, board in enumerate(others)
        for turn in range(times)
    ]
    return [(first, *each) for each in combinations] + shared
