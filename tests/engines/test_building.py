"""Houses, routes and obsolete plants."""

import pytest

from games.engines.power_grid import Build, Offer
from tests.engines.positions import cost, error_code, finish_phase, play, player, position, some_cities, turn


def test_p2_nobody_builds_outside_the_chosen_regions():
    state = turn("building", player(), regions=["north-east", "north", "south"])
    assert error_code(state, Build(0, ("miami",))) == "city_out_of_play"
    assert error_code(state, Build(0, ("atlantis",))) == "unknown_city"


def test_p2_no_route_crosses_another_region():
    me, move = player(cities=["raleigh"]), Build(0, ("cincinnati",))
    assert cost(turn("building", me), move) == 10 + 7 + 7  # through Pittsburgh
    assert cost(turn("building", me, regions=["south-east", "north", "south"]), move) == 10 + 15


def test_p2_a_record_with_regions_apart_has_no_route_between_them():
    state = turn("building", player(cities=["boston"]), regions=["north-east", "north-west"])
    assert error_code(state, Build(0, ("boise",))) == "no_route"


def test_p16_nobody_has_to_build():
    assert finish_phase(position("building", round=1)).phase == "power"


def test_p16_there_is_no_limit_on_houses():
    state = play(turn("building", player(money=2000)), Build(0, some_cities(30)))
    assert len(state.players[0].cities) == 30


def test_p16_a_turn_is_paid_for_whole_or_refused_whole():
    move = Build(0, ("boston", "new-york"))
    assert error_code(turn("building", player(money=22)), move) == "too_dear"
    assert play(turn("building", player(money=23)), move).players[0].money == 0


@pytest.mark.parametrize(
    ("step", "there", "price"), [(1, 0, 10), (2, 0, 10), (3, 0, 10), (2, 1, 15), (3, 1, 15), (3, 2, 20)]
)
def test_p17_a_house_takes_the_cheapest_free_open_slot(step, there, price):
    state = turn("building", player(), *[player(cities=["boston"])] * there, step=step)
    assert cost(state, Build(0, ("boston",))) == price


@pytest.mark.parametrize(("step", "code"), [(1, "slot_closed"), (2, "slot_closed"), (3, "city_full")])
def test_p17_each_step_opens_one_slot(step, code):
    state = turn("building", player(), *[player(cities=["boston"])] * step, step=step)
    assert error_code(state, Build(0, ("boston",))) == code


def test_p17_a_player_has_at_most_one_house_in_a_city():
    assert (
        error_code(turn("building", player(cities=["boston"]), step=3), Build(0, ("boston",))) == "city_held"
    )
    assert error_code(turn("building", player(), step=3), Build(0, ("boston", "boston"))) == "city_held"


def test_p18_a_route_starts_from_any_city_held_at_that_moment():
    state = turn("building", player(cities=["boston"]))
    assert cost(state, Build(0, ("new-york", "washington"))) == 13 + 13
    assert cost(state, Build(0, ("washington", "new-york"))) == 16 + 13


def test_p18_a_route_crosses_full_cities_and_is_paid_each_time():
    state = turn("building", player(cities=["boston"]), player(cities=["new-york"]))
    assert cost(state, Build(0, ("philadelphia", "buffalo"))) == (10 + 3 + 0) + (10 + 0 + 8)
    state = turn("building", player(cities=["buffalo"]), player(cities=["new-york", "philadelphia"]))
    assert cost(state, Build(0, ("boston", "washington"))) == (10 + 8 + 3) + (10 + 3 + 0 + 3)


def test_p18_only_japan_has_a_second_network():
    assert (
        error_code(turn("building", player(cities=["boston"])), Build(0, ("miami",), "miami"))
        == "one_network"
    )


def test_p19_a_plant_equal_to_the_largest_network_is_replaced_until_none_is():
    me = player(3, cities=some_cities(4))
    state = turn("building", me, market=[5, 6, 20, 21], deck=[4, 30, 31, "step3"])
    state = play(state, Build(0, ("savannah",)))
    assert (state.market, state.discards) == ((6, 20, 21, 30), (5, 4))
    assert state.players[0].plants == (3,)


def test_p19_is_checked_after_a_draw_in_the_auction():
    state = position("auction", player(cities=some_cities(4)), market=[20, 21], deck=[4, 30], waiting=[0])
    assert play(state, Offer(0, 20, 20)).market == (21, 30)


def test_p19_is_checked_after_the_draw_at_the_end_of_a_round():
    state = position("power", player(cities=some_cities(4)), market=[20, 21], deck=[4, 30, "step3"])
    assert finish_phase(state).market == (20, 30)
