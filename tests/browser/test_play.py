"""Finding a game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import play_scenes
from tests.browser.checks import phone_faults, violations
from tests.browser.players import DESKTOP, PHONE, TABLET

A_GAME = re.compile(r"/games/[a-z0-9]{10}/$")


@pytest.mark.firefox
def test_four_strangers_who_press_find_me_a_game_land_at_one_table(browsers, site):
    pages = [
        browsers.open("/games/", each, PHONE) for each in site.call(play_scenes.strangers, 4)["sessions"]
    ]
    for page in pages:
        page.get_by_role("radio", name="in one sitting").check()
        page.get_by_role("switch", name="Fill with bots after 2 minutes").uncheck()
        page.get_by_role("button", name="Find me a game").click()
        if page is pages[1]:  # the first page learns of it by itself
            expect(pages[0].locator("#pace-live")).to_contain_text("2 waiting")
            assert phone_faults(page) == {}
    for page in pages:
        expect(page).to_have_url(A_GAME)
        expect(page.locator("#table")).to_be_visible()
    assert len({page.url for page in pages}) == 1
    assert sum(page.locator("form.turn").count() for page in pages) == 1
    pages[0].go_back()
    expect(pages[0].get_by_role("button", name="Find me a game")).to_be_visible()


def test_choosing_filtering_joining_and_talking(browsers, site):
    made = site.call(play_scenes.busy_evening, 30)
    page = browsers.open("/games/", made["sessions"][0], PHONE)
    page.get_by_text("Change", exact=True).click()
    page.locator("#quick-boards").get_by_label("Japan").check()
    expect(page.locator("#quick-choices summary")).to_contain_text("4 players · 3 boards")
    page.get_by_role("button", name="Copy a link").click()
    expect(page.locator("#made-link button")).to_have_text("Copied")
    assert (phone_faults(page), violations(page)) == ({}, [])
    for size in (TABLET, DESKTOP):
        page.set_viewport_size(size)
        assert "sideways" not in phone_faults(page)

    page.locator("#filters").get_by_label("Board").select_option("italy")
    expect(page.locator("#open-tables")).not_to_contain_text("Slow Burn")
    page.reload()
    expect(page.locator("#open-tables")).not_to_contain_text("Slow Burn")
    host = browsers.open(made["table"], made["sessions"][1], PHONE)
    page.get_by_role("button", name="Join : New Year Grid").first.click()
    page.get_by_label("Message", exact=True).fill("Tonight?")
    page.keyboard.press("Enter")
    expect(host.locator("#chat-lines")).to_contain_text("Tonight?")
    expect(page.get_by_label("Message", exact=True)).to_have_value("")
    assert (phone_faults(host), violations(host)) == ({}, [])
