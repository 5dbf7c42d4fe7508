"""Give out the places in the turn order, by colouring the edges of a bipartite graph (König's theorem).

On one side are the tables of one size, on the other each player's games in runs of that many. No place
occurs twice at a table or in a run, so a player's starts from any two places differ by at most one.
"""

from collections import Counter, defaultdict
from random import Random
from typing import TypeVar

from games.leagues.schedule.balance import Schedule

T = TypeVar("T")
Run = tuple[int, int, int]  # a player, a table size, and which of the player's runs at that size


def with_turn_order(rounds: Schedule, random: Random) -> Schedule:
    places = _Places()
    games: Counter[tuple[int, int]] = Counter()
    for tables in rounds:
        for table in tables:
            size = len(table)
            places.add([(player, size, games[player, size] // size) for player in random.sample(table, size)])
            games.update((player, size) for player in table)
    ordered = (tuple(table[place][0] for place in sorted(table)) for table in places.at_table)
    return [[next(ordered) for _ in tables] for tables in rounds]


class _Places:
    def __init__(self) -> None:
        self.at_table: list[dict[int, Run]] = []  # who has each place
        self.in_run: dict[Run, dict[int, int]] = defaultdict(dict)  # at which table it has each place

    def add(self, runs: list[Run]) -> None:
        table: dict[int, Run] = {}
        self.at_table.append(table)
        places = range(len(runs))
        for run in sorted(runs, key=lambda run: -len(self.in_run[run])):  # those with least choice first
            had = self.in_run[run]
            empty = [place for place in places if place not in table]
            place = next((place for place in empty if place not in had), empty[0])
            if place in had:
                self._exchange(run, place, next(other for other in places if other not in had))
            table[place] = run
            had[place] = len(self.at_table) - 1

    def _exchange(self, run: Run, taken: int, free: int) -> None:
        """Free a place in a run, by exchanging two places along the chain of tables that this affects."""
        while True:
            had = self.in_run[run]
            number = had.get(taken)
            _exchange_keys(had, taken, free)
            if number is None:
                return
            table = self.at_table[number]
            following = table.get(free)
            _exchange_keys(table, taken, free)
            if following is None:
                return
            run = following


def _exchange_keys(held: dict[int, T], one: int, other: int) -> None:
    held.update({new: held.pop(old) for old, new in ((one, other), (other, one)) if old in held})
