"""What `normal` and `hard` do in set positions."""

from random import Random
from statistics import mean

import pytest

from games.bots.power_grid import BOTS
from games.bots.power_grid.judgment import judge
from games.bots.power_grid.plant_supply import likely_deck
from games.bots.power_grid.purses import cash_of
from games.bots.power_grid.weights import TUNED
from games.engines.power_grid import Bid, Fuel, Offer, Pass, power_grid
from games.engines.power_grid.plants import BOX
from tests.bots.games import turns
from tests.engines.positions import play, player, position, some_cities, turn

LATE = {"step": 3, "round": 10}
BIG = {"coal": 6, "oil": 3}  # runs 31, 32 and 36


@pytest.fixture(params=["normal", "hard"])
def choose(request):
    return lambda state: BOTS[request.param](power_grid.view(state, state.to_move[0]), Random(0))


def holder(count, *plants, **rest):
    return player(*plants, cities=some_cities(count), **rest)


def last_to_build(me, rival, **fields):
    return position("building", me, rival, waiting=[0], **LATE | fields)


def test_it_ends_the_game_when_that_wins_even_with_cities_unpowered(choose):
    state = last_to_build(holder(15, 33, 37, 44, money=200), holder(12, 31, 32, 36, **BIG))
    assert play(state, choose(state)).result[0].place == 1


def test_it_does_not_end_a_game_that_it_would_lose(choose):
    state = last_to_build(holder(15, 33, 37, 44, money=200), holder(14, 31, 32, 36, **BIG))
    assert play(state, choose(state)).result is None


@pytest.mark.parametrize(("rival_money", "ends"), [(5, True), (200, False)])
def test_it_allows_for_what_a_rival_can_still_build(choose, rival_money, ends):
    me, rival = holder(15, 33, 37, 44, money=200), holder(12, 31, 32, 36, money=rival_money, **BIG)
    state = turn("building", me, rival, options={"open_money": True}, **LATE)
    assert (15 + len(choose(state).cities) >= 17) == ends


@pytest.mark.parametrize(("rival_money", "ends"), [(20, True), (300, False)])
def test_it_minds_the_tie_break_on_money(choose, rival_money, ends):
    me, rival = holder(16, 33, 37, 44, money=200), holder(13, 31, 32, 36, money=rival_money, **BIG)
    assert bool(choose(last_to_build(me, rival, options={"open_money": True})).cities) == ends


def test_it_ends_a_game_that_nobody_else_will_end(choose):
    state = last_to_build(holder(15, 33, 37, 44, money=200), holder(14, 31, 32, 36, **BIG), round=20)
    assert play(state, choose(state)).result is not None


def test_once_the_end_is_certain_it_builds_just_what_it_can_power(choose):
    state = last_to_build(holder(11, 33, 37, 44, money=300), holder(17, 31, 32, 36, **BIG))
    assert len(choose(state).cities) == 2


def test_it_starts_away_from_a_rival(choose):
    empty = turn("building", player(13, money=10), round=1)
    (favourite,) = choose(empty).cities
    neighbours = power_grid.view(empty, 0).grid.neighbours[favourite]
    crowded = turn("building", player(13, money=10), player(4, cities=neighbours), round=1)
    assert choose(crowded).cities not in ((), (favourite,))


def test_it_starts_a_second_network_when_hemmed_in(choose):
    state = turn("building", player(44, cities=["sapporo"], money=60), board="japan", round=3)
    assert choose(state).jump


def test_it_offers_the_plant_that_is_best_for_its_price(choose):
    state = position("auction", holder(5, 4, 10, money=90), market=[14, 17, 19, 26, 30, 31, 32, 33], round=5)
    assert choose(state) == Offer(0, 26, 26)


def test_it_buys_no_plant_that_is_worse_than_its_own(choose):
    state = position(
        "auction", holder(8, 25, 26, 29, money=90), market=[9, 11, 12, 14, 30, 31, 32, 33], round=7
    )
    assert choose(state) == Pass(0)


