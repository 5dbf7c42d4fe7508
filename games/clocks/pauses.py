"""The time that counts on a player's clock. All moments are in UTC, so that clock changes take no part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
NIGHT = timedelta(hours=8)
SATURDAY = 5

Span = tuple[datetime, datetime]


@dataclass(frozen=True)
class Pauses:
    """A player's nights, weekends and holidays. Without a zone, the clock never stops."""

    zone: ZoneInfo | None = None
    bedtime: int = 23
    weekends: bool = False
    holidays: Sequence[tuple[date, date]] = ()  # first and last day

    def after(self, start: datetime, allowance: timedelta) -> datetime:
        """The moment at which so much time has counted."""
        stretches = self._running(start)
        while True:
            since, until = next(stretches)
            if until - since >= allowance:
                return since + allowance
            allowance -= until - since

    def between(self, start: datetime, end: datetime) -> timedelta:
        counted, stretches = timedelta(), self._running(start)
        while (stretch := next(stretches))[0] < end:
            counted += min(stretch[1], end) - stretch[0]
        return counted

    def last_days_away(self, before: datetime) -> list[datetime]:
        """The start of each holiday's last day, up to a moment."""
        starts = (datetime.combine(last, time(), self.zone).astimezone(UTC) for _first, last in self.holidays)
        return [start for start in starts if start < before]

    def _running(self, start: datetime) -> Iterator[Span]:
        """The stretches in which the clock runs, without end."""
        cursor = start.astimezone(UTC)
        day = cursor.astimezone(self.zone or UTC).date() - DAY
        while True:
            for since, until in self._pauses(day):
                if since > cursor:
                    yield cursor, since
                cursor = max(cursor, until)
            day += DAY

    def _pauses(self, day: date) -> Iterator[Span]:
        # Sums on local times follow the wall clock: the night of a clock change has seven hours or nine.
        midnight = datetime.combine(day, time(), self.zone or UTC)
        if self.zone is None:
            yield midnight, midnight
            return
        if (self.weekends and day.weekday() >= SATURDAY) or any(a <= day <= z for a, z in self.holidays):
            yield midnight.astimezone(UTC), (midnight + DAY).astimezone(UTC)
        bedtime = midnight.replace(hour=self.bedtime)
        yield bedtime.astimezone(UTC), (bedtime + NIGHT).astimezone(UTC)
