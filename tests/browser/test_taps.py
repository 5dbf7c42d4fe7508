"""Taps on a slow line, where the test decides when each answer arrives."""

import re
import time
from random import Random

import pytest
from playwright.sync_api import expect

from games.views.table import RESEND_AFTER_SECONDS
from tests.browser import dunkelflaute_scenes, scenes
from tests.browser.firefox import is_firefox
from tests.browser.players import PHONE, confirm, moves_shown, settled, type_number

# The table's elements, text and entries, without what the browser alone keeps.
CONTENT = """() => {
  const own = /^(style|open|viewBox|hidden|checked|selected|value|data-(fit|corner|seconds))$/;
  const words = (text) => text.trim().split(/\\s+/).filter(Boolean).join(" ");
  return [...document.querySelectorAll("#table *:not([name=csrfmiddlewaretoken], time)")].map((each) => [
    each.tagName, each.value, each.checked,
    ...[...each.attributes].filter(({ name, value }) => !own.test(name) && words(value))
      .map(({ name, value }) => `${name}=${words(value)}`).sort(),
    words([...each.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")).join("")),
  ].join(" "));
}"""
DRAFT = """() => {
  const entries = [...new FormData(document.querySelector(".turn") ?? undefined)];
  return new URLSearchParams(entries.filter(([name]) => name !== "csrfmiddlewaretoken")).toString();
}"""
TABLE = re.compile(r"/games/\w+/(move/|plan/|take-back/)?(\?.*)?$")


# Firefox's driver does not tell what a request posts, so the page repeats that in a header.
REPEAT_BODY = """() => {
  const send = (window.plainSend ??= XMLHttpRequest.prototype.send);
  XMLHttpRequest.prototype.send = function (body) {
    if (body) this.setRequestHeader("Repeated-Body", body);
    send.call(this, body);
  };
}"""


def intercept(page, address, handler, **options):
    if is_firefox(page):
        page.evaluate(REPEAT_BODY)
    page.route(address, handler, **options)


def answer_to(route):
    request = route.request
    headers = request.all_headers() | {"origin": request.url.partition("/games")[0]}
    address, body = request.url.replace("club.test", "127.0.0.1"), headers.pop("repeated-body", None)
    return route.fetch(url=address, headers=headers, post_data=body)


class SlowLine:
    """The site answers at once, and the page hears of it when the test says so."""

    def __init__(self, page):
        self.page, self.answers, self.is_clear = page, [], False
        settled(page)
        intercept(page, TABLE, self.hold)

    def hold(self, route):
        if self.is_clear:
            route.continue_()
            return
        self.answers.append((route, answer_to(route)))
        if self.is_clear:
            self.deliver(-1)

    def deliver(self, at=0):
        route, response = self.answers.pop(at)
        route.fulfill(response=response)

    def clear(self):
        self.is_clear = True
        while self.answers:
            self.deliver()
        settled(self.page)


def is_as_if_fresh(page, other, began):
    expect(page.locator(".awaits-price, .is-pressed")).to_have_count(0)
    settled(page)
    other.goto(f"{page.url}?{page.evaluate(DRAFT)}")
    settled(other)
    tables = [each.evaluate(CONTENT) for each in (page, other)]
    if began // RESEND_AFTER_SECONDS != time.time() // RESEND_AFTER_SECONDS:  # the clock changed the stamp
        tables = [[row for row in table if "id=stamp" not in row] for table in tables]
    assert tables[0] == tables[1]


@pytest.mark.firefox
def test_a_patched_table_equals_a_fresh_one(browsers, site):
    games, chance, began = site.call(scenes.positions), Random(3), time.time()
    page, other = (browsers.open(games["build"], games["sessions"][0]) for _ in range(2))
    line, ticked = SlowLine(page), set()
    for _ in range(10):  # drafts and updates, whose answers overtake each other
        city = chance.choice(["tampa", "miami", "atlanta", "raleigh"])
        page.click(f"#at-{city}")
        ticked ^= {city}
        expect(page.locator(".capsule.chosen")).to_have_count(len(ticked))
        if chance.random() < 0.5:
            page.evaluate("document.getElementById('stamp').value = ''; htmx.trigger('body', 'refresh')")
        if line.answers and chance.random() < 0.6:
            line.deliver(chance.randrange(len(line.answers)))
    line.clear()
    assert {box.get_attribute("value") for box in page.locator("[name=cities]:checked").all()} == ticked
    is_as_if_fresh(page, other, began)

    page.goto(games["buy"])
    page.click(".fuel-row [data-step='1']")
    confirm(page)
    page.wait_for_selector("#take-back")
    is_as_if_fresh(page, other, began)
    page.click("#take-back")
    page.wait_for_selector(".to-buy")
    is_as_if_fresh(page, other, began)
    site.call(scenes.play_some, games["buy"], 6)
    page.evaluate("htmx.trigger('body', 'refresh')")
    expect(page.locator("#table:not([data-moves='0'])")).to_be_attached()
    is_as_if_fresh(page, other, began)


