"""What the Recharged edition changes, and the Flux Generator."""

import pytest

from games.engines.power_grid import Bid, Build, Buy, Fuel, Offer, Pass, Power, Scrap, power_grid
from tests.engines.positions import (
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

MARKET = [20, 21, 22, 23, 24, 25, 26, 27]
FLUX = 33.5


def recharged(phase, *players, **fields):
    return position(phase, *players, **{"edition": "recharged", "market": MARKET, **fields})


def sold(state, plant):
    return play(state, Offer(0, plant, int(plant)), Pass(1), Pass(2))


@pytest.mark.parametrize(
    ("edition", "card", "back"),
    [
        ("recharged", 15, "low"),
        ("recharged", 16, "high"),
        ("recharged", "step3", "high"),
        ("classic", 15, None),
    ],
)
def test_r2_everyone_sees_whether_the_top_card_is_low(edition, card, back):
    assert power_grid.view(position("fuel", edition=edition, deck=[card]), None).top_card == back


def test_r3_each_auction_starts_with_a_discount_on_the_lowest_plant():
    first = new_game(edition="recharged")
    assert first.discount == first.market[0]
    assert power_grid.view(finish_phase(recharged("power")), 0).for_sale == {20: 1, 21: 21, 22: 22, 23: 23}


@pytest.mark.parametrize("bidding", ["clockwise", "turn_order"])
def test_the_discounted_plant_opens_at_1(bidding):
    state = recharged("auction", options={"bidding": bidding})
    assert error_code(state, Offer(0, 20, 0)) == "bid_too_low"
    assert play(state, Offer(0, 20, 1), Bid(1, 2), Pass(2), Pass(0)).players[1].money == 48


def test_the_last_buyer_gets_the_discounted_plant_for_1():
    assert cost(recharged("auction", player(money=1), waiting=[0]), Offer(0, 20, 1)) == 1


def test_r3_the_discount_ends_when_its_plant_is_sold():
    state = sold(recharged("auction"), 20)
    assert error_code(state, Offer(1, 21, 1)) == "bid_too_low"
    assert finish_phase(state).market == state.market


def test_r3_a_lower_plant_ends_the_discount_and_never_enters_the_market():
    state = sold(recharged("auction", deck=[11, 12, 30]), 23)
    assert (state.discount, state.discards, state.market[:2]) == (None, (11,), (12, 20))


def test_r3_an_unsold_discounted_plant_is_replaced_in_place_of_p12():
    assert finish_phase(recharged("auction")).discards == (20,)
    assert finish_phase(sold(recharged("auction"), 23)).discards == (20,)


def test_r3_the_discounted_plants_own_replacement_may_be_lower():
    assert finish_phase(recharged("auction", deck=[11, 30])).market[0] == 11


def test_r4_low_plants_stay():
    state = turn("building", player(cities=some_cities(3)), edition="recharged", market=[3, 4, 20])
    assert play(state, Build(0, ("norfolk",))).market == (3, 4, 20)


def test_r5_the_usa_sells_coal_from_the_supply_at_8():
    state = turn("fuel", player(8), edition="recharged", fuel=Fuel(coal=1))
    assert cost(state, Buy(0, Fuel(coal=3))) == 24
    after = play(state, Buy(0, Fuel(coal=3)))
    assert (after.fuel.coal, after.supply.coal) == (0, 21)


def test_r5_only_while_the_supply_lasts():
    state = turn("fuel", player(8), player(coal=22), edition="recharged", fuel=Fuel())
    assert cost(state, Buy(0, Fuel(coal=2))) == 16
    assert error_code(state, Buy(0, Fuel(coal=3))) == "fuel_sold_out"


@pytest.mark.parametrize(("board", "edition"), [("usa", "classic"), ("germany", "recharged")])
def test_r5_nowhere_else(board, edition):
    state = turn("fuel", player(8), board=board, edition=edition, fuel=Fuel())
    assert error_code(state, Buy(0, Fuel(coal=1))) == "fuel_sold_out"


@pytest.mark.parametrize(
    ("board", "edition", "plant", "uranium"),
    [
        ("germany", "recharged", 39, 0),
        ("italy", "recharged", 39, 0),
        ("germany", "recharged", 40, 1),
        ("germany", "classic", 39, 1),
        ("italy", "classic", 39, 1),
        ("france", "recharged", 39, 1),
    ],
)
def test_r6_buying_plant_39_ends_the_resupply_of_uranium(board, edition, plant, uranium):
    state = sold(position("auction", board=board, edition=edition, market=[39, 40, 42], fuel=Fuel()), plant)
    while state.round == 2:
        state = finish_phase(state)
    assert state.fuel == Fuel(4, 2, 1, uranium)


def test_r6_holds_after_plant_39_is_scrapped():
    me = player(3, 4, money=99)
    state = sold(recharged("auction", me, board="germany", market=[39, 40, 42], deck=[], fuel=Fuel()), 39)
    while state.round == 2:
        state = finish_phase(state)
    state = play(sold(state, 42), Scrap(0, 39))
    while state.round == 3:
        state = finish_phase(state)
    assert (state.players[0].plants, state.fuel.uranium) == ((3, 4, 42), 0)


@pytest.mark.parametrize(("step", "market"), [(1, (22, 23, 24, 25, 26, 40)), (2, (21, 22, 23, 24, 25, 26))])
def test_r7_step_3_in_step_1_makes_up_for_step_2s_removal(step, market):
    state = recharged("power", step=step, deck=["step3", 40], reshuffle=[40, 27])
    assert finish_phase(state).market == market


def test_r7_in_the_auction_it_waits_for_the_end_of_the_phase():
    state = sold(recharged("auction", deck=["step3", 40]), 20)
    assert state.market == (21, 22, 23, 24, 25, 26, 27)
    assert finish_phase(state).market == (23, 24, 25, 26, 27, 40)


@pytest.mark.parametrize("board", power_grid.boards)
def test_r8_only_the_usa_and_germany_have_a_second_map(board):
    classic, other = (
        power_grid.view(new_game(board, edition), 0).rules.map.key for edition in ("classic", "recharged")
    )
    assert other == (f"{classic}-recharged" if board in ("usa", "germany") else classic)


def test_x1_the_generator_sorts_between_33_and_34_also_for_turn_order():
    assert finish_phase(position("power", player(33), player(FLUX), player(34))).order == (2, 1, 0)
    state = sold(position("auction", market=[20, 21, 33, 34], deck=[FLUX, 40]), 20)
    assert for_sale(state) == [33, FLUX, 34, 40]


def test_x1_its_minimum_bid_is_33():
    state = position("auction", market=[FLUX, 34], waiting=[0])
    assert cost(state, Offer(0, FLUX, 33)) == 33
    assert error_code(state, Offer(0, FLUX, 32)) == "bid_too_low"


def test_x1_it_stores_any_six():
    state = turn("fuel", player(FLUX))
    assert play(state, Buy(0, Fuel(2, 2, 1, 1))).players[0].fuel == Fuel(2, 2, 1, 1)
    assert error_code(state, Buy(0, Fuel(3, 2, 1, 1))) == "no_storage"


def test_x1_it_burns_any_three_and_powers_six():
    state = position("power", player(FLUX, coal=2, garbage=1, uranium=1, cities=some_cities(7)))
    assert cost(state, Power(0, (FLUX,), Fuel(coal=1, garbage=1, uranium=1))) == -73
    assert error_code(state, Power(0, (FLUX,), Fuel(coal=2))) == "wrong_fuel"


def test_p20_the_generator_burns_only_what_lies_on_it():
    state = position("power", player(8, FLUX, coal=3, garbage=6))
    assert error_code(state, Power(0, (FLUX,), Fuel(coal=3))) == "fuel_lies_elsewhere"


def test_x2_it_pushes_out_the_lowest_plant_which_may_be_itself():
    assert sold(position("auction", market=[20, 21], deck=[FLUX, 40]), 21).market == (FLUX, 40)
    assert sold(position("auction", market=[34, 35], deck=[FLUX, 40]), 35).market == (34, 40)


def test_x2_it_does_so_each_time_it_enters():
    state = finish_phase(position("power", step=2, market=[20, 21, 22, FLUX], deck=[30]))
    assert state.deck == (FLUX,)
    assert sold(state, 30).market == (21, 22, FLUX)
