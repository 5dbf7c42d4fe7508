"""Who plays whom in a division, in which round, and from which place in the turn order."""

from collections.abc import Collection
from random import Random

from games.leagues.schedule.balance import Balance, Schedule, check
from games.leagues.schedule.designs import perfect_design
from games.leagues.schedule.mixing import Seating
from games.leagues.schedule.sizes import into_rounds, table_sizes
from games.leagues.schedule.turn_order import with_turn_order

__all__ = ["MAX_GAMES_EACH", "TABLE_SIZES", "Balance", "Schedule", "check", "schedule"]

MAX_GAMES_EACH = 20
TABLE_SIZES = range(2, 7)
FEW_SEATS, FRESH_STARTS = 50, 5


def schedule(entrants: int, games_each: int, sizes: Collection[int], seed: int = 0) -> Schedule:
    """Rounds of tables, each a tuple of entrants' indexes in turn order. The same for the same seed.

    A design in which all pairs meet equally often is taken even if it needs more rounds.
    """
    if entrants < 2:
        raise ValueError(f"A schedule needs at least 2 entrants, not {entrants}.")
    if not 1 <= games_each <= MAX_GAMES_EACH:
        raise ValueError(f"Each entrant plays from 1 to {MAX_GAMES_EACH} games, not {games_each}.")
    if not sizes or any(size not in TABLE_SIZES for size in sizes):
        raise ValueError(f"Tables seat from {TABLE_SIZES[0]} to {TABLE_SIZES[-1]}, not {sorted(sizes)}.")
    random = Random(seed)
    tables = table_sizes(entrants, games_each, sizes)
    seating = _mixed(entrants, tables, random)
    rounds = seating.rounds()
    if not seating.is_ideal() and set(tables) == {tables[0]} and sum(tables) == entrants * games_each:
        rounds = perfect_design(entrants, games_each, tables[0], random) or rounds
    return with_turn_order(rounds, random)


def _mixed(entrants: int, tables: list[int], random: Random) -> Seating:
    """Full rounds leave the search little room, so it gets emptier ones if a pair still meets too often."""
    room = entrants
    while True:
        seating = _best_of_several(entrants, into_rounds(tables, room), random)
        if seating.is_allowed() or room == tables[0]:
            return seating
        room = max(room - tables[0], tables[0])


def _best_of_several(entrants: int, rounds: list[list[int]], random: Random) -> Seating:
    """A small division is quick to search, and often ends in a dead end."""
    tries = []
    for _ in range(FRESH_STARTS if sum(map(sum, rounds)) <= FEW_SEATS else 1):
        tries.append(seating := Seating(entrants, rounds, random))
        seating.mix()
        if not seating.is_above_mean():
            break
    return min(tries, key=Seating.standing)
