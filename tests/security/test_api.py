"""Every operation of the API, in every role: who gets in, who changes anything, and what they see."""

import json

import pytest
from django.test import Client

from games.api import urls
from tests.api.caller import Caller
from tests.pages import client_for
from tests.security import world as worlds
from tests.security.rules import ALL, NOBODY, OWNER, SEATED, USERS, Rule
from tests.security.test_routes import SECRETS, routes, undone
from tests.security.world import ROLES


def at(*games):
    return lambda world: [{"code": getattr(world, game).code} for game in games]


def once(**arguments):
    return lambda world: [arguments]


def owners_move(world):
    game = Caller(world.owner).game(world.game)
    return {"decision": game["decision"], "move": game["choices"][0]["move"]}


RULES = {
    **dict.fromkeys(
        ("list_boards", "list_tables", "list_records", "list_ratings", "list_leagues"), Rule(ALL, once())
    ),
    **dict.fromkeys(("get_me", "list_games", "list_invitations"), Rule(USERS, once())),
    "get_player": Rule(ALL, once(name="stranger")),
    "get_standings": Rule(ALL, lambda world: [{"slug": world.league.slug, "number": 1}]),
    "create_game": Rule(USERS, once(), changes=USERS),
    # Private games. Staff have no way in.
    "get_game": Rule(SEATED, at("game", "second_game", "ended", "table")),
    "get_record": Rule(SEATED, at("game", "ended")),
    "get_log": Rule(SEATED, at("game", "second_game", "ended", "table")),
    "price_move": Rule(SEATED, at("game"), {"move": {"type": "build", "cities": []}}),
    "play_move": Rule(SEATED, at("game"), owners_move, OWNER),
    "resign": Rule(SEATED, at("game", "second_game"), changes=SEATED),
    "come_back": Rule(SEATED, at("game"), changes=None),
    "be_ready": Rule(SEATED, at("game"), changes=None),
    "join": Rule(SEATED, at("table"), changes=None),
    "join_by_link": Rule(NOBODY, once(key="guess")),
    "leave": Rule(SEATED, at("table"), changes=SEATED - OWNER),
    "invite": Rule(SEATED, at("table"), {"name": "staff"}, SEATED),
    "add_bot": Rule(SEATED, at("table"), {"level": "easy"}, OWNER),
    "start": Rule(SEATED, at("table"), changes=OWNER),
    "cancel": Rule(SEATED, at("table"), changes=OWNER),
}


def only_reads(name, method):
    return method == "get" or name == "price_move"


def operations():
    paths = json.loads(urls.schema())["paths"]
    return {
        each["operationId"]: (method, path)
        for path, methods in paths.items()
        for method, each in methods.items()
    }


def test_every_operation_has_a_rule_and_every_rule_an_operation():
    assert set(operations()) == set(RULES)
    assert {route.rpartition(":")[2] for route in routes(urls.urlpatterns)} <= {*RULES, "openapi", "api-root"}


def test_the_schema_marks_the_operations_that_need_a_token_that_plays():
    paths = json.loads(urls.schema())["paths"]
    for name, (method, path) in operations().items():
        assert ("x-token-must-play" not in paths[path][method]) == only_reads(name, method), name


@pytest.mark.slow
def test_each_operation_admits_only_its_own(db, settings):
    settings.API_REQUESTS_A_MINUTE = {"user": 10_000, "address": 10_000}
    world, faults = worlds.build(), []
    ways = {
        "play": {role: Caller(getattr(world, role)).client for role in ROLES},
        "read": {role: Caller(getattr(world, role), can_play=False).client for role in ROLES},
        "cookie": {role: client_for(getattr(world, role)) for role in ROLES},
    }
    for clients in ways.values():
        for client in clients.values():
            client.get("/api/v1/me")  # a token's first use is noted

    def ask(client: Client, role, method, address, body):
        with undone() as writes:
            response = client.generic(method, address, body, "application/json")
        assert response.status_code < 500 and response.status_code not in (400, 405, 422, 429), address
        text = response.content.decode().replace('\\"', '"')
        knowable = {secret for secret, knowers in SECRETS.items() if role in knowers - {"staff"}}
        faults.extend(
            f"{role} sees {each} at {address}" for each in SECRETS.keys() - knowable if each in text
        )
        # A refusal may come after a write that is then rolled back.
        return response.status_code not in (401, 403, 404), bool(writes) and response.status_code < 300

    for name, (method, path) in operations().items():
        rule = RULES[name]
        body = json.dumps(rule.form(world) if callable(rule.form) else rule.form or {})
        for arguments in rule.places(world):
            address = path.format(**arguments)
            for way, clients in ways.items():
                outcomes = {
                    role: ask(client, "visitor" if way == "cookie" else role, method, address, body)
                    for role, client in clients.items()
                }
                admitted = {role for role, (is_in, _changed) in outcomes.items() if is_in}
                changed = {role for role, (_is_in, has_changed) in outcomes.items() if has_changed}
                if way == "cookie":
                    expected = ALL if "visitor" in rule.admits else NOBODY
                else:  # a guest's token is no good
                    expected = (
                        rule.admits - {"guest"} if way == "play" or only_reads(name, method) else NOBODY
                    )
                if admitted != expected:
                    faults.append(f"{name} at {address} by {way} admits {sorted(admitted)}")
                if (rule.changes if way == "play" else NOBODY) not in (None, changed):
                    faults.append(f"{name} at {address} by {way} lets these change rows: {sorted(changed)}")
    assert not faults, "\n".join(faults)
