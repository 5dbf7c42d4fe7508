"""Whole games through the JSON alone, with no database."""

from functools import cache
from random import Random

import pytest
from pydantic import TypeAdapter

from games import catalog
from games.api import shapes
from games.api.kinds import WIRES, own_move
from games.api.offline import Match
from games.engines.protocol import Settings
from tests.api.manual import BOT
from tests.sampling import few_quick

POWER_GRID = catalog.ENGINES["powergrid"]
CHECKED = 0.15  # the share of positions in which the schema is checked, and other choices are tried
game_type = cache(lambda: TypeAdapter(shapes.Game))


def positions(kind, settings, chance, choose):
    engine, match = catalog.ENGINES[kind], Match(kind, settings, 0, ["bot"] * settings.players)
    state = engine.start(settings, engine.deal(settings, chance))
    for _move in range(3000):
        if not (seats := engine.to_move(state)):
            return
        game = match.json(engine.view(state, seats[0]))
        if chance.random() < CHECKED:
            checked = game_type().validate_python(game)
            assert game_type().dump_python(checked, mode="json") == game
            for choice in chance.sample(game["choices"], min(12, len(game["choices"]))):
                yield state, game, choice, after(engine, state, game, choice["move"], chance)
        state = after(engine, state, game, choose(game), chance)
    pytest.fail("The game does not end.")


def after(engine, state, game, move, chance):
    move = own_move(move, engine, game["board"], game["seat"])
    return engine.apply(state, engine.settle(state, move, chance))[0]


@pytest.mark.parametrize(("at", "board"), few_quick(list(enumerate(POWER_GRID.boards)), every=9))
def test_the_manuals_bot_ends_a_game_and_every_choice_costs_its_price(at, board):
    editions, chance, tried = POWER_GRID.editions_of(board), Random(at), set()
    options = {"pick_regions": at % 2 == 0, "flux_generator": board == "usa"}
    settings = Settings(board=board, edition=editions[at % len(editions)], players=3, options=options)
    exec(BOT, bot := {"__name__": "bot"})
    for state, game, choice, then in positions("powergrid", settings, chance, bot["choose"]):
        seat, kind = game["seat"], choice["move"]["type"]
        paid = state.players[seat].money - then.players[seat].money
        tried.add(kind)
        if kind in ("offer", "bid") and then.auction:
            assert (paid, then.auction.bid) == (0, choice["price"])
        elif kind == "power" and len(state.to_move) > 1:  # after the last, mines are paid too
            assert -paid == choice["income"]
        elif kind != "power" and not then.result:
            assert paid == choice["price"]
        if kind in ("buy", "build"):
            move = own_move(choice["move"], POWER_GRID, board, seat)
            assert WIRES["powergrid"].priced(POWER_GRID.view(state, seat), move, reorder=False) == choice
        if "capacity" in choice:
            assert POWER_GRID.view(then, seat).me.fuelled_capacity == choice["capacity"]
        if kind == "build" and len(cities := choice["move"]["cities"]) == 1 and "jump" not in choice["move"]:
            prices = {city["id"]: city["price"] for city in game["view"]["cities"]}
            assert prices[cities[0]] == choice["price"]
    assert tried >= {"buy", "build", "power"}


@pytest.mark.parametrize("edition", catalog.ENGINES["dunkelflaute"].editions)
def test_any_choices_end_a_game_of_dunkelflaute_and_do_what_they_say(edition):
    engine, chance, tried = catalog.ENGINES["dunkelflaute"], Random(1), set()
    settings = Settings(board=engine.boards[0], edition=edition, players=3)

    def choose(game):
        fills = [choice for choice in game["choices"] if choice["move"]["type"] == "fill"]
        return chance.choice(fills or game["choices"])["move"]

    for state, game, choice, then in positions("dunkelflaute", settings, chance, choose):
        seat = game["seat"]
        tried.add(choice["move"]["type"])
        if "houses" in choice:
            assert then.visit(seat).houses == choice["houses"]
        if "energy" in choice:
            assert then.visit(seat).energy - state.visit(seat).energy == choice["energy"]
    assert tried >= {"bid", "spend", "fill", "empty", "finish"}


def test_every_game_has_its_part_of_the_api():
    assert set(WIRES) == set(catalog.GAMES) == set(shapes.Kind.__args__)
