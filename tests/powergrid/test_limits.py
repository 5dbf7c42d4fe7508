import re
from types import SimpleNamespace

import pytest
from django.urls import path, resolve, reverse

from games.models import Game
from powergrid import urls
from powergrid.web import limits
from tests.pages import client_for, visit
from tests.tables import fresh, open_table


@pytest.fixture
def hourly(settings):
    def allow(action, limit):
        settings.HOURLY_LIMITS = {action: limit}
        settings.ACCOUNT_RATE_LIMITS = {action: f"{limit}/h/user"}

    return allow


def test_posts_are_limited_for_each_user_and_minute(settings, monkeypatch, game, ann, bob):
    settings.POSTS_A_MINUTE, clock = 2, SimpleNamespace(time=lambda: 0)
    monkeypatch.setattr(limits, "time", clock)
    priced = visit(ann, game).price(plant=3).price(plant=4)
    refused = priced.press("#play", htmx=True).response
    assert (refused.status_code, refused["Retry-After"], fresh(game).move_count) == (429, "60", 0)
    assert refused.text == "That was too much at once. Wait a minute, then try again."
    assert client_for(bob).post(f"{game.get_absolute_url()}notes/", {"note": "x"}).status_code == 200
    clock.time = lambda: 60
    priced.press("#play")
    assert fresh(game).move_count == 1


def test_costly_pages_are_limited_for_a_user_or_an_address_and_steps_apart(settings, monkeypatch, game, ann):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 0))
    settings.READING_LIMITS = {"page": (1, 60), "step": (2, 60)}
    log, replay, visitor = (
        reverse("log", args=[game.code]),
        reverse("replay", args=[game.code]),
        client_for(None),
    )
    assert visitor.get(log).status_code == 200
    refused = visitor.get(replay)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert [visitor.get(replay, headers={"HX-Request": "true"}).status_code for _ in range(3)] == [
        200,
        200,
        429,
    ]
    assert visitor.get(game.get_absolute_url()).status_code == client_for(ann).get(log).status_code == 200
    addresses = "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"
    assert [visitor.get(log, REMOTE_ADDR=each).status_code for each in addresses] == [200, 429, 200]


def test_your_data_can_be_fetched_five_times_an_hour(ann):
    client = client_for(ann)
    answers = [client.get(reverse("export")) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert 3000 < int(answers[-1]["Retry-After"]) <= 3600 and "5 times in an hour" in answers[-1].text


def test_crawlers_stay_out_of_replays_and_logs_but_chat_apps_do_not(db):
    answer = client_for(None).get("/robots.txt")
    previews, others = answer.text.split("User-agent: *")
    assert answer["Content-Type"].startswith("text/plain")
    assert "Twitterbot" in previews and "Disallow" not in previews
    barred = [re.escape(each).replace(r"\*", ".*") for each in re.findall("Disallow: (.*)", others)]
    routes = "replay", "log", "download", "game", "result", "invitation"
    addresses = {name: reverse(name, args=["abc"]) for name in routes}
    found = [name for name, address in addresses.items() if any(re.match(each, address) for each in barred)]
    assert found == ["replay", "log", "download"]


def test_new_games_are_limited_but_filling_in_the_form_is_not(hourly, ann, bob):
    hourly("new_game", 1)
    page = visit(ann, "/games/new/")
    assert page.client.post("/games/new/", {"seats": 3}).status_code == 200
    assert page.press("[name=create]").status == 200
    assert "You can do that 1 time in an hour." in visit(ann, "/games/new/").press("[name=create]").text()
    assert [client_for(user).post("/games/practice/").status_code for user in (ann, bob)] == [429, 302]
    assert Game.objects.count() == 2


def test_invitations_are_limited(hourly, ann):
    hourly("invitation", 2)
    table, client = open_table(ann), client_for(ann)
    answers = [
        client.post(f"{table.get_absolute_url()}invite/", {"name": name}) for name in ("bob", "cem", "dee")
    ]
    assert ([answer.status_code for answer in answers], table.invitations.count()) == ([302, 302, 429], 2)


def test_sign_ups_are_limited_for_each_address(client, db):
    def sign_up(address):
        return client.post("/accounts/signup/", REMOTE_ADDR=address).status_code

    assert [sign_up("192.0.2.1") for _ in range(21)][-2:] == [200, 429]
    assert sign_up("192.0.2.2") == 200


@pytest.fixture
def renamed(settings):
    """Serves a route's view under another name and address, and returns that address."""

    def rename(route, *arguments):
        found = resolve(reverse(route, args=arguments))

        class Routes:
            urlpatterns = [path("renamed/", found.func, found.kwargs, name="renamed"), *urls.urlpatterns]

        settings.ROOT_URLCONF = Routes
        return "/renamed/"

    return rename


@pytest.mark.parametrize(
    ("action", "route", "arguments"),
    [
        ("new_game", "new_game", []),
        ("new_game", "practice", []),
        ("new_game", "guided", []),
        ("new_game", "rematch", ["absent"]),
        ("new_game", "play_on", ["absent"]),
        ("invitation", "invite", ["absent"]),
        ("upload", "upload", []),
        ("upload", "admin:leagues_season_roster", [1]),
        ("league_sign_up", "season_sign_up", ["absent", 1]),
        ("league_invitation", "admin:leagues_season_preview", [1]),
        ("league_invitation", "admin:leagues_season_names", [1]),
        ("announcement", "admin:leagues_announcement_add", []),
    ],
)
def test_a_view_keeps_its_limit_under_another_route(hourly, renamed, ann, action, route, arguments):
    hourly(action, 1)
    ann.is_staff = ann.is_superuser = True
    ann.save()
    client, address = client_for(ann), renamed(route, *arguments)
    first, second = (client.post(address, {"create": "", "kind": "absent"}) for _ in range(2))
    assert first.status_code != 429
    assert (second.status_code, second["Retry-After"]) == (429, "3600")
    assert client.get(address).status_code != 429


@pytest.mark.parametrize(
    ("action", "route"),
    [("signup", "account_signup"), ("login", "account_login"), ("reset_password", "account_reset_password")],
)
def test_a_visitors_view_keeps_its_limit_under_another_route(settings, renamed, client, db, action, route):
    settings.ACCOUNT_RATE_LIMITS = {action: "1/m/ip"}
    address = renamed(route)
    assert [client.post(address, {"email": "ann@example.org"}).status_code for _ in range(2)][1] == 429


def test_the_admin_has_no_sign_in_of_its_own_to_guess_passwords_at(renamed, client, db):
    answer = client.post(renamed("admin:login"), {"username": "ann", "password": "guess"})
    assert answer["Location"].startswith(reverse("account_login"))
