import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.checks import phone_faults, scrolling, violations
from tests.browser.players import DESKTOP, PHONE


@pytest.fixture(scope="module")
def made(site):
    return site.call(scenes.finished_game)


@pytest.mark.firefox
def test_a_replay_follows_keys_and_the_slider_and_keeps_its_address(browsers, made):
    page = browsers.open(f"{made['game']}replay/", made["sessions"][0])
    table = page.locator("#table")
    page.keyboard.press("ArrowRight")
    expect(table).to_have_attribute("data-moves", "1")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator(".phases [aria-current]")).to_have_text("Fuel")
    page.keyboard.press("Control+ArrowRight")
    expect(page.locator(".top-progress")).to_contain_text("Round 2")
    page.fill("#at", "60")
    expect(table).to_have_attribute("data-moves", "60")
    page.click("#move-back")
    expect(page.locator("#at")).to_have_value("59")
    page.reload()
    expect(table).to_have_attribute("data-moves", "59")
    assert scrolling(page) == []
    page.get_by_role("button", name="Play on").click()
    expect(page.locator(".top-game")).to_contain_text("Played on")


@pytest.mark.parametrize(
    ("viewport", "theme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_the_history_pages_fit_and_are_accessible(browsers, made, viewport, theme):
    page = browsers.open("/", made["sessions"][0], viewport, color_scheme=theme)
    lists = ["/history/", "/history/leaderboard/", "/history/plants/", "/history/upload/", "/accounts/data/"]
    for path in [*lists, made["profile"], f"{made['game']}result/", f"{made['game']}replay/?at=40"]:
        page.goto(path)
        assert violations(page) == [], path
        assert viewport is DESKTOP or phone_faults(page) == {}, path
