"""The games that would begin if the organiser started the next round or stage now."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Min
from django.utils.translation import gettext as _

from games.leagues import finals, results
from games.leagues.models import Entrant, Fixture, Season
from games.refused import Refused


class Upcoming(NamedTuple):
    fixture: Fixture
    players: list[Entrant]  # in the first turn order


def of_next_round(season: Season) -> list[Upcoming]:
    planned = season.fixtures.filter(status=Fixture.Status.PLANNED)
    first = dict(planned.values_list("division").annotate(Min("round")).order_by())
    near = planned.filter(round__in=set(first.values())).select_related("division__season")
    fixtures = [
        each for each in near.order_by("division__level", "number") if each.round == first[each.division_id]
    ]
    results.load_seats(fixtures)
    return [Upcoming(each, _playing(seat.entrant for seat in each.seats.all())) for each in fixtures]


def of_next_stage(season: Season) -> list[Upcoming]:
    if not finals.next_stage(season):
        return []
    in_round, tables = finals.seating(season)
    return [
        Upcoming(Fixture(season=season, round=in_round, number=number), _playing(players))
        for number, players in tables.items()
    ]


def mark(games: Sequence[Upcoming]) -> str:
    """Stands for these games with these players."""
    shown = [(game.pk, game.round, game.number, [each.pk for each in players]) for game, players in games]
    return sha256(repr(shown).encode()).hexdigest()


def check_seen(games: Sequence[Upcoming], seen: str | None) -> None:
    """A start cannot be undone, so it must be the one that was shown, if any was."""
    if games and seen not in (None, mark(games)):
        raise Refused(_("The season has moved on, so nothing was started. These games would start now."))


def _playing(entrants: Iterable[Entrant]) -> list[Entrant]:
    return [each for each in entrants if each.can_play]
