"""Each ruling is logged, and mailed to those it touches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues import hook_news
from games.leagues.models import Fixture, Ruling, Season, Seat
from games.notifications import outbox


def write(season: Season, kind: Ruling.Kind, touched: Iterable[int | None], **fields: Any) -> Ruling:
    ruling = Ruling(season=season, kind=kind, **fields)
    write_all(season, [(ruling, touched)])
    return ruling


def write_all(season: Season, entries: Sequence[tuple[Ruling, Iterable[int | None]]]) -> None:
    """Rulings with one reason, each with the users whom it touches. Nobody gets more than one mail."""
    rulings = Ruling.objects.bulk_create(ruling for ruling, _touched in entries)
    counted = [ruling.fixture for ruling in rulings if ruling.fixture and ruling.fixture.is_counted]
    places: defaultdict[int | None, list[Seat]] = defaultdict(list)
    placed = Seat.objects.filter(fixture__in=counted, place__isnull=False).order_by("place", "number")
    for seat in placed.select_related("entrant__user"):
        places[seat.fixture_id].append(seat)
    by_user = defaultdict(list)
    for ruling, touched in entries:
        for user_id in set(touched):
            by_user[user_id].append(ruling)

    @cache  # a table's players mostly share a language, and the season's lock is held
    def told(ruling: Ruling, language: str) -> list[str]:
        return [str(ruling), *(f"{seat.place}. {seat}" for seat in places[ruling.fixture_id])]

    def word(user: User) -> outbox.News:
        title, lines = _("A ruling in %(league)s") % {"league": season.league}, []
        for ruling in by_user[user.pk]:
            lines += told(ruling, user.mail_language)
        lines += _closing_lines(by_user[user.pk][-1])
        return outbox.News(title, str(season), season.get_absolute_url(), _("Open the league"), lines)

    outbox.queue_news(User.objects.filter(pk__in=list(by_user)), word)
    hook_news.ruled(season, rulings)


def _closing_lines(ruling: Ruling) -> list[str]:
    lines = [ruling.explanation] if ruling.explanation else []
    game = ruling.fixture.game if ruling.kind == Ruling.Kind.WALKOVER and ruling.fixture else None
    if game and game.is_running:
        lines.append(_("The game no longer counts for the league. You may play on, or vote to end it."))
    return lines


def players_of(fixture: Fixture) -> list[int | None]:
    return list(fixture.seats.values_list("entrant__user", flat=True))
