"""Whether a seat that is given a chance of 70% goes on to win seven games in ten."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.bots.simulation import Z_95
from games.engines.study import Chances


class Tenth(NamedTuple):
    """The estimates that lay in one tenth of the range."""

    start: float
    estimates: int
    estimated: float  # their mean
    won: float
    interval: tuple[float, float]  # for `won`


class Calibration:
    def __init__(self) -> None:
        self.games: list[list[list[tuple[float, float]]]] = [[] for _ in range(10)]  # estimates and wins

    def add(self, chances: Sequence[Chances]) -> None:
        """One game's. The first is only par and the last is the result, so neither is an estimate."""
        tenths = defaultdict(list)
        for each in chances[1:-1]:
            for share, won in zip(each.shares, chances[-1].shares, strict=True):
                tenths[min(9, int(share * 10))].append((share, won))
        for tenth, pairs in tenths.items():
            self.games[tenth].append(pairs)

    def tenths(self) -> list[Tenth]:
        return [_tenth(at / 10, games) for at, games in enumerate(self.games) if games]


def _tenth(start: float, games: list[list[tuple[float, float]]]) -> Tenth:
    pairs = [pair for game in games for pair in game]
    estimated, won = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
    # A game's estimates share one result, so the error is that between games.
    misses = (sum(result - won for _, result in game) for game in games)
    spread = Z_95 * math.hypot(*misses) / len(pairs) if len(games) > 1 else 1
    return Tenth(start, len(pairs), estimated, won, (max(0, won - spread), min(1, won + spread)))
