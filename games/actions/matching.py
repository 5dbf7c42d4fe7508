"""Who sits with whom in a quick match. No database, no clock and no chance."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

REACH_STEP = 100  # rating points, to either side
REACH_STEPS = 6  # after so many, any rating will do
DEPENDABLE = 80  # per cent; those below it meet only each other


class Timing(NamedTuple):
    turn_time: timedelta
    widens_every: timedelta
    bots_after: timedelta

    def reach(self, waited: timedelta) -> int | None:
        """How far a rival's rating may be from one's own; None for any distance."""
        steps = max(0, waited // self.widens_every)
        return REACH_STEP * (steps + 1) if steps < REACH_STEPS else None


@dataclass(frozen=True)
class Seeker:
    user: int
    seats: int
    variants: frozenset[Hashable]
    rating: int
    reliability: int
    waited: timedelta
    takes_bots: bool = False
    blocked: frozenset[int] = frozenset()


def tables(seekers: Sequence[Seeker], timing: Timing) -> Iterator[list[Seeker]]:
    """Those of one pace who can start now. Full tables come first; a short one is to be filled with bots."""
    waiting = sorted(seekers, key=lambda seeker: seeker.waited, reverse=True)
    seated: set[int] = set()
    for with_bots in (False, True):
        for first in waiting:
            if first.user in seated or (with_bots and not _wants_bots_now(first, timing)):
                continue
            free = [
                each for each in waiting if each.user not in seated and (each.takes_bots or not with_bots)
            ]
            table = _around(first, free, timing)
            if with_bots or len(table) == first.seats:
                seated.update(seeker.user for seeker in table)
                yield table


def _wants_bots_now(seeker: Seeker, timing: Timing) -> bool:
    return seeker.takes_bots and seeker.waited >= timing.bots_after


def _around(first: Seeker, free: Sequence[Seeker], timing: Timing) -> list[Seeker]:
    """The fullest table found for someone. Each variant is tried, so that no choosy rival spoils it."""
    rivals = [each for each in free if each is not first and _suit(first, each, timing)]
    best = [first]
    for variant in sorted(first.variants, key=str):
        table = [first]
        for rival in rivals:
            if variant in rival.variants and all(_suit(rival, other, timing) for other in table[1:]):
                table.append(rival)
                if len(table) == first.seats:
                    return table
        best = max(best, table, key=len)
    return best


def _suit(one: Seeker, other: Seeker, timing: Timing) -> bool:
    return (
        not one.variants.isdisjoint(other.variants)
        and (one.reliability >= DEPENDABLE) == (other.reliability >= DEPENDABLE)
        and _accepts(one, other, timing)
        and _accepts(other, one, timing)
    )


def _accepts(seeker: Seeker, rival: Seeker, timing: Timing) -> bool:
    reach = timing.reach(seeker.waited)
    return rival.user not in seeker.blocked and (reach is None or abs(seeker.rating - rival.rating) <= reach)
