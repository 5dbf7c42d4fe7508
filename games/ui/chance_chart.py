"""Each seat's chance of winning, as shapes for history/chances.html. Places are in percent of the plot."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engines.study import Chances
from games.ui.protocol import Seat

MAX_LABELS = 12
LABEL_ROOM = 8  # between two names at the lines' ends
BADGE_ROOM = 9  # between two turning points' numbers, on a phone


class Spot(NamedTuple):
    x: float
    y: float

    @property
    def percent(self) -> int:
        return round(100 - self.y)


class Line(NamedTuple):
    seat: Seat
    spots: list[Spot]
    peak: Spot  # where its shape is drawn
    is_subject: bool
    is_named: bool


class Band(NamedTuple):
    """The stretch in which a turning point lies. Its number steps down where it would cover the last one."""

    x: float
    width: float
    drop: int
    phone_drop: int

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 2)


@dataclass(frozen=True)
class ChanceChart:
    chances: Sequence[Chances]
    seats: Sequence[Seat]
    subject: int | None
    marked: Sequence[int]  # the turning points' positions

    grid = tuple(Spot(0, y) for y in range(0, 101, 25))

    @property
    def rounds(self) -> int:
        return max(1, self.chances[-1].round)

    @property
    def labels(self) -> list[tuple[int, float]]:
        numbers = range(1, self.rounds + 1, math.ceil(self.rounds / MAX_LABELS))
        return [(number, self._across(number - 0.5)) for number in numbers]

    @property
    def ticks(self) -> list[float]:
        return [self._across(number) for number in range(self.rounds + 1)]

    @property
    def lines(self) -> list[Line]:
        """The subject's is the last, and so lies on top."""
        last = self.chances[-1].shares
        best = last.index(max(last))
        is_apart = self.subject is None or 100 * (last[best] - last[self.subject]) >= LABEL_ROOM
        lines = []
        for seat in self.seats:
            spots = [Spot(self._x(at), round(100 * (1 - at.shares[seat.number]), 1)) for at in self.chances]
            is_subject = seat.number == self.subject
            peak = min(spots[1:] or spots, key=lambda spot: (spot.y, -spot.x))
            lines.append(
                Line(seat, spots, peak, is_subject, is_subject or (seat.number == best and is_apart))
            )
        return sorted(lines, key=lambda line: (line.is_subject, line.is_named))

    @property
    def bands(self) -> list[Band]:
        bands: list[Band] = []
        for at in self.marked:
            after = bisect_right(self.chances, at, 1, len(self.chances) - 1, key=lambda each: each.at)
            start, end = self._x(self.chances[after - 1]), self._x(self.chances[after])
            last = bands[-1] if bands else None
            drop = last.drop + 1 if last and last.x == start else 0
            phone_drop = last.phone_drop + 1 if last and start - last.x < BADGE_ROOM else 0
            bands.append(Band(start, round(end - start, 2), drop, phone_drop))
        return bands

    @property
    def rows(self) -> list[tuple[str, list[int]]]:
        return [(_moment(each), [round(100 * share) for share in each.shares]) for each in self.chances]

    @property
    def summary(self) -> str:
        """Since when the seat that ended on top had been ahead."""
        *earlier, last = self.chances
        best = self.seats[last.shares.index(max(last.shares))]
        if not _leads(best, last) or any(seat.has_left for seat in self.seats):
            return ""
        lead = list(takewhile(lambda each: _leads(best, each), reversed(earlier)))
        if not lead or lead[-1].round == last.round:
            return _("The lead changed hands in the last round.")
        values = {"name": best.name, "round": max(1, lead[-1].round)}
        if best.is_you:
            return _("You were the favourite from round %(round)d on.") % values
        return _("%(name)s was the favourite from round %(round)d on.") % values

    def _x(self, chances: Chances) -> float:
        return self._across(chances.round - chances.after_auction / 2)

    def _across(self, rounds: float) -> float:
        return round(100 * rounds / self.rounds, 2)


def _leads(seat: Seat, chances: Chances) -> bool:
    own = chances.shares[seat.number]
    return sum(share >= own for share in chances.shares) == 1


def _moment(chances: Chances) -> str:
    if not chances.round:
        return _("At the start")
    wording = _("Auction %(round)d") if chances.after_auction else _("Round %(round)d")
    return wording % {"round": chances.round}
