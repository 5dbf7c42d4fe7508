"""What no form of ours would send gets a refusal, and never an error page."""

import pytest

from tests.leagues.seasons import make_season
from tests.pages import client_for, visit
from tests.tables import PASSWORD

LISTS = ["accounts/user", "games/game", "games/player", "talk/report", "leagues/season", "leagues/entrant"]


@pytest.mark.parametrize("name", ["ann", "ANN", "ａｎｎ"])
def test_staff_are_told_that_a_name_is_taken(boss, ann, name):
    page = visit(boss, "/admin/accounts/user/add/")
    page = page.press("[name=_save]", username=name, password1=PASSWORD, password2=PASSWORD)
    assert page.text(".errorlist") == "That name is taken."


def test_a_nul_in_a_filter_or_a_cookie_is_refused(boss, client):
    assert visit(boss, "/admin/games/game/", status__exact="a\0").status == 400
    assert client.get("/", HTTP_COOKIE='sessionid="abcdefgh\\000ijk"').status_code == 400


@pytest.mark.parametrize("ticked", ["NaN", "9" * 30, "\0", "-1"])
def test_a_ticked_row_that_is_no_row_is_refused(boss, ticked):
    entered = {"action": "delete_selected", "index": 0, "_selected_action": ticked}
    assert {client_for(boss).post(f"/admin/{each}/", entered).status_code for each in LISTS} == {400}


def test_an_endless_clock_on_a_season_is_refused(boss):
    page = visit(boss, f"/admin/leagues/season/{make_season().pk}/change/")
    assert "Select a valid choice" in page.press("[name=_save]", turn_time="9" * 30).text(".field-turn_time")
