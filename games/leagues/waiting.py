"""The waiting list: latecomers, from whom substitutes are offered."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues.models import Latecomer, Season
from games.leagues.models.season import today
from games.leagues.seasons import check_people, locked
from games.refused import Refused

MAX_WAITING = 500


def is_open(season: Season) -> bool:
    signup_is_over = season.signup_until is not None and season.signup_until < today()
    return season.is_running or (season.is_draft and signup_is_over)


def latecomers(season: Season) -> QuerySet[Latecomer]:
    """Longest waiting first. A substitute's row stays, so undoing the ruling gives them their turn back."""
    in_the_season = season.entrants.filter(user__isnull=False).values("user")
    return season.latecomers.filter(user__is_active=True).exclude(user__in=in_the_season)


def substitutes(season: Season) -> list[User]:
    return [each.user for each in latecomers(season).select_related("user")]


def join(season: Season, user: User) -> None:
    check_people([user])
    with locked(season.pk) as season:
        if not is_open(season):
            raise Refused(_("The waiting list is open from the end of sign-up until the season closes."))
        if season.entrants.filter(user=user).exists():
            raise Refused(_("%(name)s is in this season already.") % {"name": user})
        if latecomers(season).exclude(user=user).count() >= MAX_WAITING:
            raise Refused(_("The waiting list has room for %(limit)d players.") % {"limit": MAX_WAITING})
        season.latecomers.get_or_create(user=user)


def add(season: Season, users: Iterable[User]) -> None:
    """Needs the lock."""
    Latecomer.objects.bulk_create(
        (Latecomer(season=season, user=user) for user in users), ignore_conflicts=True
    )


def leave(season: Season, user: User) -> None:
    season.latecomers.filter(user=user).delete()
