"""A season's final: one more game for the best of the top division."""

from django.db.models import Max, Q

from games.leagues import standings
from games.leagues.models import Fixture, Season, Seat


def final_may_start(season: Season) -> bool:
    unsettled = Q(division=None) | Q(division__level=1, status__in=Fixture.OPEN)
    return season.is_running and bool(season.finalists) and not season.fixtures.filter(unsettled).exists()


def plan_final(season: Season) -> None:
    """The table's order is the first turn order."""
    [top] = standings.tables(season, season.divisions.filter(level=1))
    finalists = [row.entrant for row in top.contenders if row.entrant.can_play][: season.finalists]
    last_round = top.division.fixtures.aggregate(last=Max("round", default=0))["last"]
    final = season.fixtures.create(round=last_round + 1, number=0, status=Fixture.Status.DUE)
    Seat.objects.bulk_create(
        Seat(fixture=final, entrant=each, number=at) for at, each in enumerate(finalists)
    )
