import json

from games.api import urls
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
