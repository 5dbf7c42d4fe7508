"""How the boards with their own tables bend building, the Steps and the end."""

from itertools import permutations

import pytest

from games.engines.power_grid import Build, power_grid
from games.engines.power_grid.boards import latest_rules
from games.engines.power_grid.boards.manhattan import ManhattanFacts
from games.engines.power_grid.prices import cheapest_order, price_houses
from tests.engines.positions import (
    cost,
    error_code,
    finish_phase,
    new_game,
    player,
    position,
    some_cities,
    turn,
)

SMALL_ISLES = ("ireland", "northern-ireland", "scotland")


def building(board, *cities, rival=(), **fields):
    return turn("building", player(cities=cities, money=300), player(cities=rival), board=board, **fields)


def cities_in(board, regions):
    return list(latest_rules(board, "classic").grid(regions).neighbours)


def test_uk3_the_other_island_costs_20_in_an_empty_city_and_routes_then_start_there():
    state = building("uk-ireland", "athlone", rival=["glasgow"], step=2)
    link = power_grid.view(state, 0).grid.distances("aberdeen")["dundee"]
    assert cost(state, Build(0, ("aberdeen", "dundee"))) == 30 + 10 + link
    assert error_code(state, Build(0, ("glasgow",))) == "island_needs_empty_city"
    assert error_code(state, Build(0, ("aberdeen",), "aberdeen")) == "one_network"
    assert cost(building("uk-ireland", rival=["glasgow"], step=2), Build(0, ("glasgow",))) == 15


def test_uk3_any_open_slot_will_do_once_the_island_is_full():
    scotland = cities_in("uk-ireland", ("scotland",))
    state = building("uk-ireland", "athlone", rival=scotland, step=2, regions=SMALL_ISLES)
    assert cost(state, Build(0, ("glasgow",))) == 35


@pytest.mark.parametrize(("empty", "step"), [(1, 1), (0, 2)])
def test_uk5_step_2_also_starts_when_every_city_has_a_house(empty, step):
    cities = cities_in("uk-ireland", SMALL_ISLES)[empty:]
    players = [player(cities=cities[seat::4]) for seat in range(4)]
    assert finish_phase(position("building", *players, board="uk-ireland", regions=SMALL_ISLES)).step == step


@pytest.mark.parametrize(("missing", "phase"), [(1, "power"), (0, "over")])
def test_uk6_a_network_of_all_cities_ends_a_game_that_has_too_few(missing, phase):
    cities = cities_in("uk-ireland", SMALL_ISLES)
    assert len(cities) < 21
    state = position(
        "building", player(cities=cities[missing:]), seats=2, board="uk-ireland", regions=SMALL_ISLES
    )
    assert finish_phase(state).phase == phase


@pytest.mark.parametrize("board", ["south-africa", "manhattan"])
def test_za1_mh1_two_players_end_at_18(board):
    assert power_grid.view(new_game(board, players=2), None).end_cities == 18


def test_za4_a_foreign_city_has_one_free_slot_and_takes_no_first_house():
    rules = latest_rules("south-africa", "classic")
    abroad = [city for city in rules.map.cities if rules.city_note(city)]
    assert len(abroad) == 6
    for city in abroad:
        (beside,), move = rules.grid(rules.map.region_ids).neighbours[city], Build(0, (city,))
        assert cost(building("south-africa", beside), move) == 30
        assert error_code(building("south-africa"), move) == "first_house_abroad"
        assert error_code(building("south-africa", beside, rival=[city], step=3), move) == "city_full"


@pytest.mark.parametrize(("city", "link"), [("geelong", 13), ("townsville", 20), ("albany", 20)])
def test_au1_a_route_costs_20_at_most_and_where_there_is_none(city, link):
    assert cost(building("australia", "adelaide"), Build(0, (city,))) == 10 + link


def test_hb2_a_route_pays_for_each_district_that_it_enters():
    assert cost(building("bremen", "seehausen"), Build(0, ("groepelingen",))) == 9 + 8 + 8
    assert cost(building("bremen"), Build(0, ("groepelingen",))) == 8


@pytest.mark.parametrize(
    ("board", "held"), [("bremen", 0), ("bremen", 1), ("manhattan", 1), ("uk-ireland", 0), ("australia", 1)]
)
def test_the_order_that_pages_build_in_is_the_cheapest(board, held):
    cities = some_cities(25, board)
    view = power_grid.view(building(board, *cities[:held]), 0)

    def price(order):
        return sum(house.price for house in price_houses(view.rules, view.network, order))

    for first in range(1, 6):
        wanted = cities[first::5][:4]
        assert price(cheapest_order(view.rules, view.network, wanted)) == min(
            map(price, permutations(wanted))
        )


def test_hb3_slots_cost_8_14_and_20_and_five_districts_lack_the_third():
    slots = [city.slots for city in latest_rules("bremen", "classic").map.cities.values()]
    assert sorted(slots) == [((8, 1), (14, 2))] * 5 + [((8, 1), (14, 2), (20, 3))] * 20


def test_hb4_step_2_and_the_end_come_early():
    views = [power_grid.view(new_game("bremen", players=count), None) for count in range(2, 7)]
    assert [(view.step_2_cities, view.end_cities) for view in views] == [(5, 13)] * 3 + [(5, 12), (4, 11)]


def test_mh1_a_space_takes_one_house_and_the_game_stays_in_step_1():
    assert error_code(building("manhattan", rival=["space-1"]), Build(0, ("space-1",))) == "city_full"
    assert finish_phase(building("manhattan", *some_cities(12, "manhattan"))).step == 1


def test_mh2_mh3_a_route_pays_5_for_each_space_crossed_even_a_blocked_one():
    state = building("manhattan", "space-1", facts=ManhattanFacts(blocked=("space-2",)))
    grid = power_grid.view(state, 0).grid
    assert error_code(state, Build(0, ("space-2",))) == "space_blocked"
    beside = set(grid.neighbours["space-1"]) - {"space-2"}
    beyond = set(grid.neighbours["space-2"]) - beside - {"space-1"}
    for cities, link in ((beside, 0), (beyond, 5)):
        assert {cost(state, Build(0, (city,))) - grid.map.cities[city].slots[0].cost for city in cities} == {
            link
        }
