"""Your round, by mouse, touch and keyboard and without scripts, and where things dock."""

import pytest
from playwright.sync_api import expect

from tests.browser import evening_scenes, scenes
from tests.browser.checks import phone_faults, scrolling, violations
from tests.browser.players import DESKTOP, PHONE, TABLET, confirm, enter, settled, type_number
from tests.browser.test_ways_to_play import press_on

CITIES = ("jacksonville", "tampa", "raleigh")


@pytest.fixture
def games(site):
    return site.call(scenes.planning)


@pytest.mark.firefox
def test_a_round_is_planned_by_taps_follows_to_another_device_and_is_played(browsers, games):
    page, rival = (browsers.open(games["auction"], session) for session in games["sessions"][:2])
    phone = browsers.open(games["auction"], games["sessions"][0], PHONE, color_scheme="dark")
    for plant in ("32", "26"):
        page.click(f"[data-ticks=plant-{plant}]")
        settled(page)
    for city in CITIES:  # without waiting for the answers
        page.click(f"#at-{city}")
    type_number(page.locator("[name=limit_32]"), 41)
    page.get_by_role("switch", name="Plant").check()
    expect(page.locator(".verdict")).to_have_text("You can bid up to 84 and still do all this.")
    expect(page.locator("#line-plant.is-on [name=limit_32]")).to_have_value("41")
    assert (scrolling(page), violations(page)) == ([], [])

    phone.evaluate("htmx.trigger(document.body, 'refresh')")  # as on coming back to it
    expect(phone.get_by_role("switch", name="Plant")).to_be_checked()
    expect(phone.locator("#line-build .city-row")).to_have_count(3)
    assert violations(phone) == []
    for tab in phone.locator("[name=tab]").all():
        tab.check()
        assert phone_faults(phone) == {}

    enter(rival, {"type": "offer", "plant": 32, "bid": 33})
    enter(browsers.open(games["auction"], games["sessions"][2]), {"type": "pass"})  # the next, clockwise
    expect(page.locator(".leader")).to_have_text("You in the lead 34")


@pytest.mark.firefox
def test_the_planner_works_by_keyboard(browsers, games):
    page = browsers.open(games["auction"], games["sessions"][0])
    press_on(page, "#add-plant summary", "Enter")
    press_on(page, "#want-26", "Space")
    expect(page.locator("#want-26")).to_be_focused()
    press_on(page, "#add-city summary", "Enter")
    press_on(page, ".near input", "Space")
    press_on(page, "#on-power", "Space")
    page.reload()
    expect(page.locator("#wanted-26, #line-build .city-row, #line-power.is-on")).to_have_count(3)


def test_the_planner_works_without_scripts(browsers, games):
    page = browsers.open(games["auction"], games["sessions"][0], PHONE, java_script_enabled=False)
    page.get_by_role("link", name="Plan your round").click()
    page.click("#add-city summary")
    page.check("[name=cities][value=tampa]")
    page.get_by_role("switch", name="Cities").check()
    page.click("#save-plan")
    expect(page.locator("#line-build.is-on .city-row")).to_contain_text("Tampa")
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(0)  # it would wipe what is being entered


@pytest.mark.parametrize("viewport", [DESKTOP, TABLET, PHONE], ids=["desktop", "tablet", "phone"])
def test_a_bid_shows_ones_own_plants_and_what_it_leaves(browsers, games, viewport):
    page = browsers.open(games["bid"], games["sessions"][2], viewport)
    confirm(page, lambda page: page.click("#pass"))
    page = browsers.open(games["bid"], games["sessions"][0], viewport)
    page.get_by_role("link", name="Plan cities").click()
    page.click("#add-city summary")
    page.check("[name=cities][value=tampa]")
    settled(page)
    page.get_by_role("link", name="Back to your turn").click()
    type_number(page.locator(".turn [name=bid]"), 120)
    expect(page.locator("#dock .warning")).to_contain_text("short of building in Tampa")
    dock = page.locator("#dock").bounding_box()["y"]
    for part in ("#own-plants", "#round-sum"):
        box = page.locator(part).bounding_box()
        assert box["y"] > 0 and box["y"] + box["height"] <= dock + 1, part


def test_a_small_screen_shows_all_that_is_planned_and_the_most_that_one_can_bid(browsers, site):
    games = site.call(evening_scenes.auctions)
    page = browsers.open(games["offer"], games["sessions"][0], PHONE)
    page.check("[name=plant][value='26']", force=True)
    expect(page.locator("#round-sum .note")).to_contain_text("You can bid up to 70")
    for viewport in (PHONE, TABLET):
        page.set_viewport_size(viewport)
        most, dock = (page.locator(part).bounding_box() for part in ("#round-sum .note", "#dock"))
        assert most["y"] + most["height"] <= dock["y"]
        assert page.locator("#planned span:has(b)").evaluate("line => line.scrollWidth <= line.clientWidth")
    for task in ("offer", "bid", "waiting"):
        page.goto(games[task])
        assert page.locator(".side").evaluate("side => side.scrollHeight <= side.clientHeight"), task


@pytest.mark.parametrize(
    ("viewport", "least_width"), [(DESKTOP, 730), (TABLET, 700)], ids=["desktop", "tablet"]
)
def test_a_sheet_docks_beside_the_map(browsers, games, viewport, least_width):
    page = browsers.open(games["auction"], games["sessions"][0], viewport)
    page.get_by_role("link", name="Chat").click()
    expect(page.locator("#say")).to_be_in_viewport()
    sheet, drawn = (page.locator(part).bounding_box() for part in ("#sheet", "#map"))
    assert drawn["width"] >= least_width
    assert sheet["x"] >= drawn["x"] + drawn["width"] or sheet["x"] + sheet["width"] <= drawn["x"]
    page.click("#at-tampa")  # and the table stays in use
    expect(page.locator("#at-tampa.chosen")).to_be_visible()
    expect(page.locator("#say")).to_be_visible()


def test_a_sheet_that_narrows_the_map_leaves_the_planned_cities_in_sight(browsers, games):
    page = browsers.open(games["auction"], games["sessions"][0])
    page.click("#at-raleigh")
    expect(page.locator("#at-raleigh.chosen")).to_be_visible()
    page.get_by_role("link", name="Chat").click()
    expect(page.locator("#say")).to_be_visible()
    for city in ("raleigh", "savannah"):
        expect(page.locator(f"#at-{city} .body")).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_the_map_has_the_screen_and_its_buttons_are_off_it(browsers, site):
    games = site.call(scenes.positions)
    page = browsers.open(games["build"], games["sessions"][0], PHONE)
    drawn, button = (
        page.locator("#map").bounding_box(),
        page.get_by_role("button", name="Zoom in").bounding_box(),
    )
    assert drawn["height"] > PHONE["height"] / 2
    assert button["y"] + button["height"] <= drawn["y"]
