from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.clocks.pauses import Pauses

BERLIN = ZoneInfo("Europe/Berlin")


def berlin(month, day, hour):
    return datetime(2030, month, day, hour, tzinfo=BERLIN)


@pytest.mark.parametrize(
    ("pauses", "start", "hours", "deadline"),
    [
        (Pauses(), berlin(1, 7, 22), 24, berlin(1, 8, 22)),
        (Pauses(BERLIN), berlin(1, 7, 20), 12, berlin(1, 8, 16)),
        (Pauses(BERLIN), berlin(1, 7, 3), 12, berlin(1, 7, 19)),
        (Pauses(BERLIN, bedtime=2), berlin(1, 7, 20), 12, berlin(1, 8, 16)),
        (Pauses(BERLIN, weekends=True), berlin(1, 11, 20), 12, berlin(1, 14, 16)),
        (
            Pauses(BERLIN, holidays=[(date(2030, 1, 8), date(2030, 1, 9))]),
            berlin(1, 7, 20),
            12,
            berlin(1, 10, 16),
        ),
        # The nights of the clock changes last seven and nine hours, and still end at 07:00.
        (Pauses(BERLIN), berlin(3, 30, 20), 12, berlin(3, 31, 16)),
        (Pauses(BERLIN), berlin(10, 26, 20), 12, berlin(10, 27, 16)),
        # Where the change falls outside a pause, twelve hours are twelve hours.
        (Pauses(BERLIN, bedtime=12), berlin(3, 30, 20), 12, berlin(3, 31, 9)),
        (Pauses(), berlin(10, 27, 1), 4, berlin(10, 27, 4)),
    ],
)
def test_deadlines(pauses, start, hours, deadline):
    assert pauses.after(start, timedelta(hours=hours)) == deadline.astimezone(UTC)


@given(
    zone=st.sampled_from(["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]),
    bedtime=st.integers(0, 23),
    weekends=st.booleans(),
    hours=st.integers(0, 366 * 24),
    first=st.integers(1, 7 * 24 * 60),
    second=st.integers(1, 7 * 24 * 60),
)
def test_counted_time_adds_up(zone, bedtime, weekends, hours, first, second):
    pauses = Pauses(ZoneInfo(zone), bedtime, weekends)
    start = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(hours=hours)
    first, second = timedelta(minutes=first), timedelta(minutes=second)
    end = pauses.after(start, first + second)
    assert pauses.after(pauses.after(start, first), second) == end
    assert pauses.between(start, end) == first + second
