"""What the calendar does on a step's day. Each needs the season's lock, and may raise `Refused`."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.leagues import closing, drawing, finals, rulings, seeding
from games.leagues.calendar import dates, news
from games.leagues.calendar.dates import DAY, Step
from games.leagues.models import Calendar, Entrant, Season
from games.leagues.models.season import today
from games.leagues.seasons import in_its_language
from games.refused import Refused

MAX_EXTENSIONS = 2  # of one sign-up; then a league that nobody wants stops writing to people


def open_signup(calendar: Calendar, season: Season) -> None:
    calendar.opened, calendar.extensions = season, 0
    if season.entrants.filter(status=Entrant.Status.RETURNING).exists():  # they were not asked before today
        assert season.signup_until
        length = season.signup_until + DAY - season.signup_from
        dates.move(season, Step.START, today() + min(length, calendar.signup_days * DAY))
    news.opened(season)


def start(calendar: Calendar, season: Season) -> None:
    count = len(drawing.players(season))
    if count < calendar.fewest_players:
        _extend(calendar, season, count)
        return
    if not drawing.is_current(season):  # a schedule that an organiser has drawn stands
        if not season.is_cup:
            season.division_count = seeding.division_count(season, count, calendar.division_size)
            season.save(update_fields=["division_count"])
        drawing.draw(season)
        season.refresh_from_db()
    drawing.start(season)


def _extend(calendar: Calendar, season: Season, count: int) -> None:
    if calendar.extensions >= MAX_EXTENSIONS:
        raise Refused(news.entry(calendar, count))
    calendar.extensions += 1
    dates.move(season, Step.START, today() + calendar.signup_days * DAY)
    news.extended(calendar, season, count)


def decide(calendar: Calendar, season: Season) -> None:
    grounds = rulings.Grounds(None, _("Unfinished at the closing date"))
    rulings.settle_all(season, grounds, by_position=calendar.unfinished == Calendar.Unfinished.POSITION)
    season.refresh_from_db()
    if finals.final_may_start(season):
        dates.move(season, Step.DECIDE, today() + calendar.stage_days * DAY)
        finals.plan_final(season)


def close(calendar: Calendar, season: Season) -> None:
    closing.close(season)


STEPS: dict[Step, Callable[[Calendar, Season], None]] = {
    Step.OPEN: open_signup,
    Step.START: start,
    Step.DECIDE: decide,
    Step.CLOSE: close,
}


def take(calendar: Calendar, season: Season, step: Step) -> None:
    with in_its_language(season.league):  # for the reasons that are stored or mailed
        STEPS[step](calendar, season)
