"""What every request passes: tokens, limits, and the one shape of errors."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import User
from games.api import showing
from powergrid.storage import database
from powergrid.web import limits
from tests.api.caller import Caller, error
from tests.needs import ROOT
from tests.pages import client_for


def test_a_token_makes_no_session_and_a_session_is_no_token(ann):
    answer = Caller(ann).get("me")
    assert answer.json() == {"name": "ann", "user": "ann", "is_bot": False, "can_play": True}
    assert (answer.cookies, Session.objects.count(), answer["Cache-Control"]) == ({}, 0, "no-store")
    refused = client_for(ann).get("/api/v1/me")
    assert (error(refused), refused["WWW-Authenticate"]) == ((401, "no_token"), "Bearer")


def test_a_bad_token_is_refused_even_where_none_is_needed(game, ann, bob):
    revoked, banned = Caller(ann), Caller(bob)
    ann.tokens.all().delete()
    User.objects.filter(pk=bob.pk).update(is_active=False)
    for caller in (revoked, banned, Caller(secret="guess"), Caller(secret="é")):
        assert error(caller.get(f"games/{game.code}")) == (401, "bad_token")


def test_case_spaces_and_a_last_slash_make_no_difference(game, ann):
    header = {"Authorization": f" bearer  {Caller(ann).secret} "}
    assert Client().get(f"/api/v1/games/{game.code.upper()}/", headers=header).json()["seat"] == 0


def test_a_body_is_json_whatever_its_type_says(ann):
    for kind in ("application/x-www-form-urlencoded", "multipart/form-data; boundary=x"):
        assert Caller(ann).client.generic("POST", "/api/v1/games", "{}", kind).status_code == 201


def test_every_error_has_one_shape(game, ann, monkeypatch):
    caller, moves = Caller(ann), f"games/{game.code}/moves"
    assert error(caller.get("nothing")) == error(caller.post("")) == (404, "not_found")
    assert error(caller.get("games/nothing")) == error(caller.get("players/a%00")) == (404, "not_found")
    assert error(caller.get(moves)) == (405, "method_not_allowed")
    assert caller.get(moves)["Allow"] == "POST"
    for body in ("{", '{"decision": NaN}', '"\\ud800"', "[" * 100_000, b"\xff"):
        assert error(caller.post(moves, body)) == (400, "bad_json")
    for body in ("", "[]", "null", '{"move": {}}', '{"decision": 0, "move": {}, "moves": 1}'):
        assert error(caller.post(moves, body)) == (422, "invalid")
    assert error(caller.post(moves, " " * 300_000)) == (413, "too_large")
    assert caller.get("games", wait=51).json()["message"].startswith("wait: ")
    assert caller.get("records", limit=0).json()["message"].startswith("limit: ")
    assert error(caller.get("records", player="\0")) == (400, "bad_request")
    assert error(caller.client.get("/api/v1/me", headers={"Host": "other.test"})) == (400, "bad_request")
    monkeypatch.setattr(showing, "summary", None)
    caller.client.raise_request_exception = False
    assert error(caller.get("games")) == (500, "server_error")
    monkeypatch.setattr(database, "is_being_restored", lambda: True)
    assert (error(caller.get("me")), caller.get("me")["Retry-After"]) == ((503, "unavailable"), "15")


def test_the_sentence_follows_the_callers_language(game, bob):
    caller = Caller(bob)
    caller.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    answer = caller.move(game, {"type": "pass"}).json()
    assert answer["code"] == "not_your_turn"
    assert "nicht" in answer["message"]


@pytest.fixture
def clock(monkeypatch, settings):
    settings.API_REQUESTS_A_MINUTE = {"user": 10, "address": 2}
    now = SimpleNamespace(time=lambda: 6000)
    monkeypatch.setattr(limits, "time", now)
    return now


def test_a_users_tokens_share_one_limit_until_the_minute_is_over(ann, bob, clock):
    assert Caller(ann).get("records").status_code == 200
    clock.time = lambda: 6015
    refused = Caller(ann).get("me")
    assert (error(refused), refused["Retry-After"]) == ((429, "rate_limited"), "45")
    assert Caller(bob).get("me").status_code == 200
    clock.time = lambda: 6060
    assert Caller(ann).get("me").status_code == 200


def test_visitors_and_bad_tokens_count_by_address_and_shut_out_no_good_token(ann, clock):
    callers = (Caller(), Caller(secret="guess"), Caller(), Caller(secret="guess"), Caller(ann))
    assert [caller.get("tables").status_code for caller in callers] == [200, 401, 429, 429, 200]
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:1::1")
    assert [Client(REMOTE_ADDR=each).get("/api/v1/tables").status_code for each in addresses] == [
        *(200, 200, 429, 200)
    ]


def test_the_page_has_every_operation_and_no_link_to_nowhere(db, client):
    schema, page = client.get("/api/v1/openapi.json").json(), client.get("/api/v1/docs")
    page = BeautifulSoup(page.text, "lxml")
    ids = [each["id"] for each in page.select("[id]")]
    operations = {each["operationId"] for path in schema["paths"].values() for each in path.values()}
    assert len(ids) == len(set(ids))
    assert operations | {link["href"][1:] for link in page.select("a[href^='#']")} <= set(ids)
    assert all(each.get("src", each.get("href"))[0] == "/" for each in page.select("script, link"))
    assert page.select_one("footer a[href='/api/v1/docs']")


@pytest.mark.slow
@pytest.mark.parametrize("library", ["pydantic", "numpy"])
def test_a_site_loads_the_libraries_of_the_api_and_the_expert_only_once_they_are_used(library):
    program = f"import sys, powergrid.asgi, powergrid.urls; sys.exit('{library}' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
