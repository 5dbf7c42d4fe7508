"""What a view offers the seat to move."""

import pytest

from games.engines.power_grid import Fuel, Offer, Pass, power_grid
from games.engines.power_grid.boards.japan import JapanFacts
from games.engines.power_grid.choices import OfferChoices
from tests.engines.positions import play, player, position, turn


def choices(state, seat=0):
    return power_grid.view(state, seat).choices


def test_only_a_seat_to_move_has_choices():
    assert [choices(position("auction"), seat) is None for seat in (0, 1, None)] == [False, True, True]


def test_offering_lists_the_plants_that_the_seat_can_pay_for():
    assert choices(position("auction", player(money=4), round=1)) == OfferChoices({3: 3, 4: 4}, False, False)
    assert choices(position("auction", player(money=2), waiting=[0])) == OfferChoices({}, True, True)


def test_bids_run_from_the_next_one_to_the_seats_cash():
    state = play(position("auction", player(), player(money=7)), Offer(0, 4, 5))
    assert list(choices(state, 1).bids) == [6, 7]


def test_scrapping_lists_the_older_plants_with_what_each_drops():
    state = play(
        position("auction", player(3, 4, 13, oil=3), market=[22, 23]), Offer(0, 22, 22), Pass(1), Pass(2)
    )
    assert choices(state).drops == {3: [Fuel(oil=3)], 4: [Fuel()], 13: [Fuel()]}


def test_buying_lists_the_prices_of_the_tokens_that_fit():
    prices = choices(turn("fuel", player(5, 11, coal=2))).prices
    assert prices == {"coal": (1, 2), "oil": (3, 3), "garbage": (), "uranium": (14, 16)}


@pytest.mark.parametrize(
    ("me", "round", "started", "count"),
    [
        (player(cities=["tokyo"]), 2, (1,), 5),
        (player(cities=["tokyo"]), 1, (), 0),  # every second house is one, so there is nothing to choose
        (player(cities=["tokyo", "kobe"]), 2, (0,), 0),
        (player(), 2, (), 0),
    ],
)
def test_j3_a_second_network_is_offered_only_where_it_is_a_choice(me, round, started, count):
    view = power_grid.view(turn("building", me, board="japan", round=round, facts=JapanFacts(started)), 0)
    assert (view.rules.offers_special_house(view.network), len(view.choices.jumps)) == (count > 0, count)


def test_r2_an_empty_deck_shows_no_back():
    assert power_grid.view(position("fuel", edition="recharged", step=3, deck=[]), 0).top_card is None
