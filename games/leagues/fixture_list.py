"""A season's games as its pages show them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.db.models import Prefetch

from games.engines.protocol import Standing
from games.leagues.models import Fixture, Season, Seat
from games.leagues.standings import points_of
from games.models import Game, Player


@dataclass(frozen=True)
class Line:
    seat: Seat
    player: Player | None
    points: Fraction | None
    score: str


@dataclass(frozen=True)
class Card:
    fixture: Fixture
    lines: list[Line]


def cards(season: Season, fixtures: Any) -> list[Card]:
    """`fixtures` is a query, which may be sliced."""
    seats = Prefetch("seats", Seat.objects.select_related("entrant__user"))
    found = fixtures.select_related("game").defer("game__state", "game__setup")
    return [_card(season, fixture) for fixture in found.prefetch_related(seats, "game__players")]


def _card(season: Season, fixture: Fixture) -> Card:
    fixture.season = season
    seats = list(fixture.seats.all())
    players = {player.seat: player for player in fixture.game.players.all()} if fixture.game else {}
    scores = fixture.is_counted and fixture.division_id
    ended = not fixture.game or fixture.game.status == Game.Status.FINISHED  # else it is a score so far
    lines = [
        Line(
            seat,
            players.get(seat.number),
            points_of(seat, seats, season.points) if scores else None,
            season.entry.ui.score(Standing(seat.score, seat.place if ended else None)),
        )
        for seat in seats
    ]
    if fixture.is_counted:
        lines.sort(key=lambda line: line.seat.place or len(seats) + 1)
    return Card(fixture, lines)
