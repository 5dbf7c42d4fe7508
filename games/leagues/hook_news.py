"""What a league tells its webhook. All of it stands on its public pages too."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.leagues import results
from games.leagues.models import Announcement, Fixture, League, Ruling, Season
from games.notifications.hooks import Event, tell_league
from games.templatetags.pages import when


def season_started(season: Season) -> None:
    def word() -> list[Event]:
        title = _("A season of %(league)s has started") % {"league": season.league}
        line = _("Closing date: %(date)s") % {"date": when(season.closes_on, "date")}
        return [_event(season, "season_started", title, [line], closes_on=season.closes_on.isoformat())]

    tell_league(season.league_id, word)


def round_began(season: Season, division: int | None, number: int) -> None:
    """Without a division, the semifinals or the final."""

    def word() -> list[Event]:
        fixtures = list(season.fixtures.filter(division=division, round=number, status=Fixture.Status.DUE))
        if not fixtures:
            return []
        results.load_seats(fixtures)
        values = {"league": season.league, "number": number, "division": fixtures[0].division}
        wording = _("%(league)s: round %(number)d begins in %(division)s")
        title = (wording if division else _("%(league)s: the next stage begins")) % values
        tables = [(each, [seat.entrant.name for seat in each.seats.all()]) for each in fixtures]
        lines = [f"{each.title}: {', '.join(names)}" for each, names in tables]
        games = [{**_fixture(each), "players": names} for each, names in tables]
        return [_event(season, "round", title, lines, round=number, games=games)]

    tell_league(season.league_id, word)


def played(season: Season, fixtures: Sequence[Fixture]) -> None:
    def word() -> list[Event]:
        found = _with_places(season, (fixture.pk for fixture in fixtures))
        return [
            _event(season, "result", f"{season.league} · {each}", _lines(places), games=[_game(each, places)])
            for each, places in found.items()
        ]

    tell_league(season.league_id, word)


def ruled(season: Season, rulings: Sequence[Ruling]) -> None:
    """Those about a game, since they give it a result or take one away. However many, they are one event."""

    def word() -> list[Event]:
        found = _with_places(season, (ruling.fixture_id for ruling in about_games))
        lines = []
        for ruling in about_games:
            lines += [str(ruling), *_lines(found[ruling.fixture] if ruling.fixture else [])]
        title = _("A ruling in %(league)s") % {"league": season.league}
        return [_event(season, "ruling", title, lines, games=[_game(*each) for each in found.items()])]

    if about_games := [ruling for ruling in rulings if ruling.fixture_id]:
        tell_league(season.league_id, word)


def season_closed(season: Season, champions: list[str]) -> None:
    def word() -> list[Event]:
        title = _("A season of %(league)s has ended") % {"league": season.league}
        lines = [_("Champion: %(names)s") % {"names": ", ".join(champions)}] if champions else []
        return [_event(season, "season_closed", title, lines, champions=champions)]

    tell_league(season.league_id, word)


def announced(announcement: Announcement) -> None:
    league, title, text = announcement.league, announcement.title, announcement.text
    data = {"league": _league(league), "title": title, "text": text}
    event = Event(
        "league.announcement", f"{league}: {title}", text.splitlines(), league.get_absolute_url(), data
    )
    tell_league(league.pk, lambda: [event])


def _event(season: Season, name: str, title: str, lines: list[str], **data: Any) -> Event:
    about = {"league": _league(season.league), "season": season.number}
    return Event(f"league.{name}", title, lines, season.get_absolute_url(), about | data)


def _with_places(season: Season, ids: Iterable[int | None]) -> dict[Fixture, list[dict[str, Any]]]:
    """As they are stored now. A game that does not count has none."""
    fixtures = list(season.fixtures.filter(pk__in=list(ids)).select_related("division__season", "game"))
    results.load_seats(fixtures)
    places: defaultdict[Fixture, list[dict[str, Any]]] = defaultdict(list)
    for fixture in fixtures:
        seats = [seat for seat in fixture.seats.all() if seat.place and fixture.is_counted]
        seats.sort(key=lambda seat: seat.place or 0)
        places[fixture] = [{"name": seat.entrant.name, "place": seat.place} for seat in seats]
    return places


def _lines(places: list[dict[str, Any]]) -> list[str]:
    return [f"{each['place']}. {each['name']}" for each in places]


def _league(league: League) -> dict[str, Any]:
    return {"slug": league.slug, "name": league.name}


def _fixture(fixture: Fixture) -> dict[str, Any]:
    return {"division": fixture.division.level if fixture.division else None, "number": fixture.number}


def _game(fixture: Fixture, places: list[dict[str, Any]]) -> dict[str, Any]:
    return {**_fixture(fixture), "code": fixture.game.code if fixture.game else None, "places": places}
