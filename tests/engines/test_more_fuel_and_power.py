"""How the boards with their own tables bend fuel and power."""

import pytest

from games.engines.power_grid import Build, Buy, Fuel, Power, Scrap, power_grid
from games.engines.power_grid.boards.australia import AustraliaFacts
from games.engines.power_grid.boards.india import IndiaFacts
from games.engines.power_grid.boards.korea import KoreaFacts
from games.engines.power_grid.boards.middle_east import MiddleEastFacts
from games.engines.power_grid.boards.south_africa import SouthAfricaFacts
from games.engines.power_grid.state import Sale
from tests.engines.positions import (
    cost,
    error_code,
    finish_phase,
    new_game,
    play,
    player,
    position,
    some_cities,
    turn,
)


def money(state):
    return [each.money for each in state.players]


def test_mb1_a_market_has_its_own_prices_and_takes_no_more_than_its_spaces():
    state = position("power", board="north-america", fuel=Fuel(coal=1, oil=19))
    assert power_grid.view(state, None).fuel_prices["coal"] == (9,)
    assert finish_phase(state).fuel == Fuel(3, 20, 2, 2)


@pytest.mark.parametrize(("city", "price"), [("wien", 1), ("budapest", 5)])
def test_ce2_wien_makes_garbage_cheaper_by_one(city, price):
    state = turn("fuel", player(14, cities=[city]), board="central-europe", fuel=Fuel(garbage=24))
    assert cost(state, Buy(0, Fuel(garbage=4))) == price


def test_kr1_a_player_buys_from_one_of_two_markets():
    state, oil = turn("fuel", player(3, 11), board="korea"), Fuel(oil=3)
    assert [cost(state, Buy(0, oil, market)) for market in ("north", "south")] == [12, 10]
    bought = power_grid.position(play(state, Buy(0, oil, "north")))
    assert (bought["fuel_north"]["oil"], bought["fuel"]["oil"]) == (3, 12)
    assert {error_code(state, Buy(0, oil, market)) for market in (None, "east")} == {"choose_market"}
    assert error_code(state, Buy(0, Fuel(uranium=1), "north")) == "fuel_sold_out"
    assert cost(state, Buy(0, Fuel())) == 0


def test_kr2_the_markets_share_a_supply_and_the_north_comes_first():
    assert new_game("korea").supply == Fuel(0, 6, 18, 10)
    state = finish_phase(
        position("power", board="korea", facts=KoreaFacts(Fuel()), fuel=Fuel(), supply=Fuel(coal=3))
    )
    assert (state.facts.north, state.fuel) == (Fuel(coal=2), Fuel(coal=1))


def test_in1_a_garbage_plant_burns_one_more_but_stores_no_more():
    assert (
        error_code(turn("fuel", player(14, garbage=4), board="india"), Buy(0, Fuel(garbage=1)))
        == "no_storage"
    )
    state = position("power", player(14, garbage=3), board="india")
    assert error_code(state, Power(0, (14,), Fuel(garbage=2))) == "wrong_fuel"


def test_in2_fuel_is_bought_a_token_at_a_time_until_all_are_out():
    state, coal = position("fuel", player(4), player(8), player(10), board="india"), Fuel(coal=1)
    assert error_code(state, Buy(2, Fuel(coal=2))) == "one_token"
    state = play(
        state, Buy(2, coal), Buy(1, Fuel()), Buy(0, coal), Buy(2, Fuel()), Buy(0, coal), Buy(0, coal)
    )
    assert (state.to_move, play(state, Buy(0, Fuel())).phase) == ((0,), "building")


@pytest.mark.parametrize(("step", "tokens", "price"), [(1, 14, 3), (2, 8, 5)])
def test_in3_no_token_above_the_steps_ceiling_is_sold(step, tokens, price):
    def state(coal, step=step):
        return turn("fuel", player(4), board="india", step=step, fuel=Fuel(coal=coal))

    move = Buy(0, Fuel(coal=1))
    assert (cost(state(tokens), move), error_code(state(tokens - 1), move)) == (price, "above_ceiling")
    assert cost(state(1, step=3), move) == 8


def test_in4_a_player_powers_all_they_can_with_any_plants_that_do():
    state = position("power", player(10, 13, 18, coal=2, cities=some_cities(2, "india")), board="india")
    assert error_code(state, Power(0, (13,), Fuel())) == "must_power_most"
    assert {cost(state, Power(0, (18,), Fuel())), cost(state, Power(0, (10,), Fuel(coal=2)))} == {-33}
    assert min(run.capacity for run in power_grid.view(state, 0).choices.runs) == 2


