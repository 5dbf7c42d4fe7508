"""How even a list of tables is, whether it was computed or adjusted by hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

Schedule = list[list[tuple[int, ...]]]


@dataclass(frozen=True)
class Balance:
    fewest_games: int
    most_games: int
    fewest_meetings: int
    most_meetings: int
    allowed_meetings: int
    start_spread: int  # the worst difference between one player's starts from two places, at one table size

    @property
    def is_fair(self) -> bool:
        return (
            self.fewest_games > 0
            and self.most_games - self.fewest_games <= 1
            and self.most_meetings <= self.allowed_meetings
            and self.start_spread <= 1
        )


def check(tables: Iterable[Sequence[int]], entrants: int) -> Balance:
    games = [0] * entrants
    meetings: Counter[tuple[int, int]] = Counter()
    starts: dict[tuple[int, int], list[int]] = {}
    for table in tables:
        if len(set(table)) < len(table) or not all(0 <= player < entrants for player in table):
            raise ValueError(f"{tuple(table)} is not a table of different entrants below {entrants}.")
        meetings.update(combinations(sorted(table), 2))
        for place, player in enumerate(table):
            games[player] += 1
            starts.setdefault((player, len(table)), [0] * len(table))[place] += 1
    pairs = comb(entrants, 2)
    return Balance(
        fewest_games=min(games, default=0),
        most_games=max(games, default=0),
        fewest_meetings=min(meetings.values(), default=0) if len(meetings) == pairs else 0,
        most_meetings=max(meetings.values(), default=0),
        allowed_meetings=allowed_meetings(meetings.total(), entrants),
        start_spread=max((max(counts) - min(counts) for counts in starts.values()), default=0),
    )


def allowed_meetings(meetings: int, entrants: int) -> int:
    """One more than the mean over all pairs, rounded up."""
    return -(-meetings // max(comb(entrants, 2), 1)) + 1
