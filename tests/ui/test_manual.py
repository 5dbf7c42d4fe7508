"""The rules pages, and that their figures are the engine's."""

import gzip
import re
from random import Random

import pytest

from games import catalog
from games.engines.power_grid import power_grid, printed
from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.fuel import KINDS, SPACES
from games.engines.power_grid.plants import BOX
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Options
from games.ui.power_grid.layout import load_layout
from games.ui.power_grid.manual.teacher import SECTIONS
from games.ui.power_grid.special_rules import special_rules
from tests.engines.positions import PLAYERS, new_game, play
from tests.pages import visit

pytestmark = pytest.mark.django_db
MANUAL = f"/rules/{power_grid.key}/"


def cells(page, table):
    rows = page.html.select(f"{table} tbody tr")
    return [[cell.get_text().strip() for cell in row.select("td")] for row in rows]


def check_tables(page, rules):
    sizes = rules.region_count, printed.PLANT_LIMIT, rules.step_2_cities, rules.end_cities
    assert cells(page, "#sizes") == [[str(table[count]) for count in PLAYERS] for table in sizes if table]
    kinds = [kind for kind in KINDS if rules.fuel_spaces[kind]]
    steps = "{}/{}/{}" if rules.has_steps else "{}"
    assert cells(page, "#refills")[: len(kinds)] == [
        [steps.format(*rules.resupply_table[kind][count]) for count in PLAYERS] for kind in kinds
    ]
    for kind in kinds:  # the first market's
        assert re.search(r"(\d+) left", page.text(f"li.{kind} .stock"))[1] == str(rules.opening_fuel()[kind])


def test_a_visitor_reaches_every_manual_and_its_anchors_exist():
    links = [link["href"] for link in visit(None, "/rules/").html.select(".manuals a[href^='/rules/']")]
    assert links == [f"/rules/{kind}/" for kind, entry in catalog.GAMES.items() if entry.ui.teacher]
    assert MANUAL in links
    for page in (visit(None, link) for link in links):
        ids = [found["id"] for found in page.html.select("[id]")]
        assert len(ids) == len(set(ids))
        assert {link["href"][1:] for link in page.html.select("a[href^='#']")} <= set(ids)
        assert len(gzip.compress(page.response.content)) < 30_000


@pytest.mark.parametrize("path", ["/rules/chess/", f"{MANUAL}mars/", f"{MANUAL}usa-deluxe/"])
def test_an_unknown_game_or_board_is_not_found(path):
    assert visit(None, path).status == 404


def test_the_tables_are_the_engines():
    page = visit(None, MANUAL)
    check_tables(page, latest_rules("usa", "classic"))
    assert page.text(".incomes dd").split() == list(map(str, printed.INCOME))
    assert page.text("#plants .plant-number").split() == list(map(str, BOX))
    assert len(page.html.select("#boards a")) == len(BOARDS)


def test_the_examples_show_what_their_words_say():
    page = visit(None, MANUAL)
    assert page.text("#auction-example li").endswith("Red bought plant 7 for 7 Green bought plant 8 for 8")
    assert "Blue bought plant 4 for 5" in page.text("#auction-example")
    assert page.text("#fuel-example li") == (
        "Blue bought 2 coal for 2 Red bought 3 oil for 9 Green bought 3 coal for 5"
    )
    assert "Blue built in Norfolk for 10" in page.text("#building-example")
    assert "8 from Raleigh + 10 house" in page.text("#building-example")
    assert page.text("#building-example .routes text").split() == ["3", "5"]
    assert "Red powered 2 cities and earned 33" in page.text("#power-example")
    assert page.text("#order-example tbody th") == "1. Green 2. Red 3. Blue"
    assert [row[-1] for row in cells(page, "#order-example")] == ["2", "2", "1"]
    assert page.text("#end-example tbody th") == "1. Blue 2. Red 3. Green"
    assert cells(page, "#end-example") == [["16", "16", "16"], ["17", "15", "15"], ["16", "17", "11"]]


