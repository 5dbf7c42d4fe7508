"""A cup from its settings to its champion. With DOC_SCREENSHOTS=docs/images, this also takes its picture."""

from playwright.sync_api import expect

from tests.browser import cup_scenes as scenes
from tests.browser.checks import phone_faults, violations
from tests.browser.players import PHONE
from tests.browser.test_league import picture, press
from tests.services import until

ROSTER = b"Email,Name,Who are you,Work\na@example.org,grid1,Ann Lee,ann@example.org\n,grid2,Bob,"


def choose_the_format(page):
    press(page, "Change the settings")
    expect(page.get_by_label("Players in the semifinals")).to_be_hidden()
    page.get_by_label("Format").select_option("cup")
    expect(page.get_by_label("Divisions:")).to_be_hidden()
    expect(page.get_by_label("Players in the final")).to_have_value("4")
    page.get_by_label("Players in the semifinals").fill("15")
    press(page, "Save")


def choose_the_columns(page):
    press(page, "Upload a roster")
    page.get_by_label("Roster").set_input_files(
        {"name": "form.csv", "mimeType": "text/csv", "buffer": ROSTER}
    )
    press(page, "Upload a roster")
    expect(page.locator("#faults")).to_contain_text("Row 3 has no email address")
    page.get_by_label("Name, or given name").select_option(label="C · Who are you · Ann Lee")
    expect(page.locator("#roster")).to_contain_text("Ann Lee")
    page.get_by_label("Leave out faulty rows").click()
    expect(page.locator(".counts dd")).to_have_text(["0", "1"])


def test_a_cup_from_its_settings_to_its_champion(site, browsers):
    session, desk = site.call(scenes.draft)
    organiser = browsers.open(desk, session)
    choose_the_format(organiser)
    choose_the_columns(organiser)
    site.call(scenes.start)
    desktop, phone = (browsers.open("/leagues/open/1/bracket/", **size) for size in ({}, {"viewport": PHONE}))

    def look(running):
        """Once so many games are under way."""
        for page in (desktop, phone):
            until(
                lambda page=page: page.reload() and page.locator(".running").count() == running, "the games"
            )
        assert phone_faults(phone) == {}
        assert violations(desktop) == []

    site.call(scenes.finish, 9)
    look(0)
    expect(desktop.locator("#semifinals .coming")).to_contain_text(["as things stand"] * 3)
    site.call(scenes.finish, 1)
    look(3)
    left = site.call(scenes.withdraw_a_semifinalist)
    site.call(scenes.finish, 2)
    look(1)
    expect(desktop.locator("#semifinals")).to_contain_text(f"in place of {left}")
    picture(desktop, "bracket")
    site.call(scenes.finish, 1)
    look(1)
    site.call(scenes.finish, 1)
    organiser.goto(desk)
    press(organiser, "Close the season")
    press(organiser, "Close the season")
    look(0)
    expect(phone.locator(".champion")).to_have_text("Champion: Amira")
