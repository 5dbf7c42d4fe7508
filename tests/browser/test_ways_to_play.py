"""By keyboard, by touch, and without JavaScript."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.firefox import is_firefox
from tests.browser.players import PHONE, confirm, settled, sign_up

MAX_TABS = 60
IS_BEHIND = """(selector) => [...document.querySelectorAll(selector)].every((each) =>
  document.activeElement.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING)"""


@pytest.fixture
def games(site):
    return site.call(scenes.positions)


def press_on(page, selector, key):
    for _ in range(MAX_TABS):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            page.keyboard.press(key)
            return settled(page)
        # Once Tab has left the page for Firefox's toolbar, its driver cannot bring the focus back.
        goes_back = is_firefox(page) and page.evaluate(IS_BEHIND, selector)
        page.keyboard.press("Shift+Tab" if goes_back else "Tab")
    raise AssertionError(f"Tab does not reach {selector}.")


def turn_by_keyboard(page, *, powers_by_hand):
    """Buys a plant whenever it can, and builds one city a round."""
    kind = re.search(r"to-(\w+)", page.locator("main").get_attribute("class"))[1]
    if kind == "offer" and page.locator(".pick:not(.dear)").count():
        press_on(page, "[name=plant]", "Space")
    elif kind == "build" and page.locator(".next-cities .city-row:not(.dear)").count():
        press_on(page, ".next-cities [name=cities]", "Space")
    elif kind == "buy":
        press_on(page, "[name=preset]", "Enter")
    if kind == "build" and powers_by_hand and page.locator("#then").count():
        press_on(page, "#then summary", "Enter")
        press_on(page, "[name=run]", "ArrowDown")
    plays = kind != "bid" and page.locator("#play:not(.unready)").count()
    confirm(page, lambda page: press_on(page, "#play" if plays else "#pass", "Enter"))
    return kind


@pytest.mark.firefox
def test_a_whole_game_by_keyboard_alone(browsers):
    page = browsers.open("/accounts/signup/")
    sign_up(page, "keys")
    page.wait_for_url("/")
    with page.expect_navigation():
        press_on(page, ".start .primary", "Enter")
    kinds = set()
    while page.wait_for_selector(".dock, .result").get_attribute("id") == "dock":
        kinds.add(turn_by_keyboard(page, powers_by_hand="power" not in kinds))
        expect(page.locator("h1")).to_be_focused()
    assert kinds >= {"offer", "scrap", "buy", "build", "power"}
    expect(page.locator("h1")).to_contain_text("win")


def test_a_turn_of_each_kind_without_javascript(browsers, games):
    page, rival = (
        browsers.open(session=session, java_script_enabled=False) for session in games["sessions"][:2]
    )

    def play(page, button, logged):
        page.click("#price")
        expect(page.locator("#play")).to_have_text(button)
        page.click("#play")
        expect(page.locator(".news")).to_contain_text(logged)

    page.goto(games["offer"])
    page.check("[name=plant][value='7']")
    play(page, "Offer plant 7 at 7", "offered plant 7 at 7")
    rival.goto(games["offer"])
    rival.fill("[name=bid]", "9")
    play(rival, "Bid 9", "raised to 9")
    page.goto(games["scrap"])
    page.check("[name=plant][value='6']")
    play(page, "Buy plant 6 for 6", "bought plant 6")
    page.check("[name=scrap][value^='7/']")
    play(page, "Scrap plant 7", "scrapped plant 7 and lost 5 oil")
    page.goto(games["buy"])
    page.fill("[name=coal]", "5")
    play(page, "Buy 5 fuel for 7", "bought 5 coal")
    page.goto(games["build"])
    page.check("[name=cities][value=tampa]")
    play(page, "Build 1 for 14, then power 2", "built in Tampa")
    page.goto(games["power"])
    page.uncheck("[name=plants][value='5']")
    play(page, "Power 2 cities, earn 33", "powered 2 cities")
    page.get_by_role("link", name="Tables").click()
    expect(page.locator(".incomes")).to_be_visible()


@pytest.mark.parametrize(("phase", "logged"), [("buy", "bought 4 coal"), ("power", "powered 3 cities")])
def test_a_usual_fuel_or_power_turn_is_one_tap(browsers, games, phase, logged):
    page = browsers.open(games[phase], games["sessions"][0], PHONE, has_touch=True)
    confirm(page, lambda page: page.tap("#play"))
    expect(page.locator(".news")).to_contain_text(logged)


def test_quick_taps_are_all_counted(browsers, games):
    page = browsers.open(games["buy"], games["sessions"][0], PHONE, has_touch=True)
    page.evaluate("() => { for (const _ of 'abc') document.querySelector('[id^=more-oil]').click(); }")
    expect(page.locator("#play")).to_have_text("Buy 7 fuel for 14")


def view_box(page):
    return [round(float(number)) for number in page.locator("#map-view").get_attribute("viewBox").split()]


@pytest.mark.firefox
def test_the_map_zooms_and_pans_by_wheel_mouse_and_keys(browsers, games):
    page = browsers.open(games["build"], games["sessions"][0])
    whole = view_box(page)
    page.hover("#at-omaha")
    page.mouse.wheel(0, -300)
    page.wait_for_function("() => document.getElementById('map-view').viewBox.baseVal.width < 1000")
    zoomed = view_box(page)
    page.mouse.down()
    page.mouse.move(600, 200, steps=3)
    page.mouse.up()
    dragged = view_box(page)
    assert dragged[0] > zoomed[0]
    expect(page.locator("#play")).to_have_text("Build nothing, then power 1")  # a drag is no tap
    page.press("#map-view", "ArrowLeft")
    assert view_box(page)[0] < dragged[0]
    page.press("#map-view", "0")
    assert view_box(page) == whole


def test_the_map_pinches_pans_and_takes_taps_on_a_phone(browsers, games):
    page = browsers.open(games["build"], games["sessions"][0], PHONE, has_touch=True)
    page.tap("#at-jacksonville")
    expect(page.locator("#play")).to_have_text("Build 1 for 10, then power 2")
    screen, top = page.context.new_cdp_session(page), page.locator("#map").bounding_box()["y"]

    def swipe(*frames):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*frames, ()), strict=True):
            points = [{"x": x, "y": top + 60, "id": finger} for finger, x in enumerate(xs)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return view_box(page)

    start = view_box(page)
    assert start[2] == PHONE["width"]  # it opens at full size
    assert swipe([100], [200])[0] == start[0] - 100
    assert swipe([150, 200], [125, 225])[2] == pytest.approx(start[2] / 2, abs=2)


def test_regions_are_picked_on_the_small_map(browsers, games):
    page = browsers.open("/games/new/", games["sessions"][0])
    page.check("[name=board][value=japan]")
    page.click("#regions summary")
    expect(page.locator("[name=regions]")).to_have_count(5)
    page.locator("#regions text").nth(1).click(force=True)
    expect(page.get_by_label("2. East")).to_be_checked()
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_role("alert")).to_have_text("4 players play on 4 regions, not 1.")


def test_the_map_stays_under_the_finger_when_a_warning_appears(browsers, games):
    page = browsers.open(games["build"], games["sessions"][0], PHONE, has_touch=True)
    page.check("#tab-map")
    page.tap("#at-savannah")
    expect(page.locator("#map-note")).to_have_text("You already have a house in Savannah.")
    before = page.locator("#at-savannah").bounding_box()
    for city in ("seattle", "boston"):  # together too dear
        page.evaluate("city => { document.querySelector(`[value=${city}]`).checked = true; }", city)
    page.tap("#at-jacksonville")
    expect(page.locator(".dock .note")).to_be_visible()
    assert page.locator("#at-savannah").bounding_box() == pytest.approx(before, abs=1)
