"""A session or a form expires, and the person ends on the page that they were on."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from games.models import Game
from tests.pages import Page, client_for, visit
from tests.tables import PASSWORD, start_game

AT_A_GAME = "move guide orders chat notes seats rematch join leave remove add-bot invite start cancel play-on"
ELSEWHERE = {
    "/games/practice/": "/games/",
    "/games/guided/": "/games/",
    "/players/bob/block/": "/players/bob/",
    "/accounts/notifications/devices/": "/accounts/notifications/",
    "/accounts/language/": "/",
    "/leagues/winter/1/sign-up/": "/leagues/winter/1/",
    "/leagues/winter/1/leave/": "/leagues/winter/1/",
}
PAGE = "/history/?player=ann&kind=powergrid"


def sent_from(page, htmx=False):
    address = f"http://testserver{page}"
    return {"HX-Request": "true", "HX-Current-URL": address} if htmx else {"Referer": address}


def target(response):
    return response.get("HX-Redirect") or response["Location"]


def sign_in(client, response):
    return Page(client, client.get(target(response))).press("main .primary", login="ann", password=PASSWORD)


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize("token_is_stale", [False, True])
def test_every_post_of_an_ended_session_leads_to_sign_in_and_back(game, htmx, token_is_stale):
    client = Client(enforce_csrf_checks=token_is_stale)
    at_the_game = [f"{game.get_absolute_url()}{part}/" for part in AT_A_GAME.split()]
    for address in {*at_the_game, *ELSEWHERE} - {"/accounts/language/"}:
        leads_to = urlsplit(target(client.post(address, headers=sent_from(PAGE, htmx))))
        assert (leads_to.path, parse_qs(leads_to.query)) == ("/accounts/login/", {"next": [PAGE]}), address


def test_a_sheet_opened_after_the_session_ended_leads_back_to_its_table(game):
    table = game.get_absolute_url()
    answer = Client().get(f"{table}chat/", headers=sent_from(table, htmx=True))
    assert target(answer) == f"/accounts/login/?next={table}"


def test_a_browser_that_names_no_page_gets_the_one_above_the_form(game, ann):
    client = Client()
    page = sign_in(client, client.post(f"{game.get_absolute_url()}move/"))
    assert (page.status, page.response.request["PATH_INFO"]) == (200, game.get_absolute_url())
    assert {address: client.get(address).url for address in ELSEWHERE} == ELSEWHERE


@pytest.mark.parametrize("referer", ["http://other.test/page/", "http://testserver//other.test/"])
def test_the_way_back_never_leaves_the_site(ann, referer):
    answer = Client().post("/games/practice/", headers={"Referer": referer})
    assert target(answer) == "/accounts/login/?next=/games/practice/"
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(ann)
    assert strict.post("/games/practice/", headers={"Referer": referer}).status_code == 403


@pytest.mark.parametrize("htmx", [False, True])
def test_a_form_from_before_a_sign_in_in_another_tab_changes_nothing_and_says_so(ann, htmx):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann)
    answer = client.post("/games/practice/", {"csrfmiddlewaretoken": "a" * 64}, headers=sent_from("/", htmx))
    assert target(answer) == "/"
    assert "nothing was changed" in Page(client, client.get("/")).text("main > .note")
    assert not Game.objects.exists()


@pytest.mark.parametrize("address", ["/accounts/login/", "/accounts/signup/", "/accounts/language/"])
def test_a_visitors_form_without_cookies_says_that_it_needs_them(db, address):
    client = Client(enforce_csrf_checks=True)
    page = Page(client, client.post(address, headers=sent_from("/accounts/login/")))
    assert (page.status, page.html.select_one("main .primary")["href"]) == (403, "/accounts/login/")
    assert "needs cookies" in page.text()


def test_a_private_games_link_leads_through_sign_in_to_the_game(ann, bob):
    game = start_game([ann, bob], public=False)
    page = visit(None, game).press("main .primary", login="ann", password=PASSWORD)
    assert page.text(".badge") == "Your turn"
    assert client_for(ann).get("/games/nosuchcode/").status_code == 404


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({"Origin": "https://club.example.org"}, "POWERGRID_URL"),
        ({"Origin": "null"}, "Referrer-Policy: no-referrer"),
        ({}, "Referrer-Policy: no-referrer"),
    ],
)
def test_a_form_through_a_wrong_proxy_names_the_cause_on_the_page_and_in_the_log(db, caplog, headers, cause):
    client = Client(enforce_csrf_checks=True)
    page = Page(client, client.post("/accounts/login/", headers=headers, secure=True))
    assert (page.status, cause in page.text(), cause in caplog.text) == (403, True, True)
