from tests.api.caller import Caller, error
from tests.tables import skip_to, start_game


def price(caller, game, move, **more):
    return caller.post(f"games/{game.code}/price", move=move, **more)


def test_a_build_costs_what_was_said_out_of_turn_and_can_be_put_in_its_cheapest_order(ann, bob):
    game = skip_to(start_game([ann, bob]), lambda view: view.phase == "building")
    waits, moves = sorted((Caller(ann), Caller(bob)), key=lambda caller: caller.game(game)["waiting"])
    seen = moves.game(game)
    cities = [city["id"] for city in seen["view"]["cities"]]
    far = {"type": "build", "cities": [cities[0], cities[-1], *cities[1:8]]}
    as_sent, cheapest = (price(waits, game, far, reorder=each).json() for each in (False, True))
    assert as_sent["move"]["cities"] == far["cities"]
    assert sorted(cheapest["move"]["cities"]) == sorted(far["cities"])
    assert as_sent["price"] > cheapest["price"] > 50

    two = next(choice for choice in seen["choices"] if len(choice["move"]["cities"]) == 2)
    assert price(moves, game, two["move"]).json() == two
    assert moves.game(game) == seen
    assert price(moves, game, {"type": "build", "cities": ["atlantis"]}, reorder=True).status_code == 422
    assert error(price(moves, game, far | {"cities": [*map(str, range(26))]}, reorder=True)) == (
        422,
        "invalid",
    )


def test_a_purchase_is_priced_at_its_market_and_refused_as_the_move_would_be(ann, bob):
    game = skip_to(start_game([ann, bob], board="korea"), lambda view: view.phase == "fuel")
    caller = next(each for each in (Caller(ann), Caller(bob)) if each.game(game)["waiting"])
    choices = caller.game(game)["choices"]
    assert {choice["move"].get("market") for choice in choices} == {None, "north", "south"}
    for choice in (choices[0], choices[1], choices[-1]):
        assert price(caller, game, choice["move"]).json() == choice
    for fuel, market in (({"coal": 1}, None), ({"coal": 99}, "north"), ({"uranium": 1}, "south")):
        move = {"type": "buy", "fuel": fuel, "market": market}
        refusal = price(caller, game, move)
        assert (refusal.status_code, refusal.json()) == (422, caller.move(game, move).json())
    assert error(price(caller, game, {"type": "pass"})) == (422, "no_price")
