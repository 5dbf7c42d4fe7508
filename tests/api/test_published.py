import json

from games.api import urls
from games.api.power_grid.shapes import Special
from games.engines.power_grid.boards import BOARDS
from tests.api import published


def test_the_schema_keeps_all_that_it_has_promised():
    assert not published.broken(published.stored(), published.present())
    assert not published.present() - published.stored(), "Run `python -m tests.api.published`."


def test_a_loss_or_a_new_demand_breaks_the_promise_and_an_addition_does_not():
    schema = json.loads(urls.schema())
    types, promised = schema["components"]["schemas"], set(published.facts(schema))
    for name in ("Seat", "Build"):  # the first is only read, and the second also sent
        types[name]["properties"]["new"] = {"type": "string"}
        types[name]["required"].append("new")
    del types["Seat"]["properties"]["colour"]
    types["GameSummary"]["properties"]["status"]["enum"].append("new")
    assert published.broken(promised, set(published.facts(schema))) == [
        "Build needs new",
        "Seat has colour: string",
    ]


def test_the_schema_has_just_what_the_boards_count():
    counted = {name for board in BOARDS.values() for name in board.facts_type().counts()}
    assert counted == set(Special.__annotations__)
