"""Each calendar is looked at once a day, so the days on which it was not are those that the site was down."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction

from games.leagues import entering, running
from games.leagues.calendar import dates, news, steps
from games.leagues.calendar.dates import DAY, Step
from games.leagues.models import Calendar, League, Season
from games.leagues.models.season import today
from games.leagues.seasons import locked
from games.refused import Refused

logger = logging.getLogger(__name__)

CALENDARS_PER_SWEEP = 50


def sweep() -> None:
    due = Calendar.objects.filter(look_on__lte=today()).order_by("look_on")
    for pk in due.values_list("pk", flat=True)[:CALENDARS_PER_SWEEP]:
        try:
            with transaction.atomic():
                if calendar := due.select_for_update(skip_locked=True).filter(pk=pk).first():
                    _look(calendar)
        except Exception:  # one broken league must not stop the others
            logger.exception("Calendar %d could not be kept.", pk)


def wake(league: League) -> None:
    """Have the next sweep look again, since dates have changed."""
    Calendar.objects.filter(league=league, look_on__gt=today()).update(look_on=today())


@contextmanager
def changing(league: League) -> Iterator[Calendar]:
    """The league's calendar, new if it had none. Its lock is taken before any season's."""
    with transaction.atomic():
        calendar, is_new = Calendar.objects.select_for_update().get_or_create(league=league)
        if is_new and (season := calendar.season):
            entering.await_confirmation(season)
        yield calendar
        _look(calendar)


def take_off(league: League) -> None:
    with transaction.atomic():
        Calendar.objects.filter(league=league).delete()
        for season in league.seasons.filter(status=Season.Status.DRAFT):
            entering.enter_returning(season)


def hold(league: League) -> None:
    with changing(league) as calendar:
        calendar.is_held = True


def release(league: League) -> None:
    with changing(league) as calendar:
        calendar.is_held, calendar.extensions = False, 0


def _look(calendar: Calendar) -> None:
    lost = today() - calendar.look_on
    while current := calendar.season:
        with locked(current.pk) as season:
            if season.status != current.status:  # an organiser has moved it on just now
                continue
            if lost > timedelta():
                _give_back(calendar, season, lost)
                lost = timedelta()
            has_moved_on = _keep(calendar, season)
            season.refresh_from_db()
            running.collect(season)  # a later closing date may let a round start
            if not has_moved_on:
                break
    calendar.look_on = today() + DAY
    calendar.save()


def _give_back(calendar: Calendar, season: Season, lost: timedelta) -> None:
    coming = dates.by_the_season(calendar, season)
    dates.move(season, coming.step, coming.day + lost)
    if dates.is_told(calendar, coming):
        calendar.told_day = coming.day + lost
    else:
        _forget_notice(calendar)
    if not calendar.is_held:
        news.was_down(season, lost, dates.upcoming(calendar, season))


def _keep(calendar: Calendar, season: Season) -> bool:
    """Do what today asks for. Returns whether the next step is now another."""
    if season.is_draft and not season.signup_until:
        calendar.date_season(season, max(season.signup_from, today()))
        season.save()
    if calendar.is_held:
        _push_along(calendar, season)
        return False
    coming = dates.upcoming(calendar, season)
    if coming.day <= today():
        _take(calendar, season, coming.step)
        return True
    dates.move(season, *coming)
    if not dates.is_told(calendar, coming):
        _forget_notice(calendar)
        if coming.day <= today() + calendar.notice:
            calendar.told_step, calendar.told_day = coming
            news.coming(calendar, season, coming)
    return False


def _push_along(calendar: Calendar, season: Season) -> None:
    """A held step stays a day away, so that sign-up or play goes on meanwhile."""
    step, day = dates.by_the_season(calendar, season)
    if day <= today():
        _forget_notice(calendar)
    dates.move(season, step, max(day, today() + DAY))


def _take(calendar: Calendar, season: Season, step: Step) -> None:
    _forget_notice(calendar)
    try:
        with transaction.atomic():
            steps.take(calendar, season, step)
    except Refused as refusal:
        calendar.is_held = True
        news.stopped(season, step, str(refusal))


def _forget_notice(calendar: Calendar) -> None:
    calendar.told_step, calendar.told_day = "", None
