"""Schemathesis makes requests from the schema, fitting and not, and checks each answer against it."""

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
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
from tests.tables import open_table, seat, skip_to, start_game

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES, WITH_A_BODY = 6, 25  # for each operation, and each mode


@pytest.fixture
def world(db, settings):
    settings.API_REQUESTS_A_MINUTE = {"user": 10**6, "address": 10**6}
    world = worlds.build()
    for kind in ("powergrid", "dunkelflaute"):
        skip_to(start_game([world.owner, world.rival], kind=kind, rated=True))
    Rating.objects.update(games=5)
    world.open_to_all = open_table(world.rival)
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


@pytest.mark.slow
def test_no_server_error_and_no_answer_outside_the_schema(world):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    headers, succeeded = {"Authorization": f"Bearer {Caller(world.owner).secret}"}, set()
    decisions = {game.code: seat(game, 0).decision for game in (world.game, world.second_game)}
    legal = {game.code: Caller(world.owner).game(game)["choices"] for game in (world.game, world.second_game)}

    def send(case):
        with transaction.atomic():
            if case.call_and_validate(headers=headers, checks=CHECKS).status_code < 300:
                succeeded.add(case.operation.label)
            transaction.set_rollback(True)

    def fuzz(operation, mode, places):
        @settings(
            max_examples=WITH_A_BODY if operation.body else EXAMPLES,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from(places[:2] or [{}]))
        def check(case, place):
            if mode == GenerationMode.POSITIVE or operation.body:
                case.path_parameters = place
            if isinstance(case.body, dict) and "decision" in case.body and place["code"] in decisions:
                case.body["decision"] = decisions[place["code"]]
            send(case)

        check()

    operations = [each.ok() for each in schema.get_all_operations()]
    for operation in operations:
        places = real_places(world, operation.path)
        bodies = {"bots": {"level": "easy"}, "invitations": {"name": "stranger"}, "games": {}}
        for place in places or [{}]:
            body = bodies.get(operation.path.rpartition("/")[2], {})
            if operation.path.endswith("/moves") and legal.get(code := place["code"]):
                body = {"decision": decisions[code], "move": legal[code][0]["move"]}
            send(operation.Case(path_parameters=place, **({"body": body} if operation.body else {})))
        if operation.body or operation.query:
            for mode in GenerationMode:
                fuzz(operation, mode, places)
        elif places:
            fuzz(operation, GenerationMode.NEGATIVE, places)
    assert succeeded == {operation.label for operation in operations}
