"""Every phase of every board, and every other page, on a phone and on a desktop."""

import pytest
from playwright.sync_api import expect

from games.engines.power_grid import power_grid
from tests.browser import scenes
from tests.browser.checks import phone_faults, scrolling, violations
from tests.browser.players import DESKTOP, PHONE, settled
from tests.sampling import each_board_with


def begin_a_draft(page):
    for choice in ("[name=plant]", *[".next-cities [name=cities]"] * 3):
        if page.locator(choice).count():
            page.locator(choice).first.click()
            settled(page)


@pytest.mark.parametrize(("board", "players"), each_board_with([6, 2]))
def test_every_phase_fits_and_is_accessible(browsers, site, board, players):
    games = site.call(scenes.every_phase, board, players)
    at = power_grid.boards.index(board)
    page = browsers.open(session=games.pop("sessions")[0], color_scheme=("light", "dark")[at // 2 % 2])
    # axe is slow, so each table gets it at one of the sizes; all sizes, themes and phases meet.
    audited = (PHONE, DESKTOP)[(at // 2 + at // 4 + players // 6) % 2]
    for phase, path in games.items():
        page.set_viewport_size(DESKTOP)
        page.goto(path)
        begin_a_draft(page)
        assert scrolling(page) == [], phase
        page.set_viewport_size(audited)
        assert violations(page) == [], phase
        page.set_viewport_size(PHONE)
        for tab in page.locator("[name=tab]").all():
            tab.check()
            assert phone_faults(page) == {}, phase


@pytest.mark.parametrize(
    ("viewport", "theme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
def test_every_other_page_fits_and_is_accessible(browsers, site, viewport, theme):
    made = site.call(scenes.other_pages)

    def check(page):
        assert violations(page) == [], page.url
        assert viewport is DESKTOP or phone_faults(page) == {}, page.url

    visitor = browsers.open(viewport=viewport, color_scheme=theme)
    for path in (
        "/",
        "/games/",
        "/accounts/login/",
        "/accounts/signup/",
        "/accounts/password/reset/",
        made["invitation"],
        made["game"],
    ):
        visitor.goto(path)
        check(visitor)
    page = browsers.open(session=made["sessions"][0], viewport=viewport, color_scheme=theme)
    for path in (
        "/",
        "/games/new/",
        made["table"],
        "/accounts/preferences/",
        "/accounts/email/",
        "/accounts/notifications/",
        "/accounts/holidays/",
        made["profile"],
        "/accounts/password/change/",
    ):
        page.goto(path)
        for folded in page.locator("main summary").all():
            folded.click()
        check(page)

    for opener in (".top [data-sheet]:visible", "[href$='/chat/']:visible"):
        page.goto(made["game"])
        page.locator(opener).first.click()
        expect(page.locator("#sheet")).to_be_visible()
        for sheet in page.locator("#sheet nav a").all():
            sheet.click()
            expect(sheet).to_have_attribute("aria-current", "page")
            check(page)

    rival = browsers.open(made["game"], made["sessions"][1], viewport, color_scheme=theme)
    check(rival)
    assert viewport is PHONE or scrolling(rival) == []
    page.goto("/nowhere/")
    check(page)
    assert "404" in browsers.complaints.pop()


def test_the_checks_can_fail(browsers):
    page = browsers.open("/accounts/login/", viewport=PHONE)
    page.evaluate("""() => {
      Object.assign(document.querySelector("h1").style, { fontSize: "11px", width: "500px", color: "#eee" });
      Object.assign(document.querySelector(".primary").style, { minHeight: "0", height: "30px" });
    }""")
    assert set(phone_faults(page)) == {"sideways", "small_text", "small_controls"}
    assert scrolling(page)
    assert [rule for rule, _ in violations(page)] == ["color-contrast"]


def test_the_site_can_be_installed(browsers):
    page = browsers.open()
    answer = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert answer["errors"] == []
    assert answer["manifest"]["display"] == "kStandalone"
    assert {icon["sizes"] for icon in answer["manifest"]["icons"]} == {"192x192", "512x512"}
