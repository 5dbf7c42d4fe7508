"""Choosing a board, and what a board does not offer (MB4)."""

import pytest

from games.engines.power_grid import power_grid
from games.engines.power_grid.boards import BOARDS
from games.models import Game
from tests.pages import visit

CREATE = ".primary[name=create]"


@pytest.fixture
def form(ann):
    return visit(ann, "/games/new/")


def test_every_board_has_a_card_that_leads_to_its_table(ann):
    links = [card["href"] for card in visit(None, "/games/").html.select("a.board-card:has(.thumbnail)")]
    assert sorted(links) == sorted(f"/games/new/?board={board}" for board in power_grid.boards)
    visit(ann, "/games/new/", board="europe").press(CREATE)
    assert Game.objects.get().description == "Europe · Recharged"


def test_a_link_to_an_unknown_board_says_so(ann):
    page = visit(ann, "/games/new/", board="atlantis")
    assert "There is no such board" in page.text()
    assert page.values("[name=board][checked]") == ["usa"]


def test_only_ones_own_games_count_as_played(game, ann, outsider):
    shelves = visit(ann, "/games/").html.select(".board-card:not([data-shelves~=unplayed])")
    assert [card["id"] for card in shelves] == ["card-usa"]
    assert not visit(outsider, "/games/").html.select("#shelf-unplayed")


def test_mb4_what_a_board_lacks_is_set_aside_until_one_offers_it(form):
    page = form.press("#show-board", board="manhattan", edition="classic", flux_generator="on")
    assert page.values("[name=edition]:not([disabled])") == ["recharged"]
    assert page.html.select("[name=flux_generator][disabled]")
    assert "in the Recharged edition only" in page.text("#not-offered")
    assert "without the Flux Generator" in page.text("#not-offered")
    page.press("#show-board", board="china").press("#show-board", board="italy").press(CREATE)
    game = Game.objects.get()
    assert (game.edition, game.options["flux_generator"]) == ("classic", True)


@pytest.mark.parametrize(
    ("choices", "named"),
    [
        ({"board": "europe", "edition": "classic"}, "edition"),
        ({"board": "india", "flux_generator": "on"}, "Flux"),
    ],
)
def test_mb4_a_table_with_what_its_board_lacks_is_refused_and_then_mended(form, choices, named):
    page = form.press(CREATE, **choices)
    assert named in page.text("[role=alert]")
    assert not Game.objects.exists()
    page.press(CREATE)
    assert Game.objects.get().board == choices["board"]


def test_a_random_board_is_any_of_the_ticked_that_fit(ann, monkeypatch):
    pools = []
    monkeypatch.setattr("random.SystemRandom.choice", lambda _, pool: pools.append(pool) or pool[-1])
    among = ["europe", "china", "italy", "korea"]
    page = visit(ann, "/games/new/").press("#show-board", random_board="on", among=among, flux_generator="on")
    assert "from: Italy and Korea." in page.text("#board-about")
    assert (page.text("#card-europe .misfit"), page.text("#card-china .misfit")) == (
        "Recharged only",
        "No Flux Generator",
    )
    page.press(CREATE)
    [pool] = [pool for pool in pools if hasattr(pool[0], "board")]
    assert ({each.board for each in pool}, Game.objects.get().board) == ({"italy", "korea"}, pool[-1].board)


def test_with_none_ticked_any_board_that_fits_may_be_drawn(form):
    page = form.press("#show-board", random_board="on")
    assert f"from the {len(power_grid.boards) - 2} boards" in page.text("#board-about")
    page.press(CREATE)
    assert Game.objects.get().edition == "classic"


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"among": ["europe", "manhattan"]}, "None of the ticked boards fits"),
        ({"among": ["atlantis"]}, "Select a valid choice"),
        ({"region_code": "101100"}, "Regions cannot be chosen for a random board"),
    ],
)
def test_a_random_board_that_cannot_be_drawn_is_refused(form, choices, reason):
    assert reason in form.press(CREATE, random_board="on", **choices).text("[role=alert]")
    assert not Game.objects.exists()


def test_every_board_has_a_short_line_of_its_own():
    lines = {board.tagline for board in BOARDS.values()}
    assert len(lines) == len(BOARDS) and all(0 < len(line) <= 30 for line in lines)
