"""Turn order, offering, bidding and scrapping."""

import pytest

from games.engines.power_grid import Bid, Buy, Fuel, Offer, Pass, Scrap, power_grid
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
)

MARKET = [20, 21, 22, 23, 24, 25, 26, 27]


def auction(*players, **fields):
    return position("auction", *players, **{"market": MARKET, **fields})


def bought(buyer, plant=22, **fields):
    """Seat 0, the last buyer, has just bought this plant."""
    market = sorted({plant, 42, 44, 50})
    return play(auction(buyer, waiting=[0], market=market, **fields), Offer(0, plant, int(plant)))


def test_p5_the_lowest_four_are_for_sale():
    assert for_sale(auction()) == [20, 21, 22, 23]
    assert error_code(auction(), Offer(0, 24, 24)) == "not_for_sale"
    assert error_code(auction(), Offer(0, 30, 30)) == "not_in_market"


def test_p5_in_step_3_all_are_for_sale():
    assert play(auction(step=3, market=MARKET[:6]), Offer(0, 25, 25)).auction.plant == 25


def test_p5_a_drawn_plant_is_sorted_in():
    state = play(auction(waiting=[0], deck=[11, 30]), Offer(0, 22, 22))
    assert state.market == (11, 20, 21, 23, 24, 25, 26, 27)


def test_p6_most_cities_go_first_and_ties_go_to_the_highest_plant():
    players = (
        player(8, 9, 10, cities=["miami"]),
        player(11, cities=["boston"]),
        player(3, cities=some_cities(2)),
    )
    assert finish_phase(position("power", *players)).order == (2, 1, 0)


def test_p6_the_order_stays_after_the_auction_of_a_later_round():
    assert play(auction(waiting=[2]), Offer(2, 23, 23)).order == (0, 1, 2)


@pytest.mark.parametrize("edition", ["classic", "recharged"])
def test_a_lone_sale_that_ends_round_1s_auction_resets_the_order(edition):
    state = position("auction", round=1, edition=edition)
    state = play(state, Offer(0, 3, 3), Pass(1), Pass(2), Offer(1, 4, 4), Pass(2))
    assert state.order == (0, 1, 2)
    state = play(state, Offer(2, 6, 6))
    assert (state.phase, state.order, state.to_move) == ("fuel", (2, 1, 0), (0,))


def test_a_contested_sale_that_ends_round_1s_auction_resets_the_order():
    # Only the last plant of a market can end the phase while two still want one (P13).
    state = play(
        position("auction", round=1, market=[5], deck=[]), Offer(0, 5, 5), Bid(1, 6), Pass(2), Pass(0)
    )
    assert (state.phase, state.order[0]) == ("fuel", 1)


def test_the_order_is_reset_when_the_last_buyer_lost_a_contested_sale():
    state = play(new_game(players=2), Offer(0, 6, 6), Bid(1, 7), Pass(0), Offer(0, 3, 3))
    assert (state.phase, state.order) == ("fuel", (1, 0))


def test_p7_the_first_in_turn_order_offers():
    state = auction(order=[2, 0, 1])
    assert state.to_move == (2,)
    assert error_code(state, Offer(0, 20, 20)) == "not_your_turn"
    assert error_code(state, Buy(2, Fuel())) == "wrong_move"


def test_p7_an_opening_bid_runs_from_the_plants_number_to_the_players_cash():
    assert error_code(auction(), Offer(0, 21, 20)) == "bid_too_low"
    assert error_code(auction(), Offer(0, 21, 51)) == "too_dear"
    assert [play(auction(), Offer(0, 21, bid)).auction.bid for bid in (21, 50)] == [21, 50]


def test_p7_who_passes_on_offering_is_out_for_the_round():
    state = play(auction(), Pass(0), Offer(1, 20, 20), Pass(2))
    assert (state.players[1].plants, state.to_move) == ((20,), (2,))


def test_p7_nobody_may_pass_on_offering_in_round_1():
    assert error_code(new_game(), Pass(0)) == "must_buy"


@pytest.mark.parametrize(("bidding", "seats"), [("clockwise", [3, 0, 1, 2]), ("turn_order", [1, 3, 0, 2])])
def test_p8_the_order_of_bidding(bidding, seats):
    state = play(auction(seats=4, order=[2, 1, 3, 0], options={"bidding": bidding}), Offer(2, 20, 20))
    for bid, seat in enumerate(seats * 2, start=21):
        assert state.to_move == (seat,)
        state = play(state, Bid(seat, bid))


