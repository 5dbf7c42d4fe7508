"""Dunkelflaute in a browser: whole games, every way of placing dice, and the look of every phase."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import dunkelflaute_scenes as scenes
from tests.browser.checks import phone_faults, scrolling, violations
from tests.browser.players import DESKTOP, PHONE, TABLET, confirm, settled, tap
from tests.browser.test_ways_to_play import press_on


def by_touch(page, selector):
    tap(page.locator(selector).first)
    settled(page)


def by_keyboard(page, selector):
    press_on(page, selector, "Space")


def place_dice(page, press):
    """One die by hand if one fits, and the rest by the button."""
    if page.locator(".is-open").count():
        press(page, "[name=dice]")
        if page.locator(fits := ".tile:not(.storage) .is-fits").count():
            confirm(page, lambda page: press(page, fits))
            expect(page.locator(".stage .is-filled")).to_have_count(1)
        press(page, "#assist")


@pytest.mark.parametrize(
    ("variant", "press", "device"),
    [
        ("Base game", by_touch, {"viewport": PHONE, "has_touch": True}),
        pytest.param("Carbon variant", by_keyboard, {}, marks=pytest.mark.firefox),
    ],
    ids=["base by touch", "carbon by keyboard"],
)
def test_a_whole_game(browsers, site, variant, press, device):
    page = browsers.open("/games/new/", site.call(scenes.someone)["sessions"][0], **device)
    page.get_by_role("link", name="Dunkelflaute").click()
    for choice in (variant, "2"):
        page.get_by_label(choice, exact=True).check()
        settled(page)
    page.get_by_role("button", name="Open the table").click()
    page.click("#add-normal")
    kinds = set()
    while page.wait_for_selector(".dock, .result").get_attribute("id") == "dock":
        kinds.add(kind := re.search(r"to-(\w+)", page.locator("main").get_attribute("class"))[1])
        if kind == "place":
            place_dice(page, press)
        confirm(page, lambda page: press(page, "#play"))
        expect(page.locator("h1")).to_be_focused()
    assert kinds >= {"claim", "remove", "spend", "place"}
    expect(page.locator("h1")).to_contain_text("win")
    expect(page.locator(".top-board")).to_contain_text(variant)
    page.get_by_role("link", name="Result and charts").click()
    expect(page.locator(".chart")).to_have_count(4 if variant == "Carbon variant" else 3)


@pytest.mark.firefox
def test_a_rivals_move_and_a_second_tab_leave_the_placement_alone(browsers, site):
    made = site.call(scenes.a_hand)
    page, second_tab, rival = (browsers.open(made["game"], made["sessions"][at]) for at in (0, 0, 1))
    page.check("[name=dice][value='2']")
    expect(page.locator(".is-fits")).to_have_count(5)
    confirm(rival)
    expect(page.locator("#player-1")).to_contain_text("finished")
    expect(page.locator("[name=dice]:checked")).to_have_count(1)
    page.bring_to_front()  # in Firefox only one window has the focus
    confirm(page, lambda page: page.click("#slot-1-0"))
    expect(page.locator("#slot-1-0")).to_be_focused()
    for tab in (page, second_tab):
        expect(tab.locator("#energy b")).to_have_text("2")
        expect(tab.locator("[name=dice]:checked")).to_have_count(0)


def test_dice_are_placed_without_javascript(browsers, site):
    made = site.call(scenes.a_hand)
    page = browsers.open(made["game"], made["sessions"][0], java_script_enabled=False)
    page.check("[name=dice][value='2']")
    page.click("#price")
    expect(page.locator(".is-fits")).to_have_count(5)
    page.click("#slot-1-0")
    expect(page.locator("#energy b")).to_have_text("2")
    page.click("#assist")
    page.get_by_role("button", name="Finish with 8 energy").click()
    expect(page.locator("h1")).to_contain_text("is making energy")


@pytest.mark.parametrize("viewport", [DESKTOP, TABLET], ids=["desktop", "tablet"])
def test_a_sheet_covers_neither_the_parks_nor_the_turn(browsers, site, viewport):
    made = site.call(scenes.a_hand)
    page = browsers.open(made["game"], made["sessions"][0], viewport)
    page.get_by_role("link", name="Chat").click()
    expect(page.locator("#say")).to_be_in_viewport()
    sheet, stage, dock = (page.locator(part).bounding_box() for part in ("#sheet", ".stage", "#dock"))
    assert sheet["x"] + sheet["width"] <= stage["x"]
    assert dock["y"] + dock["height"] <= sheet["y"] + 1


@pytest.mark.parametrize(("players", "theme", "audited"), [(2, "dark", DESKTOP), (4, "light", PHONE)])
def test_every_phase_fits_and_is_accessible(browsers, site, players, theme, audited):
    games = site.call(scenes.every_phase, players)
    page = browsers.open(session=games.pop("sessions")[0], color_scheme=theme)
    for phase, path in games.items():
        page.set_viewport_size(DESKTOP)
        page.goto(path)
        if phase == "place":
            page.locator("[name=dice]").first.check()
            settled(page)
        assert scrolling(page) == [], phase
        page.set_viewport_size(audited)
        assert violations(page) == [], phase
        page.set_viewport_size(PHONE)
        for tab in page.locator("[name=tab]").all():
            tab.check()
            assert phone_faults(page) == {}, phase
    others = ("/games/new/dunkelflaute/", "/rules/dunkelflaute/", f"{games['over']}result/")
    for path in (
        others if audited is PHONE else (f"{games['bid']}aids/{name}/" for name in ("slots", "tiles"))
    ):
        page.goto(path)
        assert (violations(page), phone_faults(page)) == ([], {}), path


@pytest.mark.parametrize("language", ["en", "de", "fr", "ru"])
def test_the_rules_give_each_tiles_whole_name(browsers, language):
    page = browsers.open("/rules/", viewport=PHONE, locale=language)
    for path in ("/rules/", "/rules/dunkelflaute/"):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        fits = page.locator(".tile-name").evaluate_all("all => all.map(e => e.scrollWidth <= e.clientWidth)")
        assert set(fits) == {True}, path
