import json
from urllib.parse import urlsplit

from django.utils import timezone

from accounts.models import User
from games.actions import seats
from games.api.routes import standings
from games.history.models import Rating
from games.models import Game
from tests.api.caller import Caller, error
from tests.leagues import seasons
from tests.pages import client_for
from tests.tables import seat, skip_to, start_game


def follow(page):
    return Caller().client.get(urlsplit(page["next"])._replace(scheme="", netloc="").geturl()).json()


def test_a_finished_game_comes_with_its_record_ratings_and_bots(ann, bob, cem):
    User.objects.filter(pk=cem.pk).update(is_bot=True)
    rated = skip_to(start_game([ann, bob], board="middle-east", rated=True))
    mixed = start_game([ann, User.objects.get(pk=cem.pk), bob], ["easy"], kind="dunkelflaute")
    seats.resign(seat(mixed, 2))
    skip_to(mixed)
    first, second = Caller().get("records").json()["games"]
    for game, given in ((rated, first), (mixed, second)):
        download = json.loads(client_for(None).get(f"/games/{game.code}/record/").content)
        assert given["record"] == download == Caller().get(f"games/{game.code}/record").json()
    assert first["started_at"] < first["ended_at"]
    assert first["players"][0]["rating"] == {"before": 1000, "after": ann.ratings.get().points}
    assert [(p["user"], p["is_bot"], p["site_bot"], p["changed_hands"]) for p in second["players"]] == [
        ("ann", False, None, False),
        ("cem", True, None, False),
        ("bob", True, "normal", True),
        (None, True, "easy", False),
    ]
    assert [Caller().get("players/cem").json()[key] for key in ("name", "user")] == ["BOT cem", "cem"]
    assert error(Caller().get("records", board="mars")) == (422, "invalid")
    for query in ({"game": " Dunkelflaute"}, {"player": "CEM"}, {"board": mixed.board}):
        assert Caller(ann).get("records", **query).json()["games"] == [second]


def test_pages_of_records_hold_each_public_finished_game_once_as_more_end(ann, bob):
    games = [start_game([ann, bob]) for _each in range(5)]
    ended = {"status": "finished", "ended_at": timezone.now(), "changed_at": timezone.now()}
    Game.objects.filter(pk__in=[game.pk for game in games[1:]]).update(**ended)
    Game.objects.filter(pk=games[4].pk).update(public=False)
    page = Caller(ann).get("records", limit=2).json()
    assert error(Caller(ann).get(f"games/{games[0].code}/record")) == (409, "no_record")
    games[1].delete()
    Game.objects.filter(pk=games[0].pk).update(**ended | {"changed_at": timezone.now()})
    last = follow(page)
    codes = [game["code"] for game in page["games"] + last["games"]]
    assert (codes, last["next"]) == ([games[at].code for at in (1, 2, 3, 0)], None)
    assert Caller().get("records", after=last["games"][-1]["cursor"]).json() == {"games": [], "next": None}


def test_ratings_are_the_established_ones_in_pages(users, monkeypatch):
    monkeypatch.setattr(standings, "RATINGS_A_PAGE", 2)
    for user, points, games in zip(users, (1100, 1300, 1200, 1400), (5, 9, 5, 4), strict=False):
        Rating.objects.create(user=user, kind="powergrid", mu=1, sigma=1, points=points, games=games)
    page = Caller().get("ratings").json()
    assert page["players"][0] == {
        "name": "bob",
        "user": "bob",
        "rating": 1300,
        "games": 9,
        "reliability": 100,
    }
    assert [row["name"] for row in page["players"] + follow(page)["players"]] == ["bob", "cem", "ann"]
    assert Caller().get("ratings", game="dunkelflaute").json() == {"players": [], "next": None}
    assert Caller().get("players/DEE").json()["ratings"] == [
        {"game": "powergrid", "rating": 1400, "games": 4, "provisional": True}
    ]


def test_a_season_has_standings_once_it_has_started(users, ann):
    season = seasons.make_season(ann, table_sizes=[3], games_each=1)
    address = f"leagues/{season.league.slug.upper()}/{season.number}/standings"
    assert error(Caller().get(address)) == (404, "not_found")
    seasons.start(seasons.now(season), users[:3])
    [league] = Caller().get("leagues").json()["leagues"]
    assert (league["slug"], league["seasons"][0]["status"]) == (season.league.slug, "running")
    seasons.finish_all(season, {"ann": 10, "bob": 30, "cem": 20})
    [division] = Caller().get(address).json()["divisions"]
    assert [(row["place"], row["points"]) for row in division["rows"]] == [(1, 9), (2, 5), (3, 1)]
    assert division["rows"][0]["user"] == "bob"
    assert Caller().get("records").json()["games"][0]["league"] == league["slug"]
