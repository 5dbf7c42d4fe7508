"""What a board does to a city or a route shows on the map."""

from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.utils import translation

from games.engines.power_grid import power_grid
from games.engines.power_grid.boards.manhattan import ManhattanFacts
from games.ui.power_grid import routes, table
from games.ui.power_grid.plans import BuildPlan
from games.ui.power_grid.rivals import Rival
from games.ui.protocol import Focus, Seat
from tests.engines.positions import player, turn

SEATS = [Seat(at, colour, colour, is_you=not at) for at, colour in enumerate(("red", "blue", "green"))]


def building(board, cities=(), **fields):
    return power_grid.view(
        turn("building", player(cities=cities), board=board, edition="recharged", **fields), 0
    )


def drawn(view, planned=None):
    shown = table.context(view, SEATS, Focus(), None if planned is None else BuildPlan(view, planned))
    return BeautifulSoup(
        render_to_string("games/power_grid/map.html", {**shown, "view": view}), "html.parser"
    )


def texts(page, selector):
    return [" ".join(each.get_text().split()) for each in page.select(selector)]


def test_a_board_without_such_rules_has_no_marks_and_no_key_to_them():
    assert drawn(building("usa")).select(".marks > *, #map-rules, .show-rules") == []


def test_each_district_shows_its_toll_and_a_plan_lights_those_that_it_pays():
    page = drawn(building("bremen", ["seehausen"]), ["groepelingen"])
    assert len(page.select("#map-marks .toll")) == 25
    assert sorted(texts(page, "#map-tolls .toll")) == ["+8", "+9"]
    assert "toll" in texts(page, "#map-rules")[0]


def test_a_first_house_lights_no_toll():
    assert drawn(building("bremen"), ["mitte"]).select("#map-tolls .toll") == []


def test_free_links_show_no_costs_unless_others_have_one():
    assert drawn(building("bremen", ["seehausen"]), ["strom"]).select(".costs text, #map-routes text") == []
    assert "0" in texts(drawn(building("india")), ".costs text")


def test_cities_with_one_rule_share_a_letter_and_the_key_names_them():
    page = drawn(building("central-europe"))
    assert sorted(texts(page, ".letter text")) == ["A"] * 20 + ["B"]
    free, garbage = texts(page, "#map-rules p")
    assert free.startswith("A Nuclear-free") and "Graz" in free and "Praha" not in free
    assert garbage.startswith("B") and garbage.endswith("Wien")
    assert "garbage" in texts(page, "#at-wien title")[0]
    assert "garbage" in page.select_one("#at-wien")["data-note"]


def test_the_key_leaves_out_the_rules_of_regions_that_are_out_of_play():
    view = building("central-europe", regions=["czechia", "slovakia", "hungary"])
    assert drawn(view).select(".letter, #map-rules") == []


def test_a_slot_that_costs_nothing_shows_0():
    assert texts(drawn(building("south-africa")), "#at-lesotho text") == ["0"]


def test_a_blocked_space_shows_no_cost_takes_no_tap_and_is_listed():
    page = drawn(building("manhattan", facts=ManhattanFacts(blocked=("space-10", "space-9"))), [])
    assert [each["id"] for each in page.select(".blocked")] == ["at-space-9", "at-space-10"]
    assert page.select(".blocked text, .blocked[data-city]") == []
    assert texts(page, "#map-rules p")[-1].endswith("Space 9 and Space 10")


def test_a_space_without_a_label_tells_its_name_when_tapped():
    with translation.override("de"):
        page = drawn(building("manhattan"))
    assert page.select(".names text") == []
    assert page.select_one("#at-space-7")["data-note"] == "Feld 7"


def test_the_legend_speaks_of_later_slots_only_where_there_are_any():
    assert "opens later" in texts(drawn(building("bremen")), "#legend")[0]
    assert "opens later" not in texts(drawn(building("manhattan")), "#legend")[0]


def test_a_route_with_no_links_under_it_is_priced_but_not_drawn():
    for board, held, far, price in (
        ("uk-ireland", "cardiff", "cork", "30"),
        ("australia", "perth", "hobart", "30"),
    ):
        page = drawn(building(board, [held]), [far])
        assert texts(page, ".chosen .sum") == [price]
        assert {path["d"] for path in page.select("#map-routes path")} == {""}
        assert drawn(building(board, [held, far])).select("#map-networks path") == []


def test_a_network_and_a_way_are_drawn_on_each_side_of_a_gap():
    for board, cities in (
        ("uk-ireland", ["cardiff", "newport", "cork", "limerick"]),
        ("australia", ["perth", "bunbury", "hobart", "launceston"]),
    ):
        view = building(board, cities)
        ((_, path),) = routes.networks(view, SEATS)
        assert path.count("M") == 4  # two links, each broken for its cost
        assert routes.way(view, Rival(view, SEATS[0]))
