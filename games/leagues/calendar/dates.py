"""Which step of a season comes when."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Max, QuerySet

from games.leagues import finals
from games.leagues.models import Calendar, Fixture, Ruling, Season
from games.leagues.models.season import today
from games.leagues.qualifying import Field

DAY = timedelta(days=1)
Step = Calendar.Step


class Date(NamedTuple):
    step: Step
    day: date


class Forecast(NamedTuple):
    step: Step
    day: date | None  # none for a close that waits for a final


def upcoming(calendar: Calendar, season: Season) -> Date:
    """The next step. Unless the organisers know of its day, that leaves time to tell them."""
    step, day = by_the_season(calendar, season)
    if step == Step.OPEN or is_told(calendar, Date(step, day)):  # sign-up opens by its date alone
        return Date(step, day)
    return Date(step, max(day, today() + calendar.notice))


def is_told(calendar: Calendar, coming: Date) -> bool:
    return (calendar.told_step, calendar.told_day) == coming


def ahead(calendar: Calendar, season: Season) -> list[Forecast]:
    """The season's remaining steps, if nothing comes between."""
    first = upcoming(calendar, season)
    days = _days(season)
    delay = first.day - days[first.step]
    days[Step.CLOSE] += calendar.notice
    later = list(Step)[list(Step).index(first.step) + 1 :]
    steps = [Forecast(*first), *(Forecast(step, days[step] + delay) for step in later)]
    if later and season.finalists and not Field(season).final:  # it gets its days, however late it starts
        steps[-1] = Forecast(Step.CLOSE, None)
    return steps


def move(season: Season, step: Step, day: date) -> None:
    """Put a step off until this day, and the later ones by as much. Needs the lock."""
    days = _days(season)
    delay = day - days[step]
    if step == Step.CLOSE or delay <= timedelta():
        return
    if step == Step.OPEN:
        season.signup_from += delay
    if season.is_draft:
        season.signup_until = days[Step.START] - DAY + delay
    season.closes_on, season.overdue_told = season.closes_on + delay, False
    season.save(update_fields=["signup_from", "signup_until", "closes_on", "overdue_told"])


def _days(season: Season) -> dict[Step, date]:
    return {
        Step.OPEN: season.signup_from,
        Step.START: (season.signup_until or season.signup_from) + DAY,
        Step.DECIDE: season.closes_on + DAY,
        Step.CLOSE: season.closes_on + DAY,
    }


def by_the_season(calendar: Calendar, season: Season) -> Date:
    days = _days(season)
    if season.is_draft:
        step = Step.START if calendar.opened_id == season.pk else Step.OPEN
        return Date(step, days[step])
    if season.fixtures.filter(status__in=Fixture.OPEN).exists() or finals.final_may_start(season):
        return Date(Step.DECIDE, max(days[Step.DECIDE], _end_of_stage(calendar, season)))
    told = (calendar.told_step == Step.CLOSE and calendar.told_day) or today()
    # A close cannot be undone, so each ruling starts the notice again.
    return Date(Step.CLOSE, max(told, _day_of_last(season.rulings.all(), "made_at") + calendar.notice))


def _end_of_stage(calendar: Calendar, season: Season) -> date:
    """A final, a semifinal or a replay that starts late still gets its days."""
    stage = season.fixtures.filter(division=None, status=Fixture.Status.RUNNING)
    replays = season.rulings.filter(replay__status__in=Fixture.LIVE)
    began = max(_day_of_last(stage, "game__started_at"), _day_of_last(replays, "made_at"))
    return began + calendar.stage_days * DAY


def _day_of_last(rows: QuerySet[Fixture] | QuerySet[Ruling], field: str) -> date:
    last: datetime | None = rows.aggregate(last=Max(field))["last"]
    return last.astimezone(UTC).date() if last else date.min
