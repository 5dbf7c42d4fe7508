"""Picking a region, and picking a board."""

import pytest
from playwright.sync_api import expect

from tests.browser import picking_scenes
from tests.browser.checks import phone_faults, scrolling, violations
from tests.browser.players import DESKTOP, PHONE, confirm, settled


def tap_mark(page, marks, number):
    """Where the region's number is, whatever takes the tap there."""
    box = page.locator(f"{marks} g", has_text=str(number)).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_regions_are_picked_on_a_phone_on_the_large_map_and_by_keyboard(browsers, site):
    made = site.call(picking_scenes.draft, "northern-europe", 3, 30)
    first, second, third = made["sessions"]
    phone = browsers.open(made["game"], first, PHONE, has_touch=True)
    desktop = browsers.open(made["game"], second, color_scheme="dark")
    settled(phone)
    tap_mark(phone, "#pick-overview .pick-marks", 3)
    expect(phone.locator("#play")).to_have_text("Pick North Sweden")
    assert (phone_faults(phone), violations(phone)) == ({}, [])
    confirm(phone, lambda page: page.tap("#play"))
    expect(phone.locator("#regions-picked")).to_contain_text("Picked by you")

    expect(desktop.locator("form.turn")).to_be_visible()
    settled(desktop)
    tap_mark(desktop, "#map-pick-marks", 5)
    expect(desktop.locator("#play")).to_have_text("Pick Finland")
    assert (scrolling(desktop), violations(desktop)) == ([], [])
    confirm(desktop)

    keys = browsers.open(made["game"], third)
    keys.locator("[name=region]").first.press("Space")
    expect(keys.locator("#play")).to_have_text("Pick Norway")
    confirm(keys, lambda page: page.press("#play", "Enter"))
    expect(phone.locator("#heading")).to_have_text("Choose a plant")
    expect(desktop.locator(".capsule")).to_have_count(21)


@pytest.mark.parametrize(
    ("viewport", "theme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_a_board_is_found_and_chosen_or_drawn(browsers, site, viewport, theme):
    session = site.call(picking_scenes.draft, "usa")["sessions"][0]
    page = browsers.open("/games/new/", session, viewport, color_scheme=theme)
    page.fill("#board-search", "nowhere")
    expect(page.locator(".no-boards span")).to_be_visible()
    page.fill("#board-search", "QUEBEC")
    page.press("#board-search", "Enter")
    expect(page.locator("#board-about h2")).to_have_text("Québec")
    expect(page.locator(".board-card:visible")).to_have_count(1)
    page.fill("#board-search", "tolls")
    for key in ("Tab", "Tab", "ArrowDown"):  # by way of the chosen board, which the search has hidden
        page.keyboard.press(key)
    expect(page.locator("#board-about h2")).to_have_text("Bremen")
    page.fill("#board-search", "")
    page.check("#board-europe")
    expect(page.get_by_label("Classic", exact=True)).to_be_disabled()
    page.check("#id_random_board")
    expect(page.get_by_label("Classic", exact=True)).to_be_checked()
    for board in ("europe", "korea"):
        page.check(f"#among-{board}")
    expect(page.locator("#board-about")).to_contain_text("from: Korea.")
    assert violations(page) == []
    assert viewport is DESKTOP or phone_faults(page) == {}
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".about h2")).to_have_text("Korea · Classic")


def test_the_shelves_and_the_random_board_work_without_script(browsers, site):
    session = site.call(picking_scenes.draft, "usa")["sessions"][0]
    page = browsers.open("/games/new/", session, PHONE, java_script_enabled=False)
    page.check("#shelf-unplayed")
    assert page.locator("#card-usa").bounding_box()["width"] == 1
    page.check("#id_random_board")
    page.check("#among-italy")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".about h2")).to_have_text("Italy · Classic")
