"""An organiser on a phone makes a ruling and takes it back."""

from playwright.sync_api import expect

from tests.browser import ruling_scenes as scenes
from tests.browser.checks import phone_faults, violations
from tests.browser.players import PHONE
from tests.browser.test_league import press


def test_rulings_are_within_reach_on_a_phone(site, browsers):
    session, desk = site.call(scenes.season_under_way)
    page = browsers.open(desk, session, PHONE)
    press(page, "Substitute, withdraw or give a penalty")
    links = page.locator("#result_list tbody tr", has_text="lineman03").locator(".field-deeds a")
    expect(links).to_have_count(3)
    for box in (link.bounding_box() for link in links.all()):
        assert 0 <= box["x"] <= PHONE["width"] - box["width"] and box["height"] >= 44
    links.get_by_text("Withdraw").click()
    page.get_by_label("Reason").fill("Silent for a week.")
    press(page, "Preview the ruling")
    expect(page.locator(".after tbody tr").last).to_contain_text("withdrawn")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    press(page, "Confirm the ruling")
    press(page, "Reverse")
    page.get_by_label("Reason").fill("That was the wrong player.")
    press(page, "Preview the ruling")
    expect(page.locator("#lasting")).to_contain_text("A bot’s moves stand")
    press(page, "Confirm the ruling")
    expect(page.locator(".messagelist")).to_contain_text("Reversed: lineman03 is withdrawn")
    for path in ("", "rulings/"):
        page.goto(f"/leagues/rulings/1/{path}")
        expect(page.locator("#rulings s")).to_have_text("lineman03 is withdrawn")
        assert (phone_faults(page), violations(page)) == ({}, [])
