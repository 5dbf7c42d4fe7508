"""A visitor's first minutes, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests import tables
from tests.browser.checks import phone_faults, violations
from tests.browser.players import PHONE, Browsers, settled, sign_up, tap
from tests.services import MailServer, Site, until

HOST, GUEST = 0, 1


@pytest.mark.firefox
def test_a_visitor_moves_within_two_taps_of_the_landing_page(browsers):
    page = browsers.open("/", viewport=PHONE, has_touch=True)
    expect(page.locator("#play-now")).to_be_in_viewport(ratio=1)
    tap(page.locator("#play-now"))
    expect(page.locator("#play")).to_be_in_viewport(ratio=1)
    expect(page.locator("#table")).to_have_attribute("data-moves", "0")
    settled(page)
    tap(page.locator("#play"))
    expect(page.locator("#table")).not_to_have_attribute("data-moves", "0")


def friends_table():
    game = tables.open_table(tables.make_user("host"), seats=2, public=False)
    return f"/invitations/{game.invitation_token}/"


def play_until_awaited(seat):
    tables.play_on(Game.objects.get(), lambda game: tables.awaited(game) == [seat])


@pytest.mark.firefox
def test_a_guest_who_signs_up_in_mid_game_keeps_the_seat_and_gets_the_next_turn_mail(browser, tmp_path):
    def turn_of(seat):
        site.call(play_until_awaited, seat)
        page.reload()  # moves made in another process reach no socket

    with (
        MailServer() as mail,
        Site(tmp_path, "club.test", EMAIL_URL=mail.url, POWERGRID_TURN_MAIL_DELAY="0") as site,
    ):
        browsers = Browsers(browser, site)
        page = browsers.open(site.call(friends_table), viewport=PHONE)
        assert (phone_faults(page), violations(page)) == ({}, [])
        page.get_by_label("Your name").fill("gus")
        page.get_by_role("button", name="Take a seat").click()
        expect(page.locator("#table")).to_be_visible()
        turn_of(GUEST)
        turn_of(HOST)

        expect(page.locator("#guest-offer")).to_contain_text("we tell you when it is your turn")
        assert (phone_faults(page), violations(page)) == ({}, [])
        page.locator("#guest-offer a").click()
        sign_up(page, "gus")
        page.get_by_role("link", name="Keep playing").click()
        expect(page.locator("#guest-offer")).to_contain_text("gus@example.org")
        turn_of(GUEST)
        expect(page.locator("form.turn")).to_be_visible()  # the seat is theirs, with nothing confirmed yet
        turn_of(HOST)

        letter = until(lambda: mail.to("gus", "Confirm"), "the confirmation")[0]
        page.goto(re.search(r"http\S+/accounts/\S+", letter.get_content())[0])
        page.get_by_role("button", name="Confirm").click()
        expect(page.locator(".badge")).to_have_text("Waiting")
        expect(page.locator("#guest-offer")).to_have_count(0)
        assert not mail.to("gus", "Your turn")
        turn_of(GUEST)
        until(lambda: mail.to("gus", "Your turn"), "the turn mail")
        expect(page.locator("form.turn")).to_be_visible()
        browsers.close()
        assert browsers.complaints == []
