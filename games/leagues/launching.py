"""Start the games that are due, a few in each transaction, so that a large season holds nothing up."""

import logging
import time
from collections.abc import Sequence
from itertools import groupby

from django.db.models import Prefetch
from django.utils.text import Truncator

from games.actions import starting
from games.leagues import reserves, walkovers
from games.leagues.models import Chore, Fixture, Season, Seat
from games.leagues.seasons import in_its_language, locked
from games.models import Game

logger = logging.getLogger(__name__)

STARTING_SECONDS = 3  # the next sweep goes on with the rest
FIXTURES_PER_SWEEP = 500
FIXTURES_AT_ONCE = 20
Status = Fixture.Status


def start_due() -> None:
    stop = time.monotonic() + STARTING_SECONDS
    due = Fixture.objects.filter(status=Status.DUE).order_by("round", "season", "pk")
    rows = list(due.values_list("season", "division", "pk")[:FIXTURES_PER_SWEEP])
    # A semifinal or a final goes alone, since its seats can still change.
    for (season_id, _alone), group in groupby(rows, lambda row: (row[0], not row[1] and row[2])):
        ids = [row[2] for row in group]
        for at in range(0, len(ids), FIXTURES_AT_ONCE):
            _try_to_start(season_id, ids[at : at + FIXTURES_AT_ONCE])
            if time.monotonic() > stop:
                return


def _try_to_start(season_id: int, ids: Sequence[int]) -> None:
    try:
        with locked(season_id) as season:
            _start(season, ids)
    except Exception:  # the other games must still start
        if len(ids) == 1:
            logger.exception("Season %d: league game %d could not be started.", season_id, ids[0])
            return
        for fixture_id in ids:
            _try_to_start(season_id, [fixture_id])


def _start(season: Season, ids: Sequence[int]) -> None:
    due = season.fixtures.filter(pk__in=ids, status=Status.DUE).order_by("pk")
    if due.filter(division=None).exists():
        reserves.fill_seats(season)
    tables, absent = {}, []
    for fixture in due.prefetch_related(Prefetch("seats", Seat.objects.select_related("entrant__user"))):
        playing = [seat for seat in fixture.seats.all() if seat.entrant.can_play]
        if walkovers.are_enough(season, len(playing)):
            tables[fixture] = playing
            absent += [seat.pk for seat in fixture.seats.all() if seat not in playing]
        else:
            walkovers.give(fixture)
            Chore.objects.create(season_id=season.pk)
    Seat.objects.filter(pk__in=absent).delete()
    moved = []
    for playing in tables.values():
        for number, seat in enumerate(playing):
            if seat.number != number:
                seat.number = number
                moved.append(seat)
    Seat.objects.bulk_update(moved, ["number"])
    with in_its_language(season.league):
        planned = [_plan(season, fixture, playing) for fixture, playing in tables.items()]
    for fixture, game in zip(tables, starting.start_all(planned), strict=True):
        fixture.game, fixture.status = game, Status.RUNNING
    Fixture.objects.bulk_update(tables, ["game", "status"])


def _plan(season: Season, fixture: Fixture, playing: Sequence[Seat]) -> starting.Planned:
    game = Game(
        kind=season.kind,
        name=Truncator(f"{season.league} {season.number} · {fixture.title}").chars(60),
        rated=season.rated,
        turn_time=season.turn_time,
        rests_at_weekends=season.rests_at_weekends,
        rests_on_holidays=season.rests_on_holidays,
        quick_auctions=season.quick_auctions,
        moves_are_final=season.moves_are_final,
    )
    game.settings = season.settings_for(season.board_of(fixture.round), len(playing))
    return starting.Planned(game, [seat.entrant.user for seat in playing if seat.entrant.user])