@pytest.mark.firefox
def test_a_price_on_its_way_looks_so_and_is_never_paid(browsers, site):
    games = site.call(scenes.positions)
    page = browsers.open(games["buy"], games["sessions"][0])
    type_number(page.locator("[name=coal]"), 1)
    line, before = SlowLine(page), page.inner_text("#play")
    page.click("[id^=more-coal]")
    expect(page.locator("#play")).to_have_css("opacity", "0.55")
    assert (page.input_value("[name=coal]"), page.inner_text("#play")) == ("2", before)
    page.click("#play")
    line.clear()
    expect(page.locator("#dock")).to_contain_text("Nothing is played yet")
    expect(page.locator("#play")).to_have_css("opacity", "1")

    line = SlowLine(page)
    page.click("[id^=more-coal]")
    expect(page.locator(".awaits-price")).to_be_attached()
    press_as_it_comes = "() => setTimeout(() => document.getElementById('play').click()), { once: true }"
    page.evaluate(f"document.addEventListener('htmx:afterSwap', {press_as_it_comes})")
    line.clear()
    assert (moves_shown(page), page.input_value("[name=coal]")) == (0, "3")


@pytest.mark.firefox
def test_a_lost_price_is_asked_for_again(browsers, site):
    games = site.call(scenes.positions)
    page = browsers.open(games["buy"], games["sessions"][0])
    settled(page)
    before = page.inner_text("#play")
    page.context.set_offline(True)
    page.click("[id^=more-coal]")
    expect(page.locator(".awaits-price #trouble")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#play")).not_to_have_text(before)
    expect(page.locator(".awaits-price")).to_have_count(0)
    browsers.complaints.clear()  # the browser reports the failed request


@pytest.mark.firefox
def test_taps_after_a_preset_count_from_it(browsers, site):
    games = site.call(scenes.positions)
    page = browsers.open(games["buy"], games["sessions"][0])
    page.click("#preset-fill")
    settled(page)
    preset = int(page.input_value("[name=coal]"))
    assert preset >= 2
    type_number(page.locator("[name=coal]"), 0)
    line = SlowLine(page)
    page.click("#preset-fill")
    expect(page.locator("[name=preset].is-pressed")).to_be_visible()
    page.dblclick("[id^=less-coal]")
    line.clear()
    expect(page.locator("[name=coal]")).to_have_value(str(preset - 2))


@pytest.mark.firefox
def test_dice_are_placed_faster_than_the_answers_come(browsers, site):
    made = site.call(dunkelflaute_scenes.a_hand)
    page = browsers.open(made["game"], made["sessions"][0])
    line, slots = SlowLine(page), {1: "#slot-2-0", 4: "#slot-1-0"}
    for face, slot in slots.items():
        page.get_by_label(f"Die showing {face}").first.check()
        page.click(slot)
    line.clear()
    for slot in slots.values():
        expect(page.locator(f"{slot}.is-taken")).to_be_visible()
    expect(page.locator("#energy b")).to_have_text("5")


@pytest.mark.firefox
def test_a_step_keeps_its_place_and_a_lost_answer_is_not_asked_for_twice(browsers, site):
    made = site.call(dunkelflaute_scenes.a_hand)
    page = browsers.open(made["game"], made["sessions"][0], PHONE | {"height": 600})
    settled(page)
    box = page.locator("#assist").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)  # a locator's click may scroll by itself
    expect(page.locator("#energy b")).to_have_text("8")
    expect(page.locator("#assist")).to_be_focused()
    assert page.locator(".board").evaluate("board => board.scrollTop") == 0

    settled(page)
    intercept(page, "**/move/", lambda route: (answer_to(route), route.abort()), times=1)
    page.click("#play")
    expect(page.locator("h1")).to_contain_text("is making energy")
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    expect(page.locator("#trouble")).to_be_hidden()
    browsers.complaints.clear()  # the browser reports the failed request
