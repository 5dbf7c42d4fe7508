"""Each ruling is logged, and mailed to those it touches."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues.models import Fixture, Ruling, Season, Seat
from games.notifications import outbox


def write(season: Season, kind: Ruling.Kind, touched: Iterable[int | None], **fields: Any) -> Ruling:
    ruling = season.rulings.create(kind=kind, **fields)
    fixture = ruling.fixture
    seats = fixture.seats.select_related("entrant__user") if fixture and fixture.is_counted else ()
    places = [f"{seat.place}. {seat}" for seat in sorted(seats, key=lambda s: s.place or 0) if seat.place]

    def word(user: User) -> outbox.News:
        title = _("A ruling in %(league)s") % {"league": season.league}
        lines = [line for line in (str(ruling), *places, ruling.explanation) if line]
        if kind == Ruling.Kind.WALKOVER and fixture and fixture.game and fixture.game.is_running:
            lines.append(_("The game no longer counts for the league. You may play on, or vote to end it."))
        return outbox.News(title, str(season), season.get_absolute_url(), _("Open the league"), lines)

    outbox.queue_news(User.objects.filter(pk__in=list(touched)), word)
    return ruling


def players_of(fixture: Fixture) -> list[int | None]:
    return list(fixture.seats.values_list("entrant__user", flat=True))


def result_of(fixture: Fixture) -> dict[str, Any]:
    """A game's status and places, for `put_back`."""
    seats = {str(seat.pk): [seat.place, seat.score] for seat in Seat.objects.filter(fixture=fixture)}
    return {"status": fixture.status, "seats": seats}


def put_back(fixture: Fixture, result: dict[str, Any]) -> None:
    """A game that has ended meanwhile is then collected like any other."""
    fixture.status = result["status"]
    fixture.save()
    for seat in Seat.objects.filter(fixture=fixture).select_related("entrant"):
        seat.place, seat.score = result["seats"].get(str(seat.pk), (None, 0))
        if fixture.status in (Fixture.Status.PLANNED, Fixture.Status.DUE):
            seat.entrant_id = seat.entrant.successor_id or seat.entrant_id
        seat.save()
