import re

import pytest
from playwright.sync_api import expect

from tests.browser import checks, evening_scenes, scenes
from tests.browser.players import PHONE, TABLET, confirm, enter, settled

COUNT_NOTES = """() => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""
# When each piece first begins to arrive, as its page would show it.
WATCH_ARRIVALS = """() => {
    const { animate } = Element.prototype;
    window.arrivals = [];
    Element.prototype.animate = function (frames, timing) {
        const { pieces } = this.closest("[data-pieces]").dataset;
        const owner = this.closest("[data-owner]")?.dataset.owner;
        arrivals.push({ pieces, owner, look: this.classList[0], at: performance.now() + timing.delay });
        return animate.call(this, frames, timing);
    };
}"""


@pytest.fixture
def games(site):
    return site.call(evening_scenes.evening)


@pytest.mark.parametrize("game", ["auction", "dice"])
def test_a_rival_is_seen_to_come_to_hide_and_to_go(browsers, games, game):
    page = browsers.open(games[game], games["sessions"][0])
    dot, fetched = page.locator("#player-1 .here"), []
    expect(page.locator("body")).to_have_attribute("data-present", "")
    settled(page)
    page.on("request", lambda request: "stamp=" in request.url and fetched.append(request.url))
    rival = browsers.open(games[game], games["sessions"][1])
    expect(dot).to_be_visible()
    expect(rival.locator("#face .here")).to_be_visible()
    rival.goto("/accounts/preferences/")
    expect(dot).to_be_hidden()
    assert fetched == []
    rival.get_by_label("Hide that I am online").check()
    rival.get_by_role("button", name="Save").click()
    rival.goto(games[game])
    expect(rival.locator("#player-0 .here")).to_be_visible()
    expect(dot).to_be_hidden()


def test_the_title_and_one_sound_mark_the_turn(browsers, games):
    first, second = (browsers.open(games["auction"], session) for session in games["sessions"])
    assert first.title().startswith("▶ Your turn · ")
    second.click("#sound-switch")
    expect(second.locator("#sound-switch")).to_have_attribute("aria-pressed", "true")
    other_tab = second.context.new_page()
    other_tab.goto(games["auction"])
    other_tab.click("#heading")
    for page in (first, second, other_tab):
        page.evaluate(COUNT_NOTES)
    waiting_title = second.title()
    assert re.match(r"\w+’s game", waiting_title)
    enter(first, {"type": "offer", "plant": 4, "bid": 4})
    expect(first).to_have_title(waiting_title)
    for page in (second, other_tab):
        expect(page).to_have_title(f"▶ Your turn · {waiting_title}")
    enter(second, {"type": "bid", "bid": 5})
    expect(first).to_have_title(f"▶ Your turn · {waiting_title}")
    settled(first)
    assert (first.evaluate("notes"), second.evaluate("notes") + other_tab.evaluate("notes")) == (0, 2)


def test_houses_arrive_one_mover_after_another_unless_motion_is_reduced(browsers, games):
    calm = browsers.open(games["build"], games["sessions"][0], reduced_motion="reduce")
    rival = browsers.open(games["build"], games["sessions"][1])
    for page in (calm, rival):
        page.evaluate(WATCH_ARRIVALS)
    enter(calm, {"type": "build", "cities": ["tampa"]})
    expect(rival.locator("#play")).to_be_visible()
    arrivals, movers = rival.evaluate("arrivals"), ("red", "purple", "green")
    assert {each["owner"] for each in arrivals if each["look"] == "house"} == set(movers)
    starts = [min(each["at"] for each in arrivals if each["owner"] == who) for who in movers]
    assert starts[0] + 200 < starts[1] < starts[2] - 200
    rival.click("#at-new-york")
    assert rival.evaluate("document.getAnimations().filter(({ id }) => id === 'arrival').length") == 0
    expect(rival.locator("#play")).to_contain_text("Build 1")
    expect(calm.locator("#table")).to_have_attribute("data-moves", "3")
    assert calm.evaluate("arrivals") == []


def test_a_plant_and_fuel_arrive_in_their_owners_row(site, browsers):
    games = site.call(scenes.positions)
    page = browsers.open(games["offer"], games["sessions"][0])
    for game, moves, look in (("buy", 1, "coal"), ("offer", 6, "chip")):
        page.goto(games[game])
        page.evaluate(WATCH_ARRIVALS)
        site.call(scenes.play_some, games[game], moves)
        page.evaluate("htmx.trigger(document.body, 'refresh')")
        expect(page.locator("#table")).not_to_have_attribute("data-moves", "0")
        assert look in {each.get("look") for each in page.evaluate("arrivals") if each["pieces"] == "player"}


def test_a_bid_arrives_on_a_tile(browsers, games):
    first, second = (browsers.open(games["dice"], session) for session in games["sessions"])
    second.evaluate(WATCH_ARRIVALS)
    first.locator(".bids .pick").first.click()
    confirm(first)
    expect(second.locator("#play")).to_be_visible()
    assert {each["look"] for each in second.evaluate("arrivals") if each["pieces"] == "offer"} == {"disc"}


def test_the_bank_ticks_stands_still_in_a_pause_and_runs_out(site, browsers, games):
    page = browsers.open(games["auction"], games["sessions"][0], PHONE)
    rival = browsers.open(games["auction"], games["sessions"][1])

    def leave(seconds):
        site.call(evening_scenes.leave_seconds, games["auction"], seconds)
        page.evaluate("htmx.trigger(document.body, 'refresh')")  # another process reaches no socket

    turn, bank = page.locator("#face .turn-time"), page.locator("#face .bank b")
    expect(turn).not_to_have_text(turn.inner_text())
    expect(bank).to_have_text("5:00")
    leave(301)
    expect(bank).to_have_text(re.compile(r"4:5\d"))
    expect(turn).to_be_hidden()

    page.check("[name=plant][value='5']")
    settled(page)
    page.click("#pause-menu summary")
    page.get_by_role("button", name="15 min").click()
    rival.click("#agree")
    expect(page.locator("#pause")).to_contain_text("Paused until")
    stood, countdown = bank.inner_text(), page.locator("#pause [data-seconds]")
    expect(countdown).to_have_text(re.compile(r"14:5\d left"))
    assert bank.inner_text() == rival.locator("#face .bank b").inner_text() == stood
    assert (checks.phone_faults(page), checks.violations(page)) == ({}, [])
    for each in (page, rival):
        each.click("#ready")
    expect(bank).not_to_have_text(stood)
    expect(page.locator("#play")).to_have_text("Offer plant 5 at 5")

    leave(1)
    expect(rival.locator("#news")).to_contain_text("ran out of time")
    expect(rival.locator("#banks")).to_contain_text("0:00")


def test_a_live_table_follows_without_its_socket(browsers, games):
    first, second = (
        browsers.open(games["auction"], games["sessions"][0]),
        browsers.open("/rules/", games["sessions"][1]),
    )
    second.add_init_script("window.WebSocket = class extends EventTarget {}")  # one that never opens
    second.goto(games["auction"])
    enter(first, {"type": "offer", "plant": 4, "bid": 4})
    expect(second.locator("#play")).to_be_visible()


def test_the_clock_leaves_the_planner_its_room_on_a_tablet(browsers, games):
    page = browsers.open(games["planning"], games["sessions"][0], TABLET)
    expect(page.locator("#line-power")).to_be_visible()
    assert page.locator(".side").evaluate("side => side.scrollHeight - side.clientHeight") == 0