def test_the_page_follows_a_change_in_the_engine(monkeypatch):
    monkeypatch.setattr(Rules, "incomes", tuple(income + 1 for income in printed.INCOME))
    monkeypatch.setattr(Rules, "starting_money", 60)
    monkeypatch.setitem(printed.END_CITIES, 3, 18)
    monkeypatch.setitem(SPACES, "oil", tuple(price + 1 for price in SPACES["oil"]))
    page = visit(None, MANUAL)
    check_tables(page, latest_rules("usa", "classic"))
    for words in (
        "starts with 60 Elektro",
        "Oil 2–9",
        "3 oil for 12",
        "earned 34",
        "(18 with three players)",
    ):
        assert words in page.text()
    assert page.text(".incomes dd").startswith("11 23 34")


@pytest.mark.parametrize(
    ("board", "edition"),
    [
        pytest.param(key, edition, marks=[] if key in ("russia", "manhattan") else [pytest.mark.slow])
        for key, board in BOARDS.items()
        for edition in board.editions
    ],
)
def test_a_boards_page_has_its_rules_map_and_tables(board, edition):
    page, rules = visit(None, f"{MANUAL}{board}-{edition}/"), latest_rules(board, edition)
    check_tables(page, rules)
    assert page.text("#special li") == " ".join(special_rules(rules, Options()))
    assert {city["id"] for city in page.html.select(".capsule")} == {f"at-{id}" for id in rules.map.cities}
    assert len(page.html.select(".region-list li")) == (0 if board == "manhattan" else len(rules.map.regions))
    assert bool(page.html.select(".north")) == bool(load_layout(rules.map.key).north)
    assert bool(page.html.select("#source")) == (board not in ("usa", "germany"))


def test_a_board_that_has_one_edition_has_one_page():
    assert visit(None, f"{MANUAL}europe/").text(".board-head nav") == "Recharged"
    assert visit(None, f"{MANUAL}europe-classic/").status == 404
    assert visit(None, f"{MANUAL}usa/").html.select(f"a[href='{MANUAL}europe/']")


def test_a_boards_own_cards_markets_and_boxed_plants_are_shown():
    assert visit(None, f"{MANUAL}india/").text("#own-cards .plant-number") == "6 14 19 24 30 38"
    assert cells(visit(None, f"{MANUAL}korea/"), "#refills")[4][0] == "1/2/1"  # the North's coal
    assert cells(visit(None, f"{MANUAL}china/"), "#boxed")[-1] == ["3, 4, 33"]


def test_unusual_slots_are_listed_by_step():
    assert ["10, 10", "–", "20"] in cells(visit(None, f"{MANUAL}japan/"), "#unusual")


def test_a_whole_game_meets_every_lesson_and_each_leads_to_a_section():
    entry, state, chance, lessons = catalog.GAMES[power_grid.key], new_game(), Random(0), {}
    while "result" not in lessons:
        view = power_grid.view(state, min(state.to_move, default=0))
        lessons |= {lesson.key: lesson for lesson in entry.ui.teacher.lessons(view)}
        if state.to_move:
            state = play(state, entry.bots["easy"](view, chance))
    assert set(lessons) == {
        *("aim", "offer", "bid", "scrap", "buy", "build", "power"),
        *("order", "growth", "step-2", "step-3", "end", "result"),
    }
    assert max(len(lesson.text) for lesson in lessons.values()) <= 200
    ids = {found["id"] for found in visit(None, MANUAL).html.select("article [id]")}
    assert {lesson.section for lesson in lessons.values()} | set(SECTIONS.values()) <= ids


def test_a_boards_tables_have_its_own_market_and_only_its_steps():
    australia = visit(None, f"{MANUAL}australia/")
    assert cells(australia, "#refills")[-1] == ["1/2/3", "1/2/3", "2/2/4", "2/3/5", "3/3/6"]
    assert "Uranium market" in australia.text("#gauge")
    assert "/" not in visit(None, f"{MANUAL}manhattan/").text("#refills")
