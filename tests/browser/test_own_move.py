from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.players import enter


def test_a_page_asks_for_a_rivals_move_but_not_for_its_own(site, browsers):
    games, asked = site.call(scenes.positions), []
    page, rival = (browsers.open(games["offer"], session) for session in games["sessions"][:2])
    with page.expect_response("**/*stamp=*"):  # asked when the socket opens
        page.reload()
    page.on("request", lambda sent: "stamp=" in sent.url and asked.append(sent.url))
    enter(page, {"type": "offer", "plant": 7, "bid": 8})
    expect(rival.locator("#table")).to_have_attribute("data-moves", "1")
    page.wait_for_timeout(300)
    assert asked == []
    enter(rival, {"type": "pass"})
    expect(page.locator("#table")).to_have_attribute("data-moves", "2")
    assert len(asked) == 1
