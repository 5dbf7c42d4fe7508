import io
import json

import pytest
from django.core.management import call_command

from accounts import tokens
from tests.pages import Page, visit


@pytest.fixture
def demo(db, monkeypatch):
    monkeypatch.setattr("powergrid.processes.prepare.migrate", lambda: None)

    def run():
        call_command("demo", "--json", stdout=(output := io.StringIO()))
        return json.loads(output.getvalue())

    return run


@pytest.mark.slow
def test_the_demo_has_a_game_in_each_phase_that_its_players_can_move_in(demo):
    made = demo()
    assert {game["phase"] for game in made["games"]} >= {
        "picking",
        "auction",
        "fuel",
        "building",
        "power",
        "over",
    }
    user = made["users"][0]
    client = (
        visit(None, "/accounts/login/")
        .press("main .primary", login=user["username"], password=user["password"])
        .client
    )
    for game in made["games"]:
        assert bool(Page(client, client.get(game["url"])).html.select("#play, #pass")) == (
            game["phase"] != "over"
        )
        assert (user["username"] in game["to_move"]) == (game["phase"] != "over")
    games = Page(client, client.get(f"{made['league']}1/games/"))
    assert games.html.select(".fixture.played") and games.html.select(".fixture.running")


@pytest.mark.slow
def test_a_second_demo_takes_over_no_account(demo):
    first, second = demo()["users"], demo()["users"]
    assert not {user["username"] for user in first} & {user["username"] for user in second}
    assert len({user["password"] for user in first + second}) == 12
    for user in first + second:
        token = tokens.find(user["token"])
        assert (token.user.username, token.can_play) == (user["username"], True)
