"""Every change to a season happens under its lock, which is taken before any game's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues.models import League, Season
from games.refused import Refused


@contextmanager
def locked(season_id: int, status: Season.Status | None = None) -> Iterator[Season]:
    """The season as it is now. With `status`, only if it has that one."""
    with transaction.atomic():
        season = Season.objects.select_for_update().get(pk=season_id)
        if status and season.status != status:
            raise Refused(why_not(season))
        yield season


def why_not(season: Season) -> str:
    """For a change that needs another status."""
    reasons: dict[str, str] = {
        Season.Status.DRAFT: _("The season has not started yet."),
        Season.Status.RUNNING: _("The season has started already."),
        Season.Status.CLOSED: _("The season is closed, and cannot be changed."),
    }
    return reasons[season.status]


def fit_divisions(season: Season) -> None:
    """Add or remove divisions until there are as many as the season asks for."""
    season.divisions.filter(level__gt=season.division_count).delete()
    for level in range(season.divisions.count() + 1, season.division_count + 1):
        season.divisions.create(level=level)


def in_its_language(league: League) -> translation.override:
    """For words that are stored: the first organiser's language."""
    organiser = league.organisers.order_by("pk").first()
    return translation.override(organiser.mail_language if organiser else settings.LANGUAGE_CODE)


def check_people(users: Iterable[User]) -> None:
    for user in users:
        if user.is_bot:
            raise Refused(
                _("Leagues are for people, and %(name)s is a bot account.") % {"name": user.username}
            )
