"""Reading the table: the map's opening view, a selected rival, and what is new."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser import glance_scenes
from tests.browser.checks import phone_faults, scrolling, violations
from tests.browser.players import DESKTOP, PHONE, settled
from tests.sampling import each_board_with

TABLET = {"width": 1024, "height": 768}
SMALL_MAP = {"width": 1399, "height": 768}  # three columns, and about a tablet's room for the map

MAP_FAULTS = """async () => {
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const svg = document.getElementById("map-view"), frame = svg.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const size = (text) => parseFloat(getComputedStyle(text).fontSize) * svg.getScreenCTM().a;
  const box = (part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const [x, y] = part.matches("text") ? [2, (bottom - top - 0.7 * size(part)) / 2] : [1, 1]; // to the ink
    return { left: left + x, right: right - x, top: top + y, bottom: bottom - y, part };
  };
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  // A letter sits in the empty corner of its city's box. test_layouts.py keeps it off other cities.
  const clash = (a, b) => meet(a, b) && !(a.part.matches(".letter *") && b.part.matches(".body"));
  const name = ({ part }) => part.closest(".capsule")?.id ?? part.textContent;
  const parts = all(".capsule .body, .names text, .costs text, #map-marks text").map(box);
  const aids = all("#legend, #zoom, #find-new").map(box).filter((aid) => meet(aid, frame));
  const cut = ({ left, right, top, bottom }) =>
    left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom;
  return {
    covered: parts.filter((part) => aids.some((aid) => meet(aid, part))).map(name),
    overlapping: parts.filter((a, at) => parts.slice(at + 1).some((b) => clash(a, b))).map(name),
    small: all("#map-view text").filter((text) => size(text) < 11.9).map((text) => text.textContent),
    unseen: parts.filter(cut).map(name),
  };
}"""


def map_faults(page, *allowed):
    return {name: found for name, found in page.evaluate(MAP_FAULTS).items() if found and name not in allowed}


def select(page, seat):
    page.click(f"#select-{seat}")
    expect(page.locator(f"#player-{seat} #outlook")).to_be_attached()


@pytest.mark.parametrize(("board", "counts"), each_board_with([(2, 4, 5), (3, 6)]), ids=str)
def test_the_map_opens_readable_and_uncovered_and_an_open_row_fits(browsers, site, board, counts):
    games = site.call(glance_scenes.late_games, board, counts)
    page = browsers.open(session=games.pop("sessions")[0])
    for name, path in games.items():
        for query in ("", "?rival=1"):
            page.set_viewport_size(DESKTOP)
            page.goto(path + query)
            assert map_faults(page) == {}, (name, query)
            assert scrolling(page) == [], (name, query)
            for viewport in (SMALL_MAP, TABLET):
                page.set_viewport_size(viewport)
                assert map_faults(page, "unseen") == {}, (name, query, viewport)
        page.set_viewport_size(DESKTOP)
        page.click("#all-prices summary")
        assert scrolling(page) == [], name


def test_on_a_phone_a_marked_city_and_a_button_tell_the_maps_rules(browsers, site):
    made = site.call(glance_scenes.mid_game, "south-africa", 5)
    page = browsers.open(made["game"], made["sessions"][0], PHONE, has_touch=True)
    page.check("#tab-map")
    page.tap(".zoom-row [data-zoom=fit]")
    page.tap("#map-marks .letter >> nth=0")
    expect(page.locator("#map-note")).not_to_be_empty()
    expect(page.locator("#map-rules")).to_be_hidden()
    page.tap(".show-rules")
    expect(page.locator("#map-rules")).to_contain_text("Abroad")
    expect(page.locator("#map-rules")).to_be_in_viewport(ratio=1)
    assert violations(page) == []


def test_on_a_phone_a_space_of_a_grid_is_a_fingers_size_and_takes_a_tap(browsers, site):
    made = site.call(glance_scenes.mid_game, "manhattan")
    page = browsers.open(made["game"], made["sessions"][0], PHONE, has_touch=True)
    unseen = map_faults(page)["unseen"]
    ids = page.eval_on_selector_all(".capsule.affordable", "all => all.map((each) => each.id)")
    space = page.locator("#" + next(each for each in ids if each not in unseen))
    target = space.locator(".target").bounding_box()
    assert round(min(target["width"], target["height"])) >= 44
    space.tap()
    expect(space).to_contain_class("chosen")


def test_a_small_map_is_fitted_to_the_regions_in_play(browsers, site):
    games = site.call(glance_scenes.late_games, "germany", [4])
    page = browsers.open(games["of 4"], games["sessions"][0])
    expect(page.locator(".faded text").first).to_be_visible()
    page.set_viewport_size(SMALL_MAP)
    assert map_faults(page) == {}
    expect(page.locator(".faded text").first).to_be_hidden()


@pytest.mark.parametrize(
    ("viewport", "theme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_an_open_row_and_all_prices_are_accessible(browsers, site, viewport, theme):
    games = site.call(glance_scenes.late_games, "germany", [4])
    page = browsers.open(games["of 4"] + "?rival=1", games["sessions"][0], viewport, color_scheme=theme)
    page.evaluate("document.getElementById('all-prices').open = true")
    for tab in ("players", "map", "markets") if viewport is PHONE else [None]:
        if tab:
            page.check(f"#tab-{tab}")
            assert phone_faults(page) == {}, tab
        assert violations(page) == [], tab


def test_a_rival_is_selected_and_put_away_by_keyboard_and_the_draft_stays(browsers, site):
    made = site.call(glance_scenes.far_apart)
    page = browsers.open(made["game"], made["sessions"][0])
    page.click("#at-tampa")
    expect(page.locator("#play")).to_contain_text("14")
    for seat in (2, 1):
        page.press(f"#select-{seat}", "Enter")
        expect(page.locator(f"#select-{seat}")).to_have_attribute("aria-expanded", "true")
    expect(page.locator("#select-1")).to_be_focused()
    page.click("#at-jacksonville")
    settled(page)
    expect(page.locator("#outlook")).to_be_visible()
    page.press("#deselect", "Enter")
    expect(page.locator("#at-tampa.chosen")).to_be_visible()
    expect(page.locator(".capsule.chosen")).to_have_count(1)
    expect(page.locator("#select-1")).to_be_focused()


def test_a_rival_and_all_prices_outlast_a_live_update(browsers, site):
    made = site.call(glance_scenes.waiting_for_fuel)
    page = browsers.open(made["game"], made["sessions"][0])
    select(page, 1)
    page.click("#all-prices summary")
    site.call(glance_scenes.buy_coal, made["game"])
    page.evaluate("htmx.trigger(document.body, 'refresh')")
    expect(page.locator("#all-prices .coal .token:visible")).to_have_count(20)
    expect(page.locator("#player-1 #outlook")).to_be_visible()
    page.click("#outlook .details")
    expect(page.locator(".holding").first).to_contain_text("Portland")


def test_a_rival_and_all_prices_without_javascript(browsers, site):
    made = site.call(glance_scenes.far_apart)
    page = browsers.open(made["game"], made["sessions"][0], java_script_enabled=False)
    select(page, 1)
    frame = page.locator("#map-view").bounding_box()
    assert page.locator("#legend").bounding_box()["y"] >= frame["y"] + frame["height"]
    page.click("#all-prices summary")
    expect(page.locator(".levels.uranium")).to_be_visible()
    page.click("#deselect")
    expect(page.locator("#outlook")).to_have_count(0)


def test_on_a_phone_one_tap_finds_new_houses_and_one_leads_from_a_rival_to_their_network(browsers, site):
    made = site.call(glance_scenes.far_apart)
    page = browsers.open(made["game"], made["sessions"][0], PHONE, has_touch=True)
    page.check("#tab-map")
    faults = map_faults(page)
    assert list(faults) == ["unseen"] and "at-seattle" in faults["unseen"]
    page.tap("#find-new")
    assert "at-seattle" not in map_faults(page)["unseen"]
    expect(page.locator("#find-new")).to_be_hidden()
    page.check("#tab-players")
    select(page, 0)
    page.tap("#outlook .see-map")
    expect(page.locator("#deselect")).to_be_visible()
    assert "at-savannah" not in map_faults(page)["unseen"]


def test_six_markers_on_one_number_do_not_overlap(browsers, site):
    made = site.call(glance_scenes.all_level)
    page = browsers.open(made["game"], made["sessions"][0])
    boxes = [marker.bounding_box() for marker in page.locator(".track .icon").all()]
    assert len(boxes) == 6
    assert all(abs(one["x"] - other["x"]) >= one["width"] for one, other in combinations(boxes, 2))
    assert scrolling(page) == []
