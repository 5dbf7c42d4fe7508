import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.players import PHONE, confirm, enter, settled, type_number


@pytest.fixture
def games(site):
    return site.call(scenes.positions)


@pytest.mark.firefox
def test_an_update_keeps_typing_focus_scroll_and_zoom(browsers, games):
    page = browsers.open(games["build"], games["sessions"][0], PHONE)
    elsewhere = browsers.open(games["power"], games["sessions"][0])
    page.get_by_role("button", name="Zoom in").click()
    page.check("#more-cities")
    page.check("[name=cities][value=tampa]")
    settled(page)
    page.focus("[name=cities][value=miami]")
    page.evaluate("document.querySelector('.next-cities').scrollTop = 300")
    look = """() => [document.activeElement.id, document.querySelector(".next-cities").scrollTop,
        document.getElementById("map-view").getAttribute("viewBox"),
        document.getElementById("play").innerText]"""
    before = page.evaluate(look)
    expect(page.locator(".top-button .count")).to_have_text("4")
    confirm(elsewhere)
    expect(page.locator(".top-button .count")).to_have_text("3")
    assert page.title().startswith("▶ Your turn · ")
    assert page.evaluate(look) == before


@pytest.mark.firefox
def test_an_update_keeps_a_half_typed_bid(browsers, games):
    page = browsers.open(games["offer"], games["sessions"][0])
    elsewhere = browsers.open(games["power"], games["sessions"][0])
    page.check("[name=plant][value='7']")
    type_number(page.locator("[name=bid]"), 1)
    confirm(elsewhere)
    expect(page.locator(".top-button .count")).to_have_text("3")
    page.keyboard.type("2")
    expect(page.locator("#play")).to_have_text("Offer plant 7 at 12")


@pytest.mark.firefox
def test_a_rivals_move_keeps_the_draft_and_an_open_aid(browsers, games):
    page, rival = (browsers.open(games["power"], session) for session in games["sessions"][:2])
    page.uncheck("[name=plants][value='5']")
    page.get_by_role("link", name="Chat").click()
    page.fill("#say [name=text]", "half a tho")
    confirm(rival)
    expect(page.locator(".news")).to_contain_text("powered 1 city")
    page.bring_to_front()  # in Firefox only one window has the focus
    expect(page.locator("#say [name=text]")).to_be_focused()
    expect(page.locator("#say [name=text]")).to_have_value("half a tho")
    page.keyboard.press("Escape")
    expect(page.locator("#play")).to_have_text("Power 2 cities, earn 33")


@pytest.mark.firefox
def test_the_home_page_and_a_spectator_follow(browsers, games):
    page = browsers.open(games["offer"], games["sessions"][0])
    home, spectator = browsers.open("/", games["sessions"][1]), browsers.open(games["offer"])
    enter(page, {"type": "offer", "plant": 7, "bid": 8})
    expect(home.get_by_role("heading", name="Bid on plant 7")).to_be_visible()
    expect(spectator.locator("h1")).to_contain_text("is bidding on plant 7")


@pytest.mark.firefox
def test_a_move_that_cannot_be_sent_says_so_and_keeps_the_draft(browsers, games):
    page = browsers.open(games["buy"], games["sessions"][0])
    type_number(page.locator("[name=coal]"), 5)
    settled(page)
    page.context.set_offline(True)
    page.click("#play")
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    confirm(page)
    expect(page.locator(".news")).to_contain_text("bought 5 coal")
    browsers.complaints.clear()  # the browser reports the failed request


@pytest.mark.firefox
def test_chat_is_live_and_keeps_a_half_typed_message(browsers, games):
    page, rival = (browsers.open(games["offer"], session) for session in games["sessions"][:2])
    page.get_by_role("link", name="Chat").click()
    page.fill("#say [name=text]", "Good luck <b>")
    page.keyboard.press("Enter")
    expect(rival.locator("#unread")).to_have_text("1")
    expect(page.locator("#say [name=text]")).to_have_value("")
    page.keyboard.type("half a tho")
    rival.get_by_role("link", name="Chat").click()
    expect(rival.locator("#chat-lines")).to_contain_text("Good luck <b>")
    rival.fill("#say [name=text]", "You too")
    rival.keyboard.press("Enter")
    expect(page.locator("#chat-lines")).to_contain_text("You too")
    expect(page.locator("#say [name=text]")).to_have_value("half a tho")
    rival.keyboard.press("Escape")
    expect(rival.locator("#unread")).to_have_count(0)


def test_notes_save_themselves(browsers, games):
    page = browsers.open(f"{games['offer']}notes/", games["sessions"][0])
    page.fill("textarea", "Save for plant 25")
    expect(page.locator("#saved")).to_have_text("Saved.")
    page.reload()
    expect(page.locator("textarea")).to_have_value("Save for plant 25")


@pytest.mark.firefox
def test_orders_are_left_out_of_turn_and_played(browsers, games):
    first, second, third = (browsers.open(games["offer"], session) for session in games["sessions"])
    enter(first, {"type": "offer", "plant": 7, "bid": 7})
    type_number(third.locator("#limit-waiting"), 12)
    third.get_by_role("button", name="Set this maximum").click()
    expect(third.locator(".given")).to_contain_text("Bid up to 12 for plant 7")
    third.click("#at-boston")
    expect(third.locator("#line-build .city-row")).to_contain_text("Boston")
    first.get_by_role("button", name="I’m out").click()
    type_number(second.locator(".turn [name=limit]"), 10)
    confirm(second)
    expect(first.locator(".news")).to_contain_text("bought plant 7 for 11")


def test_a_short_clock_counts_down_on_the_page(browsers, site):
    made = site.call(scenes.six_at_a_table)
    left = browsers.open(made["game"], made["sessions"][0]).locator(".deadline b")
    expect(left).to_have_text(re.compile(r"^[0-4]:\d\d left$"))
    expect(left).not_to_have_text(left.inner_text())


def test_six_browsers_cut_off_during_moves_catch_up(browsers, site):
    made = site.call(scenes.six_at_a_table)
    pages = [browsers.open(made["game"], session) for session in made["sessions"]]
    for page in pages:
        page.evaluate("window.neverReloaded = true")
    site.stop()
    site.call(scenes.play_some, made["game"], 9)
    site.start()
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-moves", "9", timeout=100_000)
        assert page.evaluate("window.neverReloaded")
    browsers.complaints.clear()  # the browsers report the failed connections


def test_a_move_made_while_the_table_is_being_fetched_is_not_missed(site, browsers, games):
    spectator, held = browsers.open(games["offer"]), []
    with spectator.expect_response("**/*stamp=*"):  # asked when the socket opens
        spectator.reload()
    spectator.route("**/*stamp=*", lambda route: held.append(route), times=1)
    with spectator.expect_request("**/*stamp=*"):
        site.call(scenes.play_some, games["offer"], 1)
        spectator.evaluate("htmx.trigger(document.body, 'htmx:wsBeforeMessage')")
    spectator.wait_for_timeout(100)
    asked = held[0].request.url.replace("club.test", "127.0.0.1")
    first = spectator.request.get(asked, headers={"HX-Request": "true"}).text()
    site.call(scenes.play_some, games["offer"], 2)
    spectator.evaluate("htmx.trigger(document.body, 'htmx:wsBeforeMessage')")
    held[0].fulfill(body=first, content_type="text/html")
    expect(spectator.locator("#table")).to_have_attribute("data-moves", "2", timeout=10_000)
