"""Schemathesis makes requests from the schema, fitting and not, and checks each answer against it."""

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from games.history.models import Rating
from tests.api.caller import Caller
from tests.security import world as worlds
from tests.tables import open_table, skip_to, start_game

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES, WITH_A_BODY = 5, 20  # for each operation, and each mode


@pytest.fixture
def world(db, settings):
    settings.API_REQUESTS_A_MINUTE = {"user": 10**6, "address": 10**6}
    world = worlds.build()
    for kind in ("powergrid", "dunkelflaute"):
        skip_to(start_game([world.owner, world.rival], kind=kind, rated=True))
    Rating.objects.update(games=5)
    world.open_to_all = open_table(world.rival)
    caller = Caller(world.owner)
    world.token, world.answers = caller.secret, {}
    for game in map(caller.game, (world.game, world.second_game)):
        move = game["choices"][0]["move"] if game["choices"] else {}
        world.answers[game["code"]] = {"decision": game["decision"], "move": move}
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)  # as Django's own test client does
    yield world
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def real_places(world, path):
    """Made-up ones would never get past 404."""
    if "{code}" in path:
        games = (world.game, world.second_game, world.table, world.ended, world.open_to_all)
        return [{"code": game.code} for game in games]
    if "{slug}" in path:
        return [{"slug": world.league.slug, "number": 1}]
    if "{key}" in path:
        return [{"key": world.open_to_all.invitation_token}]
    return [{"name": "stranger"}] if "{name}" in path else []


def real_body(world, path, place):
    if path.endswith("/moves"):
        return world.answers.get(place["code"], world.answers[world.game.code])
    if path.endswith("/price"):
        return {"move": {"type": "build", "cities": []}}
    return {"bots": {"level": "easy"}, "invitations": {"name": "stranger"}}.get(path.rpartition("/")[2], {})


def succeeds(world, case):
    headers = {"Authorization": f"Bearer {world.token}", "Accept-Encoding": "identity"}  # it cannot unzip
    with transaction.atomic():
        response = case.call_and_validate(headers=headers, checks=CHECKS)
        transaction.set_rollback(True)
    return response.status_code < 300


def fuzz(world, operation, mode, places):
    @settings(
        max_examples=WITH_A_BODY if operation.body else EXAMPLES,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode), st.sampled_from(places[:3] or [{}]))
    def check(case, place):
        if place:
            case.path_parameters = place
        if isinstance(case.body, dict) and "decision" in case.body and place.get("code") in world.answers:
            case.body["decision"] = world.answers[place["code"]]["decision"]  # or it would only be stale
        succeeds(world, case)

    check()


@pytest.mark.slow
def test_no_server_error_and_no_answer_outside_the_schema(world):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    for operation in (each.ok() for each in schema.get_all_operations()):
        places, real = real_places(world, operation.path), []
        for place in places or [{}]:
            body = {"body": real_body(world, operation.path, place)} if operation.body else {}
            real.append(succeeds(world, operation.Case(path_parameters=place, **body)))
        assert any(real), operation.label
        if operation.body or operation.query:
            for mode in GenerationMode:
                fuzz(world, operation, mode, places)
        if places and operation.method == "get":
            fuzz(world, operation, GenerationMode.POSITIVE, [])
