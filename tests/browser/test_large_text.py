"""A phone with large text: either the text grows, or the whole page does and so has less room."""

import json

import pytest

from accounts.models import User
from tests.browser import scenes
from tests.browser.players import PHONE

ENLARGE = """(factor) => {
  const styles = [...document.querySelectorAll("body, body :not(svg *)")].map((each) => {
    const { fontSize, lineHeight } = getComputedStyle(each);
    return [each, parseFloat(fontSize), parseFloat(lineHeight)];
  });
  for (const [{ style }, size, height] of styles) {
    style.fontSize = `${size * factor}px`;
    style.lineHeight = `${height * factor}px`;
  }
}"""
CROWDED_TABS = """() => [...document.querySelectorAll(".tabs, .top-links, .sections")].flatMap((row) => {
  const texts = [...row.children].filter((tab) => tab.checkVisibility()).map((tab) => {
    const range = document.createRange();
    range.selectNodeContents(tab.lastChild);
    return [tab.innerText, range.getBoundingClientRect()];
  });
  const touch = (one, next) => Math.abs(one.top - next.top) < 8 && next.left - one.right < 8;
  return texts.filter(([, box], at) => at && touch(texts[at - 1][1], box)).map(([text]) => text);
})"""
SIDEWAYS = "() => document.documentElement.scrollWidth - innerWidth"


def session_of(name):
    return scenes.described([User.objects.get(username=name)])["sessions"][0]


@pytest.fixture(scope="module")
def demo(site):
    return json.loads(site.run("demo", "--json"))


@pytest.mark.parametrize("language", ["en", "de", "ru"])
@pytest.mark.parametrize(("width", "factor"), [(PHONE["width"], 2), (260, 1)], ids=["text", "page"])
def test_tabs_stay_apart_and_nothing_scrolls_sideways(browsers, site, demo, width, factor, language):
    session = site.call(session_of, demo["users"][0]["username"])
    page = browsers.open("/leagues/", session, {"width": width, "height": PHONE["height"]}, locale=language)
    page.goto(demo["league"].removeprefix(site.url))
    sections = [link.get_attribute("href") for link in page.locator(".sections a").all()]
    assert len(sections) == 3
    faults = {}
    for path in ("/", "/leagues/", "/history/", *sections, demo["games"][0]["url"].removeprefix(site.url)):
        page.goto(path)
        page.evaluate(ENLARGE, factor)
        faults[path] = (page.evaluate(CROWDED_TABS), page.evaluate(SIDEWAYS))
    assert {path: found for path, found in faults.items() if found != ([], 0)} == {}
