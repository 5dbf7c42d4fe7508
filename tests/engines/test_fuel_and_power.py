"""Buying fuel, running plants, and the upkeep at the end of a round."""

import pytest

from games.engines.power_grid import Buy, Fuel, Power
from tests.engines.positions import cost, error_code, finish_phase, play, player, position, some_cities, turn

INCOME = [10, 22, 33, 44, 54, 64, 73, 82, 90, 98, 105, 112, 118, 124, 129, 134, 138, 142, 145, 148, 150, 150]
# Coal, oil, garbage and uranium, for two to six players.
RESUPPLY = {
    "usual": [
        "3/4/3 4/5/3 5/6/4 5/7/5 7/9/6",
        "2/2/4 2/3/4 3/4/5 4/5/6 5/6/7",
        "1/2/3 1/2/3 2/3/4 3/3/5 3/5/6",
        "1/1/1 1/1/1 1/2/2 2/3/2 2/3/3",
    ],
    "russia": [
        "2/2/4 2/3/4 3/4/5 4/5/6 5/6/7",
        "3/4/3 3/4/3 5/6/4 5/7/5 7/9/6",
        "2/2/3 2/2/3 3/3/4 4/3/5 4/5/6",
        "1/1/1 1/1/1 1/2/2 2/3/2 2/3/3",
    ],
}


def test_p14_a_plant_stores_twice_what_it_burns_of_its_own_kind():
    state = turn("fuel", player(8, coal=1))
    assert play(state, Buy(0, Fuel(coal=5))).players[0].fuel == Fuel(coal=6)
    assert error_code(state, Buy(0, Fuel(coal=6))) == "no_storage"
    assert error_code(state, Buy(0, Fuel(oil=1))) == "no_storage"


@pytest.mark.parametrize("coal", range(5))
def test_p14_a_hybrid_stores_any_mix(coal):
    state = turn("fuel", player(5))
    assert play(state, Buy(0, Fuel(coal, 4 - coal))).players[0].fuel == Fuel(coal, 4 - coal)
    assert error_code(state, Buy(0, Fuel(coal, 5 - coal))) == "no_storage"


@pytest.mark.parametrize("kind", ["coal", "oil", "garbage", "uranium"])
def test_p14_eco_and_fusion_plants_store_nothing(kind):
    assert error_code(turn("fuel", player(13, 50)), Buy(0, Fuel(**{kind: 1}))) == "no_storage"


def test_p14_fuel_moves_between_plants_to_make_room():
    assert play(turn("fuel", player(4, 5, coal=4)), Buy(0, Fuel(oil=4))).players[0].fuel == Fuel(4, 4)


@pytest.mark.parametrize("phase", ["fuel", "building"])
def test_p15_p16_fuel_and_building_go_in_reverse_turn_order(phase):
    state = finish_phase(position("auction", order=[1, 2, 0]))
    state = state if phase == "fuel" else finish_phase(state)
    assert (state.phase, state.waiting, state.to_move) == (phase, (0, 2, 1), (0,))


def test_p15_the_cheapest_tokens_go_first():
    state = turn("fuel", player(8, 9, 11))
    assert cost(state, Buy(0, Fuel(coal=4))) == 1 + 1 + 1 + 2
    assert cost(state, Buy(0, Fuel(oil=2, uranium=2))) == 3 + 3 + 14 + 16
    assert play(state, Buy(0, Fuel(coal=4, uranium=1))).fuel == Fuel(20, 18, 6, 1)


@pytest.mark.parametrize(
    ("kind", "plant", "prices"),
    [
        *(
            (kind, plant, sorted([*range(1, 9)] * 3))
            for kind, plant in [("coal", 4), ("oil", 3), ("garbage", 6)]
        ),
        ("uranium", 11, [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16]),
    ],
)
def test_p15_the_price_of_every_space(kind, plant, prices):
    states = [turn("fuel", player(plant), fuel=Fuel(**{kind: left})) for left in range(len(prices), 0, -1)]
    assert [cost(state, Buy(0, Fuel(**{kind: 1}))) for state in states] == prices


def test_p15_fuel_must_be_there_and_paid_for():
    state = turn("fuel", player(4, 9, money=15), fuel=Fuel(coal=2))
    assert error_code(state, Buy(0, Fuel(oil=1))) == "fuel_sold_out"
    assert error_code(state, Buy(0, Fuel(coal=3))) == "fuel_sold_out"
    assert error_code(state, Buy(0, Fuel(coal=2))) == "too_dear"
    assert error_code(state, Buy(0, Fuel(coal=-1))) == "negative_fuel"


