"""A tap or a key that was meant for the last turn plays nothing in the next."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.engines.power_grid import Offer
from games.models import Game
from tests.browser import dunkelflaute_scenes
from tests.browser.players import DESKTOP, PHONE, settled
from tests.browser.scenes import described, newcomers
from tests.engines.positions import play, player, position, turn
from tests.tables import PASSWORD, game_at

# At the page's own pace, since on a busy machine a test's commands may lag by seconds. The answer to the
# first tap has come by the second, which is the case that loses a turn.
DOUBLE_TAP = """async ([selector, gap]) => {
  const box = document.querySelector(selector).getBoundingClientRect();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  const tap = () => {
    const target = document.elementFromPoint(clientX, clientY);
    target.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, clientX, clientY }));
    target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, clientX, clientY }));
  };
  let posts = 0;
  const count = ({ detail }) => (posts += detail.requestConfig.verb === "post");
  document.addEventListener("htmx:beforeRequest", count);
  const answered = new Promise((done) => document.addEventListener("htmx:afterRequest", ({ detail }) =>
    detail.requestConfig.verb === "post" && done()));
  tap();
  await Promise.all([answered, new Promise((done) => setTimeout(done, gap))]);
  tap();
  document.removeEventListener("htmx:beforeRequest", count);
  return posts;
}"""
GAPS_MS = cycle((250, 350, 440))


def turns_in_a_row():
    """In each, the first user's next turn follows their move at once."""
    users = newcomers(2)
    full, builder = player(7, 10, 13, 14, oil=3), player(10, coal=2, cities=["savannah"], money=99)
    states = {
        "offer": position("auction", full, seats=2, waiting=[0]),
        "bid": play(position("auction", full, seats=2), Offer(0, 3, 3)),
        "scrap": play(position("auction", full, seats=2, waiting=[0], order=[1, 0]), Offer(0, 3, 3)),
        "buy": position("fuel", player(10, cities=["savannah"]), seats=2, order=[1, 0], waiting=[0]),
        "build": turn("building", builder, seats=2, waiting=[0]),
        "power": position("power", builder, seats=2, waiting=[0]),
    }
    games = {name: game_at(state, users) for name, state in states.items()}
    games["maximum"] = game_at(states["bid"], users, quick_auctions=True)
    return described(users, **games)


def decision(path, seat):
    return Game.objects.get(code=path.split("/")[2]).players.get(seat=seat).decision


def double_tap(page, selector):
    """Returns how many forms were sent."""
    settled(page)
    page.locator(selector).scroll_into_view_if_needed()
    return page.evaluate(DOUBLE_TAP, [selector, next(GAPS_MS)])


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_turn_of_power_grid_takes_one_of_two_taps(browsers, site, viewport):
    games = site.call(turns_in_a_row)
    page, rival = (browsers.open(session=session, viewport=viewport) for session in games.pop("sessions"))
    for kind, path in games.items():
        who = rival if kind in ("bid", "maximum") else page
        who.goto(path)
        expect(who.locator(f"main.to-{kind}")).to_be_visible()
        if kind == "offer":
            who.locator("[name=plant]").first.check()
        if kind == "build":  # two taps are not the two presses that building nothing takes
            assert double_tap(who, "#play") == 1
            expect(who.locator("#doubt")).to_be_visible()
        assert double_tap(who, "#play") == 1, kind
        if who is page:
            expect(who.locator(f"form.turn:not(.to-{kind} *)")).to_be_attached()


def test_every_turn_of_dunkelflaute_takes_one_of_two_taps(browsers, site):
    games = site.call(dunkelflaute_scenes.every_phase, 2)
    page = browsers.open(session=games["sessions"][0], viewport=PHONE)
    for kind in ("bid", "remove", "spend", "roll", "place"):
        page.goto(games[kind])
        buttons = [".tile-slot.is-open", "#assist", "#play"] if kind == "place" else ["#play"]
        for button in buttons:
            assert double_tap(page, f"#{page.locator(button).first.get_attribute('id')}") == 1, (kind, button)


def test_without_the_guard_the_second_tap_would_play(browsers, site):
    games = site.call(turns_in_a_row)
    page = browsers.open(games["buy"], games["sessions"][0], PHONE)
    settled(page)
    page.evaluate("() => { document.body.classList.add = () => {}; }")
    assert double_tap(page, "#play") == 2


def test_a_second_or_held_enter_plays_nothing_and_a_deliberate_one_does(browsers, site):
    games = site.call(turns_in_a_row)
    page = browsers.open(games["build"], games["sessions"][0])
    settled(page)
    page.focus("#play")
    page.keyboard.down("Enter")
    expect(page.locator("#doubt")).to_be_visible()
    settled(page)
    page.keyboard.down("Enter")  # still held
    page.keyboard.up("Enter")
    settled(page)
    assert site.call(decision, games["build"], 0) == 0
    page.keyboard.press("Enter")
    expect(page.locator("main.to-offer")).to_be_visible()
    page.keyboard.press("Enter")
    settled(page)
    assert site.call(decision, games["build"], 0) == 2  # the build, and the run that it ordered


def test_a_double_click_on_sign_up_signs_up(browsers):
    page, posts = browsers.open("/accounts/signup/"), []
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    for label, text in (("Name", "twice"), ("Email address", "twice@example.org"), ("Password", PASSWORD)):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Sign up").dblclick(delay=60)
    expect(page.locator("h1")).to_have_text("Welcome, twice")
    assert len(posts) == 1
