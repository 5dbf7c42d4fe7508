"""The rules that single boards bend. Their dealing and opening fuel are in test_dealing.py."""

import json

import pytest

from games.engines.power_grid import Build, Offer, Pass, power_grid
from games.engines.power_grid.boards import latest_rules
from games.engines.power_grid.boards.japan import JapanFacts
from games.engines.power_grid.map import MAPS, load_map
from games.engines.power_grid.plants import BOX, PLANTS, Plant
from tests.engines.positions import (
    EDITIONS,
    cost,
    error_code,
    finish_phase,
    for_sale,
    new_game,
    play,
    player,
    position,
    some_cities,
    turn,
)
from tests.needs import SHARED, needs_records

MAP_KEYS = sorted(path.stem for path in MAPS.glob("*.toml"))
BADEN = ["enbw", "baden-wuerttemberg"]
MARKET = [20, 21, 22, 23, 24, 25]


def japan(me, *rivals, **fields):
    return turn("building", me, *rivals, board="japan", **fields)


def test_f3_paris_is_three_cities_joined_at_no_cost():
    assert cost(turn("building", player(), board="france"), Build(0, ("paris-1", "paris-3", "paris-2"))) == 30


@pytest.mark.parametrize("board", BADEN)
def test_b1_turn_order_is_set_after_the_auction(board):
    state = finish_phase(position("power", player(3), player(4), player(5), board=board))
    assert state.order == (0, 1, 2)
    assert finish_phase(state).order == (2, 1, 0)


@pytest.mark.parametrize("board", BADEN)
def test_b2_a_supraregional_city_has_slots_at_15_and_20(board):
    def state(step, there):
        return turn("building", player(), *[player(cities=["basel"])] * there, board=board, step=step)

    move = Build(0, ("basel",))
    assert [cost(state(2, 0), move), cost(state(3, 1), move)] == [15, 20]
    assert [error_code(state(step, step - 1), move) for step in (1, 2, 3)] == [
        "slot_closed",
        "slot_closed",
        "city_full",
    ]


def test_b2_each_region_has_one():
    regions = load_map("baden-wuerttemberg").regions
    assert [sum(len(city.slots) == 2 for city in region.cities) for region in regions] == [1] * 5


@pytest.mark.parametrize("board", BADEN)
@pytest.mark.parametrize(("seats", "size"), [(2, 9), (3, 6), (4, 6), (5, 6), (6, 5)])
def test_b3_step_2_starts_one_city_earlier(board, seats, size):
    networks = [player(cities=some_cities(count, board)) for count in (size - 1, size)]
    assert [finish_phase(position("building", me, board=board, seats=seats)).step for me in networks] == [
        1,
        2,
    ]


@pytest.mark.parametrize("edition", EDITIONS)
def test_b4_without_a_sale_the_two_lowest_go_and_then_both_are_replaced(edition):
    state = position("auction", board="baden-wuerttemberg", edition=edition, market=MARKET, deck=[11, 12, 30])
    assert finish_phase(state).market == (11, 12, 22, 23, 24, 25)
    assert finish_phase(play(state, Offer(0, 23, 23))).discards == ()


def test_b4_is_not_played_in_the_enbw_edition():
    assert finish_phase(position("auction", board="enbw", market=MARKET)).discards == (20,)
    assert new_game("enbw", "recharged").discount is not None


@pytest.mark.parametrize("board", ["baden-wuerttemberg", "russia"])
def test_b4_u4_there_is_no_discount_and_no_plant_becomes_obsolete(board):
    assert new_game(board, "recharged").discount is None
    state = position("power", player(cities=some_cities(5, board)), board=board, market=[3, 20], deck=[4, 30])
    assert finish_phase(state).market == (3, 4)


def test_u2_three_of_six_plants_are_for_sale():
    assert for_sale(new_game("russia")) == [3, 4, 5]
    assert error_code(new_game("russia"), Offer(0, 7, 7)) == "not_for_sale"


def test_u2_in_step_3_the_market_holds_four():
    state = finish_phase(position("power", board="russia", step=2, market=MARKET, deck=["step3", 40]))
    assert for_sale(state) == [21, 22, 23, 24]


@pytest.mark.parametrize("edition", EDITIONS)
def test_u4_the_first_pass_on_offering_replaces_the_lowest_plant(edition):
    state = play(position("auction", board="russia", edition=edition, market=MARKET), Pass(0))
    assert state.market == (21, 22, 23, 24, 25, 26)
    assert finish_phase(state).market == state.market


def test_u4_leaving_an_auction_does_not_count_but_a_later_pass_does():
    state = play(position("auction", board="russia", market=MARKET), Offer(0, 22, 22), Pass(1), Pass(2))
    assert state.discards == ()
    assert finish_phase(state).discards == (20,)


def test_j2_the_first_house_stands_in_a_starting_city():
    houses = power_grid.view(japan(player()), 0).choices.houses
    assert {house.city for house in houses} == {"fukuoka", "kobe", "osaka", "sapporo", "tokyo", "yokohama"}
    assert error_code(japan(player()), Build(0, ("kyoto",))) == "not_a_starting_city"


