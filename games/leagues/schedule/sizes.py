"""How many tables of each size a division plays, and how they fill the rounds."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations_with_replacement


def table_sizes(entrants: int, games_each: int, allowed: Collection[int]) -> list[int]:
    """The size of every table, largest first, with seats as near to `games_each` for all as can be."""
    largest, *smaller = sorted({size for size in allowed if size <= entrants} or {entrants}, reverse=True)
    wanted = entrants * games_each
    # Among `largest` smaller tables, some always add up to whole large ones, so fewer are enough.
    mixes = [mix for count in range(largest) for mix in combinations_with_replacement(smaller, count)]
    choices = []
    for mix in mixes:
        fitting = max(wanted - sum(mix), 0) // largest
        for large in (fitting, fitting + 1):
            seats = large * largest + sum(mix)
            if seats >= entrants:
                choices.append((abs(seats - wanted), seats < wanted, large + len(mix), -large, mix))
    *_, minus_large, mix = min(choices)
    return [largest] * -minus_large + list(mix)


def into_rounds(tables: list[int], room: int) -> list[list[int]]:
    """Fill one round after another with the largest tables that fit into `room` seats."""
    left = Counter(tables)
    rounds = []
    while left.total():
        sizes: list[int] = []
        for size in sorted(left, reverse=True):
            count = min(left[size], (room - sum(sizes)) // size)
            sizes += [size] * count
            left[size] -= count
        rounds.append(sizes)
    return rounds
