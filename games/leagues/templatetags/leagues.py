"""Leagues on the site's other pages, which so need not import them."""

from fractions import Fraction
from typing import Any

from django import template
from django.db.models import Q
from django.template.defaultfilters import floatformat

from accounts.models import User
from games.leagues import standings, verdicts
from games.leagues.models import Entrant, Ruling, Season
from games.models import Game

STANDINGS_ROWS_SHOWN = 8  # rows of a table on the home page
MAX_SEASONS_SHOWN = 6
RULINGS_ON_THE_DESK = 10

register = template.Library()


@register.filter
def points(value: Fraction) -> str:
    shown = floatformat(float(value), 0 if value.denominator == 1 else 1 if value.denominator == 2 else 2)
    return shown.replace("-", "−")


@register.filter
def per_game(value: Fraction) -> str:
    return floatformat(float(value), 2).replace("-", "−")


@register.filter
def percent(value: Fraction) -> str:
    return f"{floatformat(float(value) * 100, 0)}%"


@register.inclusion_tag("leagues/yours.html")
def your_leagues(user: User, *, is_entrant: bool) -> dict[str, Any]:
    own = user.entrants.filter(
        status__in=[Entrant.Status.ENTERED, Entrant.Status.ASKING, Entrant.Status.RETURNING]
    )
    entrants = own.exclude(season__status=Season.Status.CLOSED).select_related("season__league", "division")
    shown = entrants.order_by("-season__status", "pk")[:MAX_SEASONS_SHOWN] if is_entrant else ()
    cards = [(each, _around(each)) for each in shown]
    return {"user": user, "cards": cards, "organised": user.organises.all()}


def _around(entrant: Entrant) -> standings.Table | None:
    if not (entrant.season.is_running and entrant.division):
        return None
    [table] = standings.tables(entrant.season, [entrant.division])
    own = next(at for at, row in enumerate(table.rows) if row.entrant == entrant)
    first = max(0, min(own - STANDINGS_ROWS_SHOWN // 2, len(table.rows) - STANDINGS_ROWS_SHOWN))
    return standings.Table(table.division, table.rows[first : first + STANDINGS_ROWS_SHOWN])


@register.inclusion_tag("leagues/trophies.html")
def trophies(person: User) -> dict[str, Any]:
    won = person.entrants.filter(Q(is_champion=True) | Q(place=1, division__level__gt=1))
    return {"won": won.select_related("season__league", "division").order_by("-season__closed_at")}


@register.simple_tag
def verdict_on(game: Game) -> verdicts.Verdict | None:
    return verdicts.on(game)


@register.simple_tag
def latest_rulings(season: Season) -> list[Ruling]:
    return list(season.rulings.for_the_log().filter(part_of=None)[:RULINGS_ON_THE_DESK])
