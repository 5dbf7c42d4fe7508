"""Every board is played on a phone: a turn of each kind."""

import pytest

from tests.browser import board_scenes
from tests.browser.checks import phone_faults
from tests.browser.players import PHONE, confirm, enter, settled
from tests.sampling import each_board_with

KINDS = {"pick", "offer", "bid", "scrap", "buy", "build", "power"}


def build_from_the_list(page, move):
    """A phone's map shows only a part of the board."""
    for city in move["cities"]:
        page.check("#more-cities")
        page.tap(f".city-row:has([value={city}])")
        settled(page)
    if move.get("jump"):
        page.select_option(".turn [name=special]", move["jump"])
    confirm(page)


@pytest.mark.parametrize(("board", "edition"), each_board_with(["classic", "recharged"])[1:])
def test_a_turn_of_each_kind_is_played_on_a_phone(browsers, site, board, edition):
    made = site.call(board_scenes.turns, board, edition)
    assert KINDS - set(made["turns"]) == ({"pick"} if board == "manhattan" else set())
    page = browsers.open("/accounts/login/", viewport=PHONE, has_touch=True)
    for kind, turn in made["turns"].items():
        wanted = turn["move"]
        browsers.sign_in(page, made["sessions"][turn["seat"]])
        page.goto(turn["path"])
        settled(page)
        assert phone_faults(page) == {}, kind
        (build_from_the_list if kind == "build" else enter)(page, wanted)
        played = site.call(board_scenes.first_move, turn["path"])
        for move in (played, wanted):
            move.get("cities", []).sort()  # the page finds the cheapest order
        assert played == wanted
