"""The rules pages and the guide's card, on a phone and on a desktop."""

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.checks import phone_faults, scrolling, violations
from tests.browser.players import DESKTOP, PHONE, settled


def newcomer():
    return scenes.described(scenes.newcomers(1))


def test_a_newcomer_reads_the_rules_and_starts_a_guided_game(browsers, site):
    page = browsers.open("/rules/", site.call(newcomer)["sessions"][0], PHONE)
    for link in (".manuals .primary", "#boards li:last-child a", None):
        assert (phone_faults(page), violations(page)) == ({}, []), page.url
        if link:
            page.click(link)
            page.wait_for_load_state()
    page.click(".way-back")
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="dark")
    page.wait_for_load_state()
    assert violations(page) == []

    page.get_by_role("button", name="Play a guided game").click()
    page.check("[name=plant][value='4']")
    settled(page)
    assert (scrolling(page), violations(page)) == ([], [])
    page.set_viewport_size(PHONE)
    page.click("#guide-next")
    expect(page.locator("#guide-title")).to_contain_text("auction")
    expect(page.locator("[name=plant][value='4']")).to_be_checked()
    assert phone_faults(page) == {}
    for part in ("#guide", ".turn [name=bid]", "#play"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.click("#phase-rules")
    expect(page.locator("#auction > h2")).to_be_in_viewport()