@pytest.mark.parametrize(("built", "incomes"), [(5, [22, 10]), (6, [7, 0])])
def test_in5_more_houses_than_twice_the_players_bring_an_outage(built, incomes):
    cities = some_cities(9, "india")
    state = turn(
        "building",
        player(13, cities=cities[:4], money=200),
        player(cities=cities[5:]),
        board="india",
        facts=IndiaFacts(6, built),
    )
    state = finish_phase(play(state, Build(0, cities[4:5])))
    assert [-cost(state, Power(0, (13,), Fuel())), -cost(state, Power(1, (), Fuel()))] == incomes
    assert (
        finish_phase(play(state, Power(0, (13,), Fuel()))).facts
        == IndiaFacts(6, 0)
        == new_game("india").facts
    )


@pytest.mark.parametrize(("built", "paid"), [(6, 50), (7, 50 + 64 - 51)])
def test_in6_an_outage_in_the_last_round_is_paid_and_burns_nothing(built, paid):
    me = player(25, coal=2, cities=some_cities(17, "india"))
    state = finish_phase(position("building", me, board="india", facts=IndiaFacts(6, built)))
    assert (state.phase, money(state)[0], state.players[0].fuel) == ("over", paid, me.fuel)


@pytest.mark.parametrize(
    ("market", "gap", "supply", "prices"),
    [(5, 0, 1, [6, 6, 7, 7, 7, 8]), (1, 3, 3, [6, 7, 7, 7]), (0, 9, 3, [8, 8, 8]), (3, 22, 3, [1] * 6)],
)
def test_me4_oil_that_the_supply_lacks_makes_the_row_cheaper(market, gap, supply, prices):
    facts = MiddleEastFacts("gone", oil_gap=gap)
    state = position(
        "power", board="middle-east", step=2, facts=facts, fuel=Fuel(oil=market), supply=Fuel(oil=supply)
    )
    assert power_grid.position(finish_phase(state))["oil_prices"] == prices


def test_za2_burnt_coal_goes_to_the_store_which_refills_the_market_first():
    state = position("power", player(8, coal=3), board="south-africa", fuel=Fuel(coal=10))
    burnt = play(state, Power(0, (8,), Fuel(coal=3)))
    assert (burnt.facts.store, burnt.supply.coal) == (3, 11)
    refilled = finish_phase(burnt)
    assert (refilled.facts.store, refilled.supply.coal, refilled.fuel.coal) == (0, 10, 14)


def test_za2_dropped_coal_goes_to_the_supply():
    state = position(
        "auction", player(4, 13, 18, 22, coal=2), board="south-africa", scrapping=Sale(0, 22, 22, 2)
    )
    after = play(state, Scrap(0, 4))
    assert (after.facts.store, after.supply.coal) == (0, state.supply.coal + 2)


def test_za3_the_store_sells_at_8_once_the_market_is_empty():
    state = turn("fuel", player(20), board="south-africa", fuel=Fuel(coal=4), facts=SouthAfricaFacts(1))
    assert cost(state, Buy(0, Fuel(coal=5))) == 7 + 4 * 8
    assert [play(state, Buy(0, Fuel(coal=count))).facts.store for count in (4, 5)] == [1, 0]
    assert error_code(state, Buy(0, Fuel(coal=6))) == "fuel_sold_out"


@pytest.mark.parametrize(
    ("tokens", "sells", "earned", "left"),
    [
        (2, True, [2 * 5, 7 * 6], 4),
        (2, False, [2 * 6, 0], 2),
        (11, True, [0, 7 * 2], 11),
        (0, False, [2 * 7, 0], 0),
    ],
)
def test_au3_au4_mines_sell_in_reverse_turn_order_and_demand_takes_tokens(tokens, sells, earned, left):
    state = position("power", player(11), player(23, 28), board="australia", facts=AustraliaFacts(tokens))
    state = finish_phase(play(state, Power(1, (), Fuel(), sell=sells)))
    assert ([cash - 60 for cash in money(state)[:2]], state.facts) == (earned, AustraliaFacts(left))


def test_au5_all_mines_sell_at_the_end_before_ties_are_broken():
    players = player(cities=some_cities(17, "australia"), money=60), player(39)
    state = finish_phase(position("building", *players, board="australia", facts=AustraliaFacts(10)))
    assert (money(state)[1], state.result[1].place) == (62, 1)


def test_au6_fuel_costs_2_more_in_step_3():
    assert [
        cost(turn("fuel", player(4), board="australia", step=step), Buy(0, Fuel(coal=2))) for step in (2, 3)
    ] == [2, 6]