def test_j2_a_starting_city_has_two_slots_at_10_and_one_at_20_from_step_3():
    rival, move = player(cities=["kobe"]), Build(0, ("kobe",))
    assert cost(japan(player(), rival), move) == 10
    assert error_code(japan(player(), rival, rival, step=2), move) == "slot_closed"
    assert cost(japan(player(), rival, rival, step=3), move) == 20


def test_j2_small_cities_have_two_slots():
    me, rival = player(cities=["tokyo"]), player(cities=["koriyama"])
    assert error_code(japan(me, rival, rival, step=3), Build(0, ("koriyama",))) == "city_full"
    assert error_code(japan(me), Build(0, ("saitama",))) == "slot_closed"
    assert cost(japan(me, step=2), Build(0, ("saitama",))) == 15


def test_j3_a_second_network_costs_its_slot_and_routes_start_from_either():
    move = Build(0, ("sapporo", "asahikawa", "chiba"), "sapporo")
    assert cost(japan(player(cities=["tokyo"])), move) == 10 + 18 + 14


def test_j3_a_starting_city_reached_by_a_route_keeps_the_second_network_for_later():
    state = play(japan(player(cities=["osaka"])), Build(0, ("kobe",)))
    assert (state.players[0].money, power_grid.view(state, 0).me.jumped) == (37, False)


@pytest.mark.parametrize(
    ("me", "move", "code"),
    [
        (player(cities=["tokyo"]), Build(0, ("kyoto",), "kyoto"), "not_a_starting_city"),
        (player(cities=["tokyo"]), Build(0, ("chiba",), "kobe"), "jump_not_built"),
        (player(), Build(0, ("kobe",), "kobe"), "jump_needs_house"),
    ],
)
def test_j3_once_a_game_in_a_starting_city_after_a_first_house(me, move, code):
    assert error_code(japan(me), move) == code


def test_j3_a_player_starts_one_second_network_at_most():
    state = japan(player(cities=["tokyo", "kobe"]), facts=JapanFacts((0,)))
    assert error_code(state, Build(0, ("sapporo",), "sapporo")) == "jumped_already"


@pytest.mark.parametrize("jump", [None, "yokohama"])
def test_j4_a_second_house_in_round_1_is_the_second_network(jump):
    me = power_grid.view(play(japan(player(), round=1), Build(0, ("tokyo", "yokohama"), jump)), 0).me
    assert (me.money, me.jumped) == (30, True)


def test_j4_round_1_allows_two_houses_in_starting_cities_only():
    state = japan(player(), round=1)
    assert error_code(state, Build(0, ("tokyo", "chiba"))) == "not_a_starting_city"
    assert error_code(state, Build(0, ("tokyo", "kobe", "yokohama"))) == "two_houses_at_most"


@pytest.mark.parametrize("key", MAP_KEYS)
def test_a_map_is_one_graph_of_regions_with_seven_cities(key):
    board = load_map(key)
    sizes = {"uk-ireland": {5, 6, 7, 8}, "bremen": {5}, "manhattan": {83}}.get(key, {7})
    assert {len(region.cities) for region in board.regions} <= sizes
    assert len(board.cities) == sum(len(region.cities) for region in board.regions)
    assert {city for link in board.links for city in link[:2]} == set(board.cities)
    assert len({frozenset(link[:2]) for link in board.links}) == len(board.links)
    assert board.connects(board.region_ids) == (key not in ("uk-ireland", "australia"))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("board", power_grid.boards)
def test_a_board_with_special_rules_has_notes(board, edition):
    plain = board in ("usa", "germany") and edition == "classic"
    assert bool(latest_rules(board, edition).notes()) != plain


def source(name):
    return json.loads((SHARED / "boards" / f"{name}.json").read_text(encoding="utf-8"))


@needs_records
@pytest.mark.parametrize("key", MAP_KEYS)
def test_a_map_agrees_with_its_source(key):
    ours, theirs = load_map(key), source(key)
    usual = [{"cost": 10, "step": 1}, {"cost": 15, "step": 2}, {"cost": 20, "step": 3}]
    assert [{"id": region.id, "colour": region.colour} for region in ours.regions] == [
        {name: region[name] for name in ("id", "colour")} for region in theirs["regions"]
    ]
    assert {
        city.id: [
            region.id,
            city.name,
            *(city.place or (city.lat, city.lon)),
            city.local_name,
            city.start,
            [slot._asdict() for slot in city.slots],
        ]
        for region in ours.regions
        for city in region.cities
    } == {
        city["id"]: [
            *(city[name] for name in ("region", "name", "lat", "lon", "x", "y") if name in city),
            city.get("name_ru", city.get("name_ja", "")),
            city.get("start", False),
            city.get("slots", usual),
        ]
        for city in theirs["cities"]
    }
    assert {frozenset(link) for link in ours.links} == {frozenset(link) for link in theirs["links"]}


@needs_records
def test_the_plants_agree_with_their_source():
    assert [PLANTS[number] for number in BOX] == [Plant(**card) for card in source("plants")]