def test_it_takes_the_discount(choose):
    market = [18, 22, 23, 24, 30, 31, 32, 33]
    state = position("auction", holder(3, 4, money=50), market=market, edition="recharged", round=3)
    assert choose(state) == Offer(0, 18, 1)


@pytest.mark.parametrize(("bid", "answer"), [(26, Bid(1, 27)), (80, Pass(1))])
def test_it_bids_up_to_a_plants_value_and_no_further(choose, bid, answer):
    market = [9, 11, 14, 26, 27, 31, 32, 33]
    state = position("auction", player(money=99), holder(5, 4, 10, money=99), market=market, round=5)
    assert choose(play(state, Offer(0, 26, bid))) == answer


def last_auction(deck):
    """Plant 32 is the only large plant for sale, and a rival has bid 55 for it."""
    rival, me = holder(15, 21, 30, 31, money=200), holder(15, 22, 25, 26, coal=2, oil=2, money=200)
    market = [17, 18, 19, 23, 27, 32]
    gone = [plant for plant in BOX if plant not in (*market, *deck, *rival.plants, *me.plants)]
    state = position("auction", rival, me, market=market, deck=deck, discards=gone, **LATE)
    return power_grid.view(play(state, Offer(0, 32, 55)), 1)


@pytest.mark.parametrize(
    ("deck", "code"), [([], "worth_more"), ([16, 24], "worth_more"), ([38, 46], "better_plant_in_deck")]
)
def test_hard_lets_a_dear_plant_go_in_step_3_if_the_deck_holds_better(deck, code):
    view = last_auction(deck)
    assert judge(view, TUNED).code == code
    assert BOTS["normal"](view, Random(0)) == Bid(1, 56)


def test_the_deck_of_step_3_is_inferred_from_the_plants_in_sight():
    positions = [(state, seat) for state, seat in turns("hard,normal,normal,normal") if state.step == 3]
    guessed = [
        plant in state.deck
        for state, seat in positions
        for plant in likely_deck(power_grid.view(state, seat))
    ]
    assert mean(guessed) > 0.5


def test_it_scraps_its_weakest_plant(choose):
    state = position("auction", holder(7, 4, 21, 25, money=90), market=[26, 27, 28, 29], waiting=[0], round=7)
    assert choose(play(state, Offer(0, 26, 26))).plant == 4


def test_it_fuels_a_hybrid_with_the_cheaper_kind(choose):
    state = turn("fuel", holder(4, 21), fuel=Fuel(coal=5, oil=22))
    bought = choose(state).fuel
    assert bought.oil >= 2
    assert bought.coal == 0


@pytest.mark.parametrize(("rival", "coal"), [(player(31, 36, 42), 4), (player(33), 2)])
def test_it_stocks_fuel_only_if_rivals_will_drive_the_price_up(choose, rival, coal):
    state = turn("fuel", holder(5, 25, money=99), rival, fuel=Fuel(coal=12))
    assert choose(state).fuel == Fuel(coal=coal)


def test_it_keeps_fuel_that_is_worth_more_than_the_income(choose):
    state = position("power", holder(12, 7, 44, 50, oil=3), fuel=Fuel(oil=3), **LATE)
    assert choose(state).plants == (44, 50)


def test_hard_corners_the_fuel_that_a_rival_needs_to_win():
    me, rival = holder(16, 25, 44, 50, money=200), holder(16, 31, 37, 38, garbage=3, money=200)
    state = turn("fuel", me, rival, fuel=Fuel(coal=6), options={"open_money": True}, **LATE)
    advice = judge(power_grid.view(state, 0), TUNED)
    assert (advice.code, advice.move.fuel) == ("corner_fuel", Fuel(coal=4))


def test_hidden_money_is_estimated_closely():
    errors = [
        abs(cash_of(view, rival) - state.players[rival.seat].money)
        for state, seat in turns("hard,normal,normal")
        for view in [power_grid.view(state, seat)]
        for rival in view.players
        if rival.money is None and view.phase != "power"
    ]
    assert 0 < mean(errors) < 15
