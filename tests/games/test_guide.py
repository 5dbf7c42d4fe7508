"""The guided game, and the table's links to the rules."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import catalog
from games.actions import play
from games.engines.power_grid.orders import BuildPlan, Orders
from games.models import Game
from tests.engines.positions import player, turn
from tests.pages import Page, client_for, visit
from tests.tables import game_at, put, seat, skip_to

HTMX = {"HX-Request": "true"}


def start(user, **data):
    client = client_for(user)
    return Page(client, client.post("/games/guided/", data, follow=True))


def shown(page):
    return "".join(page.values("#guide [name=lesson]"))


def read_all(page):
    keys = []
    while key := shown(page):
        keys.append(key)
        page = page.press("#guide-next")
    return keys


@pytest.fixture
def guided(ann):
    start(ann)
    return Game.objects.get()


def test_a_guided_game_is_private_and_its_lessons_stay_until_they_are_read(ann, guided):
    assert not guided.public
    assert [each.bot for each in guided.players.all()] == ["", "easy", "easy"]
    page = visit(ann, guided)
    assert shown(page) == shown(visit(ann, guided)) == "aim"
    assert "size 17" in page.text("#guide")
    assert shown(page.press("#guide-next")) == "offer"
    assert shown(page.press("#guide-next")) == "offer", "a second tap skips nothing"
    assert read_all(visit(ann, guided)) == ["offer"]
    assert shown(visit(ann, guided)) == ""


def test_playing_the_move_finishes_its_lesson_and_pricing_it_does_not(ann, guided):
    page = visit(ann, guided).press("#guide-next").price(plant="4")
    assert shown(page) == "offer"
    assert shown(page.press("#play")) == ""
    assert seat(guided, 0).lessons_read == ["aim", "offer"]


def test_putting_a_lesson_away_keeps_the_draft_and_updates_other_windows(ann, guided):
    page = visit(ann, guided).price(plant="5")
    stamp = {"stamp": page.values("#stamp")[0]}
    draft = page.entries(page.html.select_one(".turn"))
    assert page.client.get(guided.get_absolute_url(), stamp, headers=HTMX).status_code == 204
    after = page.press("#guide-next", htmx=True, **draft)
    assert (shown(after), after.values("[name=plant][checked]")) == ("offer", ["5"])
    assert page.client.get(guided.get_absolute_url(), stamp, headers=HTMX).status_code == 200


def test_the_guide_can_be_turned_off(ann, guided):
    page = visit(ann, guided)
    assert shown(page.press("#guide-off")) == shown(page.press("#guide-next")) == ""
    assert seat(guided, 0).lessons_read is None


@pytest.mark.slow
def test_the_result_is_explained_but_not_in_the_replay(ann, guided):
    skip_to(guided)
    assert shown(visit(ann, f"{guided.get_absolute_url()}replay/")) == ""
    assert read_all(visit(ann, guided)) == ["result"]


def test_the_guide_costs_no_query_and_ordinary_games_have_none(ann, guided):
    client = client_for(ann)
    practice = client.post("/games/practice/").url
    counts = {}
    for url in (practice, practice, guided.get_absolute_url()):
        with CaptureQueriesContext(connection) as queries:
            lesson = shown(Page(client, client.get(url)))
        counts[lesson] = len(queries)
    assert counts[""] == counts["aim"]


def test_only_a_player_reaches_the_guide(game, outsider):
    url = f"{game.get_absolute_url()}guide/"
    assert client_for(outsider).post(url).status_code == 403
    for address in (url, "/games/guided/"):
        assert "/login/" in client_for(None).post(address).url


def test_an_unknown_game_is_refused(ann):
    assert "no guide for that game" in start(ann, kind="chess").text()
    assert not Game.objects.exists()
    assert shown(start(ann, kind=catalog.DEFAULT)) == "aim"


def test_the_table_links_to_the_phase_for_everyone(users):
    game = game_at(turn("fuel", player(5)), users)
    for reader in (users[0], users[1], None):
        link = visit(reader, game).html.select_one("#phase-rules")
        assert link["href"] == f"/rules/{game.kind}/#fuel"


def test_fuel_is_suggested_only_for_the_cities_within_reach(users):
    few = game_at(turn("fuel", player(20, 26, cities=["savannah"], money=45)), users)
    page = visit(users[0], few)
    assert page.text("[aria-pressed=true]").startswith("For 4 cities")
    assert page.values(".fuel-row input") == ["3", "0"]
    put(few, turn("fuel", player(20, 26, cities=["savannah"], money=90)))
    assert visit(users[0], few).values(".fuel-row input") == ["3", "2"]


def test_a_plan_for_later_is_mentioned_on_the_players_turn(users):
    game = game_at(turn("fuel", player(5)), users)
    assert not visit(users[0], game).text("#planned")
    play.instruct(seat(game, 0), Orders(build=BuildPlan(game.round, ("tampa",), 10)).dump(), None)
    assert "Build in Tampa for up to 10" in visit(users[0], game).text("#planned")
