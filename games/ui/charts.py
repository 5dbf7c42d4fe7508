"""Charts as shapes for an SVG template. Each is shown with its table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.ui.protocol import Seat

LEFT, TOP, WIDTH, HEIGHT = 36, 12, 290, 156  # the plot, in the units of history/chart.html
MAX_LABELS = 12
MAX_ROUNDS = 40  # in one chart


class Series(NamedTuple):
    name: StrOrPromise
    colour: str
    values: Sequence[int]


@dataclass(frozen=True)
class LineChart:
    title: StrOrPromise
    unit: StrOrPromise  # of the x axis
    series: Sequence[Series]
    from_zero: bool = True
    tab: StrOrPromise = ""  # where the title is too long for one
    first: int = 1  # on the x axis
    every: int = 1

    @property
    def length(self) -> int:
        return len(self.series[0].values)

    @property
    def levels(self) -> range:
        """Round values for the y axis, five or fewer, that span all series."""
        values = [value for series in self.series for value in series.values]
        low, high = 0 if self.from_zero else min(values), max(values)
        rough = max(1, (high - low) / 4)
        power = 10 ** math.floor(math.log10(rough))
        gap = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = low // gap * gap
        return range(first, max(math.ceil(high / gap) * gap, first + gap) + 1, gap)

    @property
    def grid(self) -> list[tuple[int, int]]:
        levels = self.levels
        return [(level, _y(level, levels)) for level in levels]

    @property
    def labels(self) -> list[tuple[int, int]]:
        shown = range(0, self.length, math.ceil(self.length / MAX_LABELS))
        return [(self.first + at * self.every, self._x(at)) for at in shown]

    @property
    def lines(self) -> list[tuple[Series, list[tuple[int, int]]]]:
        levels = self.levels
        return [
            (each, [(self._x(at), _y(value, levels)) for at, value in enumerate(each.values)])
            for each in self.series
        ]

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return list(zip(*(series.values for series in self.series), strict=True))

    @property
    def numbered_rows(self) -> list[tuple[int, tuple[int, ...]]]:
        return [(self.first + at * self.every, row) for at, row in enumerate(self.rows)]

    def _x(self, at: int) -> int:
        return LEFT + round(WIDTH * (at / (self.length - 1) if self.length > 1 else 0.5))


def by_seat(seats: Sequence[Seat], rows: Sequence[Sequence[int]]) -> list[Series]:
    return [Series(seat.name, seat.colour, [row[seat.number] for row in rows]) for seat in seats]


def by_round(title: str, seats: Sequence[Seat], rows: Sequence[Sequence[int]], tab: str = "") -> LineChart:
    """Of a very long game, evenly spaced rounds that end with the last."""
    every = math.ceil(len(rows) / MAX_ROUNDS) or 1
    skipped = (len(rows) - 1) % every
    series = by_seat(seats, rows[skipped::every])
    return LineChart(title, _("Round"), series, tab=tab, first=skipped + 1, every=every)


def _y(value: int, levels: range) -> int:
    return TOP + round(HEIGHT * (levels[-1] - value) / (levels[-1] - levels[0]))


@dataclass(frozen=True)
class BarChart:
    """A bar for each series, stacked from its values."""

    title: StrOrPromise
    parts: Sequence[StrOrPromise]
    series: Sequence[Series]

    @property
    def bars(self) -> list[tuple[Series, int, list[tuple[str, str]]]]:
        """Each series with its total, and its parts' starts and widths in percent of the longest bar."""
        longest = max(1, *(sum(series.values) for series in self.series))

        def share(amount: int) -> str:
            return f"{100 * amount / longest:.1f}%"

        return [
            (
                each,
                sum(each.values),
                [(share(sum(each.values[:at])), share(value)) for at, value in enumerate(each.values)],
            )
            for each in self.series
        ]


class Purchase(NamedTuple):
    seat: int | None
    round: int
    name: str
    price: int
    look: str = ""  # a class for its colour
    art: str = ""  # the address of a drawing, which then stands for the name


@dataclass(frozen=True)
class Purchases:
    """What each seat bought in each round."""

    title: StrOrPromise
    key: tuple[StrOrPromise, StrOrPromise]  # what the two halves of a purchase show
    seats: Sequence[Seat]
    bought: Sequence[Purchase]

    @property
    def rounds(self) -> list[int]:
        """In a long game, only those with a purchase."""
        rounds = sorted({each.round for each in self.bought})
        return list(range(1, rounds[-1] + 1)) if rounds and rounds[-1] <= MAX_LABELS else rounds

    @property
    def rows(self) -> list[tuple[Seat, list[list[Purchase]], int]]:
        """Each seat, with its purchases by round and their sum."""
        rows = []
        for seat in self.seats:
            cells: dict[int, list[Purchase]] = {number: [] for number in self.rounds}
            own = [each for each in self.bought if each.seat == seat.number]
            for each in own:
                cells[each.round].append(each)
            rows.append((seat, list(cells.values()), sum(each.price for each in own)))
        return rows
