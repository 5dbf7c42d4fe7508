"""Closing a season freezes it, names the champion and drafts the next."""

from copy import copy
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues import drawing, news, running, standings
from games.leagues.models import Division, Entrant, Fixture, Season, Seat
from games.leagues.models.season import today
from games.leagues.qualifying import Field
from games.leagues.seasons import fit_divisions, locked
from games.refused import Refused

STEPS = {standings.UP: -1, standings.DOWN: 1}
BREAK = timedelta(days=14)  # between seasons, for signing up


def champions(season: Season) -> list[Entrant]:
    """The best of the final, or with no result there, of the semifinals or else the top division."""
    return _with_a_finish([each for each, place in Field(season).places().items() if place == 1])


def _with_a_finish(entrants: list[Entrant]) -> list[Entrant]:
    """Nobody comes first who has no place in any game, as when all are void."""
    seats = Seat.objects.filter(
        entrant__in=entrants, place__isnull=False, fixture__status__in=Fixture.COUNTED
    )
    finished = set(seats.values_list("entrant", flat=True))
    return [each for each in entrants if each.pk in finished]


def close(season: Season) -> Season:
    """Returns the next season."""
    with locked(season.pk, Season.Status.RUNNING) as season:
        running.collect(season)
        if count := season.fixtures.filter(status__in=Fixture.OPEN).count():
            raise Refused(
                _("Games without a result: %(count)d. Adjudicate or void them first.") % {"count": count}
            )
        gone = season.entrants.filter(status=Entrant.Status.ENTERED).exclude(user__is_active=True)
        gone.update(status=Entrant.Status.WITHDRAWN)  # so that the tables need not ask who has an account
        placed = _placed(season)
        Entrant.objects.bulk_update(placed, ["place", "next_level", "zone", "is_champion"], batch_size=200)
        season.status, season.closed_at = Season.Status.CLOSED, timezone.now()
        season.save()
        news.closed(season)
        following = season.league.seasons.filter(status=Season.Status.DRAFT).last() or _draft_next(season)
        _carry_over(placed, following)
        return following


def _placed(season: Season) -> list[Entrant]:
    """Those still in, with their place and next season's level. A cup's places are over all stages."""
    winners, placed = champions(season), []
    in_cup = Field(season).places() if season.is_cup else {}
    for table in standings.tables(season, season.divisions.all()):
        for row in table.contenders:
            entrant = row.entrant
            entrant.place, entrant.is_champion = in_cup.get(entrant, row.place), entrant in winners
            entrant.zone, entrant.next_level = row.zone, table.division.level + STEPS.get(row.zone, 0)
            placed.append(entrant)
    leaders = [each for each in placed if each.place == 1]
    for entrant in set(leaders).difference(_with_a_finish(leaders)):
        entrant.place = None
    return placed


def _draft_next(last: Season) -> Season:
    assert last.started_at
    season, length = copy(last), max(last.closes_on - last.started_at.date(), timedelta(days=1))
    season.pk, season._state.adding = None, True
    season.number = last.league.next_number()
    season.name, season.status, season.draws, season.overdue_told = "", Season.Status.DRAFT, 0, False
    season.started_at = season.closed_at = None
    season.per_game = True  # ranking by the total is only for seasons that began with it
    season.signup_from, season.signup_until = today(), last.signup_until and today() + BREAK
    season.closes_on = today() + BREAK + length
    if calendar := last.league.on_calendar:
        calendar.date_next(season)
    season.save()
    Division.objects.bulk_create(
        Division(season=season, level=division.level, name=division.name) for division in last.divisions.all()
    )
    return season


def _carry_over(placed: list[Entrant], following: Season) -> None:
    with locked(following.pk) as season:
        drawing.discard(season)  # one drawn earlier knows nothing of this season's table
        fit_divisions(season)
        divisions = {division.level: division for division in season.divisions.all()}
        known = set(season.entrants.values_list("user", flat=True))
        Entrant.objects.bulk_create(
            Entrant(
                season=season,
                user=each.user,
                status=Entrant.Status.RETURNING if season.league.on_calendar else Entrant.Status.ENTERED,
                roster_name=each.roster_name,
                division=divisions.get(each.next_level or 0),
                seed=seed,
            )
            for seed, each in enumerate(placed)
            if each.can_play and each.user_id not in known
        )
