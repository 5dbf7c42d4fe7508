from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.leagues import waiting
from games.leagues.calendar import dates, news
from games.leagues.models import Season

register = template.Library()


@register.simple_tag
def calendar_of(season: Season) -> dict[str, Any] | None:
    calendar = season.league.on_calendar
    if not calendar or calendar.season != season:
        return None
    return {"is_held": calendar.is_held, "dates": dates.ahead(calendar, season), "rule": news.rule(calendar)}


@register.simple_tag
def waiting_list_of(season: Season, user: User | AnonymousUser) -> dict[str, Any] | None:
    """For whoever is not in the season."""
    if not waiting.is_open(season) or season.entrants.filter(user=user.pk or 0).exists():
        return None
    queue = list(waiting.latecomers(season).values_list("user", flat=True))
    return {"place": queue.index(user.pk) + 1 if user.pk in queue else None}
