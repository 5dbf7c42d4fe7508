"""The Steps, the end of the game, and what is hidden until then."""

import pytest

from games.engines.power_grid import Build, Fuel, Offer, Pass, power_grid
from tests.engines.positions import (
    error_code,
    finish_phase,
    for_sale,
    play,
    player,
    position,
    some_cities,
    turn,
)

MARKET = [22, 23, 24, 25, 26, 27, 28, 29]
CARD_NEXT = {"market": MARKET, "deck": ["step3", 40, 42, 44], "reshuffle": [44, 40, 42]}


def holder(count, *plants, **rest):
    return player(*plants, cities=some_cities(count), **rest)


def result(*players):
    state = finish_phase(position("building", *players, step=3))
    return [(score.place, score.powered) for score in state.result]


@pytest.mark.parametrize(("seats", "size"), [(2, 10), (3, 7), (4, 7), (5, 7), (6, 6)])
def test_p23_step_2_starts_at_the_tables_size(seats, size):
    steps = [
        finish_phase(position("building", holder(count), seats=seats)).step for count in (size - 1, size)
    ]
    assert steps == [1, 2]


def test_p23_step_2_waits_for_the_end_of_the_phase_and_replaces_the_lowest_plant():
    state = play(turn("building", holder(6), market=MARKET), Build(0, ("tampa",)))
    assert error_code(state, Build(1, ("tampa",))) == "slot_closed"
    assert finish_phase(state).market == (*MARKET[1:], 30)


def test_p23_the_lowest_plant_is_replaced_only_once():
    assert finish_phase(position("building", holder(8), step=2, market=MARKET)).market == tuple(MARKET)


def test_p24_the_deck_is_shuffled_at_once_and_unlisted_cards_go_last():
    state = position("auction", market=MARKET, deck=["step3", 50, 40, 42, 44], reshuffle=[44, 3, 42])
    assert play(state, Offer(0, 22, 22), Pass(1), Pass(2)).deck == (44, 42, 40, 50)


def test_p24_in_the_auction_the_card_stands_in_the_market_until_the_phase_ends():
    state = play(position("auction", step=2, **CARD_NEXT), Offer(0, 22, 22), Pass(1), Pass(2))
    assert (state.step, for_sale(state), len(state.market)) == (2, [23, 24, 25, 26], 7)
    state = finish_phase(state)
    assert (state.step, for_sale(state)) == (3, [24, 25, 26, 27, 28, 29])


def test_p24_p12s_draw_may_be_the_card():
    state = finish_phase(position("auction", step=2, **CARD_NEXT))
    assert (state.step, state.market) == (3, (24, 25, 26, 27, 28, 29))


def test_p24_in_the_building_phase_the_market_is_one_row_but_the_slots_wait():
    state = turn(
        "building",
        holder(3),
        player(cities=["boston"]),
        player(cities=["boston"]),
        player(),
        step=2,
        **CARD_NEXT | {"market": [4, *MARKET[1:]]},
    )
    state = play(state, Build(0, ("norfolk",)), Build(1, ()), Build(2, ()))
    assert (state.step, for_sale(state)) == (2, [24, 25, 26, 27, 28, 29])
    assert error_code(state, Build(3, ("boston",))) == "slot_closed"
    state = finish_phase(state)
    assert (state.step, state.phase) == (3, "power")


def test_p24_p23s_draw_may_be_the_card():
    state = finish_phase(position("building", holder(7), **CARD_NEXT))
    assert (state.step, state.phase, state.market) == (3, "power", (24, 25, 26, 27, 28, 29))


def test_p24_drawn_while_building_in_step_1_p23_is_still_checked():
    state = turn("building", holder(6), **CARD_NEXT | {"market": [7, *MARKET[1:]]})
    state = finish_phase(play(state, Build(0, ("tampa",))))
    assert (state.step, state.market) == (3, (25, 26, 27, 28, 29, 44))


def test_p24_in_the_power_phase_the_resupply_uses_the_old_step():
    state = finish_phase(position("power", step=2, fuel=Fuel(), **CARD_NEXT))
    assert (state.round, state.step, state.market) == (3, 3, (23, 24, 25, 26, 27, 28))
    assert state.fuel == Fuel(5, 3, 2, 1)


def test_p25_step_2_is_skipped_if_step_3_comes_first():
    state = finish_phase(position("auction", holder(7), **CARD_NEXT))
    later = finish_phase(finish_phase(state))
    assert (later.phase, later.step, later.market) == ("power", 3, state.market)


@pytest.mark.parametrize(("seats", "size"), [(2, 21), (3, 17), (4, 17), (5, 15), (6, 14)])
def test_p26_the_game_ends_at_the_tables_size(seats, size):
    states = [position("building", holder(count), seats=seats, step=2) for count in (size - 1, size)]
    assert [finish_phase(state).phase for state in states] == ["power", "over"]


def test_p26_the_others_finish_building():
    state = play(turn("building", holder(16), step=3), Build(0, some_cities(17)[-1:]))
    assert (state.phase, state.to_move) == ("building", (1,))


def test_p26_the_score_is_the_most_that_plants_and_fuel_can_power():
    short_of_coal = holder(17, 20, 21, 25, coal=4)  # 21 and 25 beat the best plant alone
    assert result(short_of_coal, holder(3, 50), holder(9, 36, coal=2)) == [(1, 9), (2, 3), (3, 0)]


def test_p26_nothing_more_is_burnt_or_paid_and_no_step_starts():
    before = position("building", holder(17, 20, coal=3))
    state = finish_phase(before)
    assert (state.players, state.step, state.market, state.to_move) == (before.players, 1, before.market, ())
    assert error_code(state, Pass(0)) == "game_over"


def test_p27_cities_powered_then_money_then_cities_held():
    players = holder(17, 18, money=9), holder(3, 22, money=10), holder(4, 33, money=0), holder(5, 37, money=0)
    assert result(*players) == [(4, 2), (3, 2), (2, 4), (1, 4)]


def test_p27_a_place_is_shared():
    assert result(holder(17, 18), holder(17, 22), holder(17, 13)) == [(1, 2), (1, 2), (3, 1)]


def money(state, seat):
    return [each.money for each in power_grid.view(state, seat).players]


def test_p28_money_is_hidden_from_others_until_the_end():
    state = position("building", holder(17, money=7))
    assert (money(state, 0), money(state, None)) == ([7, None, None], [None, None, None])
    assert money(finish_phase(state), None) == [7, 50, 50]


def test_p28_open_money_shows_it():
    assert money(position("fuel", player(money=7), options={"open_money": True}), None) == [7, 50, 50]


def test_p28_the_decks_order_and_the_unseen_plants_are_hidden():
    views = [
        power_grid.view(position("fuel", deck=deck), 0) for deck in ([13, 20, "step3"], [40, 14, "step3"])
    ]
    assert views[0] == views[1]
    assert views[0].deck_size == 3


def test_a_state_of_a_later_format_is_not_loaded():
    with pytest.raises(ValueError, match="later release"):
        power_grid.load_state(power_grid.dump(position("fuel")), power_grid.state_format + 1)