def test_p8_a_bid_is_higher_than_the_last_and_within_the_bidders_cash():
    state = play(auction(player(), player(money=30)), Offer(0, 20, 25))
    assert error_code(state, Bid(1, 25)) == "bid_too_low"
    assert error_code(state, Bid(1, 31)) == "too_dear"
    assert play(state, Bid(1, 30)).auction.bid == 30


def test_p8_a_pass_is_final_for_this_plant_only_and_the_last_one_left_pays():
    state = play(auction(), Offer(0, 20, 20), Pass(1), Bid(2, 21), Bid(0, 24))
    assert state.to_move == (2,)
    state = play(state, Pass(2))
    assert [each.money for each in state.players] == [26, 50, 50]
    assert state.to_move == (1,)


def test_p9_the_last_buyer_pays_the_minimum_whatever_they_opened_with():
    state = play(auction(), Pass(0), Pass(1))
    assert cost(state, Offer(2, 21, 40)) == 21
    assert error_code(state, Offer(2, 21, 20)) == "bid_too_low"
    assert error_code(state, Offer(2, 21, 51)) == "too_dear"


def test_p10_an_offerer_who_lost_offers_again_or_passes():
    state = play(auction(), Offer(0, 20, 20), Bid(1, 21), Pass(2), Pass(0))
    assert play(state, Offer(0, 24, 24)).to_move == (2,)
    assert play(state, Pass(0)).to_move == (2,)


def test_p10_a_sold_plant_is_replaced_before_any_scrapping():
    state = play(auction(player(3, 4, 5)), Offer(0, 20, 20), Pass(1), Pass(2))
    assert (state.to_move, state.market) == ((0,), (21, 22, 23, 24, 25, 26, 27, 28))
    assert play(state, Scrap(0, 3)).to_move == (1,)


@pytest.mark.parametrize(("seats", "limit"), [(2, 4), (3, 3), (4, 3), (5, 3), (6, 3)])
def test_p11_the_plant_limit(seats, limit):
    assert bought(player(*range(3, 2 + limit)), seats=seats).phase == "fuel"
    assert power_grid.view(bought(player(*range(3, 3 + limit)), seats=seats), 0).task == "scrap"


def test_p11_only_an_older_plant_of_ones_own_may_be_scrapped():
    state = bought(player(3, 4, 5))
    assert error_code(state, Scrap(0, 22)) == "scrap_new_plant"
    assert error_code(state, Scrap(0, 6)) == "not_your_plant"
    assert error_code(state, Pass(0)) == "wrong_move"
    assert play(state, Scrap(0, 4)).players[0].plants == (3, 5, 22)


def test_p11_no_token_that_fits_may_be_dropped():
    state = bought(player(8, 13, 18, coal=6), plant=10)
    assert error_code(state, Scrap(0, 8, Fuel(coal=3))) == "wrong_drop"
    assert error_code(state, Scrap(0, 8, Fuel())) == "wrong_drop"
    assert play(state, Scrap(0, 8, Fuel(coal=2))).players[0].fuel == Fuel(coal=4)


def test_p11_the_player_chooses_what_to_drop():
    state = bought(player(4, 5, 13, coal=5, oil=3))
    assert error_code(state, Scrap(0, 4)) == "choose_drop"
    assert error_code(state, Scrap(0, 4, Fuel(coal=5, oil=-1))) == "wrong_drop"
    assert play(state, Scrap(0, 4, Fuel(coal=4))).players[0].fuel == Fuel(coal=1, oil=3)
    assert play(state, Scrap(0, 4, Fuel(coal=1, oil=3))).players[0].fuel == Fuel(coal=4)


def test_scrapping_the_only_oil_plant_returns_its_oil_to_the_supply():
    before = bought(player(3, 4, 13, coal=2, oil=4))
    state = play(before, Scrap(0, 3))
    assert state.players[0].fuel == Fuel(coal=2)
    assert (state.fuel, state.supply) == (before.fuel, before.supply + Fuel(oil=4))


def test_p12_if_nothing_is_sold_the_lowest_plant_is_replaced():
    assert finish_phase(auction()).market == (21, 22, 23, 24, 25, 26, 27, 28)


def test_p12_does_not_apply_after_a_sale():
    assert finish_phase(play(auction(), Offer(0, 23, 23))).market == (20, 21, 22, 24, 25, 26, 27, 28)


def test_p13_an_empty_market_skips_the_auction():
    state = finish_phase(position("power", step=3, market=[50], deck=[]))
    assert (state.round, state.phase) == (3, "fuel")


def test_p13_the_last_plant_ends_the_phase_after_any_scrapping():
    state = play(auction(player(3, 4, 5), step=3, market=[50], deck=[]), Offer(0, 50, 50), Pass(1), Pass(2))
    assert state.phase == "auction"
    assert play(state, Scrap(0, 3)).phase == "fuel"
