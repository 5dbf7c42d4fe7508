"""The table around the turn: fragments, news, aids and the lists of games."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import seats
from games.engines.power_grid import Bid, Offer, Pass
from tests.engines.positions import player, position, some_cities, turn
from tests.pages import Page, client_for, visit
from tests.tables import game_at, open_table, seat, skip_to, start_game, submit

HTMX = {"HX-Request": "true"}


def refresh(page, **changes):
    form = page.html.select_one("form.turn")
    query = {"stamp": page.values("#stamp"), **(page.entries(form) if form else {}), **changes}
    return Page(page.client, page.client.get(page.html.select_one("#table")["hx-get"], query, headers=HTMX))


def test_a_refresh_brings_a_fragment_only_when_something_has_changed(later, game, bob):
    page = visit(bob, game)
    assert refresh(page).status == 204
    submit(game, Offer(0, 4, 4))
    fragment = refresh(page)
    assert fragment.text("h1") == "Bid on plant 4"
    assert not fragment.html.select(".shell")
    assert "HX-Request" in fragment.response["Vary"]


def test_a_refresh_keeps_the_draft(users, ann):
    game = game_at(
        position("power", player(13, 18, cities=["boston"]), player(4, coal=2, cities=["miami"])), users
    )
    page = visit(ann, game)
    visit(users[1], game).press("#play")
    assert refresh(page, plants=["13"]).values("[name=plants][checked]") == ["13"]


def test_an_open_lobby_moves_on_to_the_started_game(game, ann):
    response = client_for(ann).get(game.get_absolute_url(), headers=HTMX)
    assert response["HX-Redirect"] == game.get_absolute_url()


def test_a_signed_out_move_leads_to_the_sign_in_page(game, client):
    assert client.post(f"{game.get_absolute_url()}move/", headers=HTMX)["HX-Redirect"].startswith(
        "/accounts/login/"
    )


def test_since_your_last_turn(game, ann):
    submit(game, Offer(0, 4, 4), Bid(1, 5), Pass(2))
    page = visit(ann, game)
    assert page.text(".news li:not(.seen) > span") == "cem passed on plant 4 bob raised to 5"


def test_the_log_is_by_round_and_words_every_event(game):
    game = skip_to(game)
    page = visit(None, f"{game.get_absolute_url()}log/")
    assert page.text(".sheet-body h2").split()[1::2] == [str(number) for number in range(game.round, 0, -1)]
    assert len(page.html.select(".log li")) == sum(len(move.events) for move in game.moves.all())
    assert "%(" not in page.text()


def test_the_result_explains_a_tie_break(users, ann):
    cities = some_cities(17)
    state = turn(
        "building",
        player(50, cities=cities, money=9),
        player(31, coal=3, cities=cities[:6], money=10),
        step=2,
        waiting=[0],
    )
    page = visit(ann, game_at(state, users)).press("#play")
    assert page.text("h1") == "bob wins"
    assert "bob and ann are level, and bob has more money" in page.text(".means")


def test_the_title_marks_a_turn_here_and_a_button_leads_to_the_next_game(game, users, ann, bob):
    other = start_game(users[:2])
    page = visit(ann, game)
    assert page.text("head title") == "▶ Your turn · ann’s game · Powergrid"
    start_game([bob, ann])
    assert visit(bob, game).text("head title") == "ann’s game · Powergrid"
    assert visit(bob, "/").text("head title").startswith("(1) ")
    assert page.html.select_one(".top-button")["href"] == other.get_absolute_url()


def test_next_game_leads_through_every_waiting_game_in_turn(users, ann):
    waiting = [start_game(users[:2]).get_absolute_url() for _ in range(3)]
    seen = [start_game([users[1], ann]).get_absolute_url()]
    for _ in range(4):
        seen.append(visit(ann, seen[-1]).html.select_one(".top-button")["href"])
    assert seen[1:] == [*waiting, waiting[0]]


def test_a_vote_to_end_shows_on_your_own_turn(game, ann):
    seats.vote_to_end(seat(game, 1), vote=True)
    page = visit(ann, game)
    assert page.text(".badge") == "Your turn"
    assert "vote to end this game" in page.text("#task .note")


def test_home_lists_your_turn_first(users, ann, bob):
    start_game([bob, ann], name="Theirs")
    start_game([ann, bob], name="Mine")
    open_table(ann, name="Open")
    start_game(users[1:3], name="Strangers")
    text = visit(ann, "/").text("main")
    assert text.index("Your turn in 1 game") < text.index("Mine") < text.index("Theirs") < text.index("Open")
    assert "Strangers" not in text


def test_find_lists_public_games_only(users, ann):
    open_table(ann, name="Come in")
    open_table(ann, name="Secret", public=False)
    start_game(users[:2], name="Watch us")
    start_game(users[:2], name="Hidden", public=False)
    assert visit(None, "/games/").text(".at-name b, .game-row-name b") == "Come in Watch us"


@pytest.mark.parametrize("where", ["game", "home"])
def test_the_queries_do_not_grow_with_the_game(game, users, ann, where):
    def queries():
        client = client_for(ann)
        with CaptureQueriesContext(connection) as captured:
            client.get(game.get_absolute_url() if where == "game" else "/")
        return len(captured)

    submit(game, Offer(0, 4, 4), Bid(1, 5), Bid(2, 6))
    early = queries()
    start_game(users)
    skip_to(game, lambda view: view.round >= 5 and view.auction and view.to_move == (0,))
    assert queries() == early <= 12


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        ("tables", "150"),
        ("plants", "cards in the deck"),
        ("players", "Capacity 0"),
        ("rules", "second network"),
    ],
)
def test_the_aids_are_open_to_anyone_watching(users, sheet, shown):
    game = start_game(users[:3], board="japan")
    assert shown in visit(None, f"{game.get_absolute_url()}aids/{sheet}/").text(".sheet-body")


def test_a_games_name_stays_text(users, ann):
    game = start_game(users[:2], name="<img src=x>")
    for where in (game, "/", "/games/", f"{game.get_absolute_url()}log/"):
        page = visit(ann, where)
        assert "<img src=x>" in page.text("html")
        assert not page.html.select("img[src=x]")