def test_p20_all_choose_at_once_and_each_is_burnt_and_paid_at_once():
    before = position("power", player(), player(4, coal=3, cities=["miami"]))
    state = play(before, Power(1, (4,), Fuel(coal=2)))
    assert (before.to_move, state.to_move) == ((0, 1, 2), (0, 2))
    assert (state.players[1].money, state.players[1].fuel) == (72, Fuel(coal=1))
    assert state.supply == before.supply + Fuel(coal=2)
    assert error_code(state, Power(1, (), Fuel())) == "not_your_turn"


@pytest.mark.parametrize(("cities", "income"), list(enumerate(INCOME)))
def test_p20_income_by_cities_powered(cities, income):
    state = position("power", player(36, 38, 44, 50, coal=3, garbage=3, cities=some_cities(cities)), seats=2)
    assert cost(state, Power(0, (36, 38, 44, 50), Fuel(coal=3, garbage=3))) == -income


@pytest.mark.parametrize(("plants", "income"), [((), 10), ((13,), 22), ((13, 18), 44), ((13, 18, 50), 54)])
def test_p20_a_player_may_run_none_fewer_or_more_than_needed(plants, income):
    state = position("power", player(13, 18, 50, cities=some_cities(4)))
    assert cost(state, Power(0, plants, Fuel())) == -income


@pytest.mark.parametrize(
    ("plants", "fuel", "code"),
    [
        ((4, 4), Fuel(coal=4), "plant_runs_twice"),
        ((13,), Fuel(), "not_your_plant"),
        ((4,), Fuel(coal=1), "wrong_fuel"),
        ((4,), Fuel(coal=3), "wrong_fuel"),
        ((4,), Fuel(coal=1, oil=1), "wrong_fuel"),
        ((), Fuel(coal=1), "wrong_fuel"),
        ((6,), Fuel(garbage=1), "too_little_fuel"),
        ((5,), Fuel(oil=2), "fuel_not_held"),
        ((5,), Fuel(coal=3, oil=-1), "negative_fuel"),
    ],
)
def test_p20_a_plant_runs_once_and_burns_its_full_amount(plants, fuel, code):
    assert error_code(position("power", player(4, 5, 6, coal=4, oil=1)), Power(0, plants, fuel)) == code


@pytest.mark.parametrize("coal", range(3))
def test_p20_a_hybrid_burns_any_mix(coal):
    state = play(position("power", player(5, coal=2, oil=2)), Power(0, (5,), Fuel(coal, 2 - coal)))
    assert state.players[0].fuel == Fuel(2 - coal, coal)


def test_plant_29_must_burn_the_coal_that_can_only_lie_on_it():
    state = position("power", player(29, 35, coal=2, oil=2))
    assert error_code(state, Power(0, (29,), Fuel(oil=1))) == "fuel_lies_elsewhere"
    assert error_code(state, Power(0, (29, 35), Fuel(oil=2))) == "fuel_lies_elsewhere"
    assert play(state, Power(0, (29, 35), Fuel(1, 1))).players[0].fuel == Fuel(1, 1)


def test_p20_pooled_fuel_lifts_that_limit():
    state = position("power", player(29, 35, coal=2, oil=2), options={"pooled_fuel": True})
    assert play(state, Power(0, (29, 35), Fuel(oil=2))).players[0].fuel == Fuel(coal=2)


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("board", ["usa", "germany", "france", "italy", "enbw", "russia", "japan"])
def test_p21_u1_resupply_follows_the_table(board, seats):
    rows = RESUPPLY.get(board, RESUPPLY["usual"])
    for step in (1, 2, 3):
        state = finish_phase(position("power", board=board, seats=seats, step=step, fuel=Fuel()))
        assert list(state.fuel) == [int(row.split()[seats - 2].split("/")[step - 1]) for row in rows]


def test_p21_resupply_stops_when_the_supply_is_empty():
    state = finish_phase(position("power", player(8, coal=6), fuel=Fuel(coal=17, oil=24)))
    assert (state.fuel.coal, state.fuel.oil, state.supply.coal, state.supply.oil) == (18, 24, 0, 0)


@pytest.mark.parametrize("step", [1, 2])
def test_p22_the_highest_plant_goes_under_the_deck(step):
    state = finish_phase(position("power", step=step, deck=[13, 20, "step3"]))
    assert (state.market, state.deck) == ((3, 4, 5, 6, 7, 8, 9, 13), (20, "step3", 10))


def test_p22_in_step_3_the_lowest_is_replaced_and_then_the_market_shrinks():
    state = finish_phase(position("power", step=3, market=[30, 31, 32], deck=[40]))
    assert (state.market, state.deck) == ((31, 32, 40), ())
    assert finish_phase(position("power", step=3, market=[31, 32, 40], deck=[])).market == (32, 40)
