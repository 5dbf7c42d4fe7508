"""A running season: games start, results come in, and rounds and the final follow."""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from django.db.models import Min, Q

from games.actions import seats
from games.leagues import finals, hook_news, launching, news, results, walkovers
from games.leagues.models import Chore, Fixture, Season
from games.leagues.models.season import today
from games.leagues.seasons import locked
from games.models import Game, Incident
from games.refused import Refused

logger = logging.getLogger(__name__)

ENDING_SECONDS = 3  # the next sweep goes on with the rest
CHORES_PER_SWEEP = 500
Status = Fixture.Status
ENDED = Q(status=Status.RUNNING) & (Q(game=None) | Q(game__ended_at__isnull=False))


def sweep() -> None:
    """Looks only at seasons that have a chore, or whose closing date has passed or been moved."""
    chores = defaultdict(list)
    for chore, season_id in Chore.objects.values_list("pk", "season_id"):
        chores[season_id].append(chore)
    date_is_news = Q(closes_on__lt=today(), overdue_told=False) | Q(closes_on__gte=today(), overdue_told=True)
    dated = Season.objects.filter(date_is_news, status=Season.Status.RUNNING).order_by()
    stop = time.monotonic() + ENDING_SECONDS
    for season_id in {*chores, *dated.values_list("pk", flat=True)}:
        try:
            with suppress(Season.DoesNotExist), locked(season_id) as season:
                collect(season)
            if end_ruled(season_id, stop):
                Chore.objects.filter(pk__in=chores[season_id][:CHORES_PER_SWEEP]).delete()
        except Exception:  # one broken season must not stop the others
            logger.exception("Season %d: its results could not be collected.", season_id)
    launching.start_due()


def collect(season: Season) -> None:
    """Take in the results of ended games, and tell the organisers what is theirs to do. Needs the lock."""
    if not season.is_running:
        return
    ended = list(season.fixtures.filter(ENDED).select_related("game"))
    _take_results(season, ended)
    walked_over = advance(season)
    newly_overdue = season.is_overdue and not season.overdue_told
    if season.overdue_told != season.is_overdue:
        season.overdue_told = season.is_overdue
        season.save(update_fields=["overdue_told"])
    if not season.fixtures.filter(status__in=Fixture.OPEN).exists():
        if ended or walked_over or newly_overdue:
            news.complete(season)
    elif newly_overdue or any(fixture.status == Status.UNDECIDED for fixture in ended):
        news.needs_deciding(season, len(to_decide(season)))


def to_decide(season: Season) -> list[Fixture]:
    waiting = season.fixtures.filter(status__in=Fixture.OPEN if season.is_overdue else [Status.UNDECIDED])
    return list(waiting.select_related("division__season", "game").order_by("division__level", "number"))


def advance(season: Season) -> bool:
    """Make due whatever may start now. Returns whether there was a new walkover."""
    walked_over = walkovers.review(season)
    if not season.is_overdue:  # or else it is up to the organiser
        if season.by_rounds:
            busy = season.fixtures.filter(status__in=Fixture.LIVE).values_list("division", flat=True)
            start_next_round(season, but=list(busy))
        else:
            season.fixtures.filter(status=Status.PLANNED).update(status=Status.DUE)
    finals.advance(season)
    return walked_over


def start_next_round(season: Season, but: Sequence[int | None] = ()) -> int:
    planned, count = season.fixtures.filter(status=Status.PLANNED), 0
    for division, first in list(planned.values_list("division").annotate(Min("round")).order_by()):
        if division not in but:
            count += planned.filter(division=division, round=first).update(status=Status.DUE)
            hook_news.round_began(season, division, first)
    return count


def end_ruled(season_id: int, stop: float) -> bool:
    """End the games that were decided all at once, each in its own transaction. Returns whether all are."""
    ruled = Fixture.objects.filter(
        season=season_id, status__in=Fixture.RULED, game__status=Game.Status.RUNNING
    )
    for fixture_id in list(ruled.values_list("pk", flat=True)):
        try:
            with locked(season_id):
                if fixture := ruled.filter(pk=fixture_id).first():  # unless it has been reversed meanwhile
                    end_game(fixture)
        except Exception:  # the other games must still end
            logger.exception("Season %d: league game %d could not be ended.", season_id, fixture_id)
        if time.monotonic() > stop:
            break
    return not ruled.exists()


def end_game(fixture: Fixture) -> None:
    if fixture.game:
        with suppress(Refused):  # it has ended
            seats.cancel(fixture.game, Incident.Kind.RULED)


def _take_results(season: Season, ended: list[Fixture]) -> None:
    played = [each for each in ended if each.game and each.game.status == Game.Status.FINISHED]
    for fixture in ended:
        fixture.status = Status.PLAYED if fixture in played else Status.UNDECIDED
    results.save_statuses(ended)
    if played:
        results.store(results.current_places(season, played))
        hook_news.played(season, played)
