"""How the boards with their own tables bend the plant market and the auction."""

import pytest

from games.engines.power_grid import Bid, Fuel, Offer, Pass, Power, Scrap, Settings, Setup, power_grid
from games.engines.power_grid.boards import latest_rules
from games.engines.power_grid.boards.manhattan import ManhattanFacts
from games.engines.power_grid.boards.middle_east import MiddleEastFacts
from games.engines.power_grid.foresight import next_round
from tests.engines.positions import error_code, finish_phase, for_sale, play, player, position, some_cities

PLAIN = [20, 21, 25, 26, 29, 31, 32, 35]  # coal and oil only


def buy(state, plant):
    """The first in turn gets the plant, unopposed."""
    state = play(state, Offer(state.to_move[0], plant, power_grid.view(state, None).for_sale[plant]))
    while state.auction:
        state = play(state, Pass(state.to_move[0]))
    return state


def after(phase, board, *players, **fields):
    return finish_phase(position(phase, *players, board=board, **fields))


def network(board, size):
    return player(cities=some_cities(size, board))


@pytest.mark.parametrize(
    ("board", "marked", "other"),
    [
        ("central-europe", ["bydgoszcz", "wien"], "budapest"),
        ("spain-portugal", ["braga"], "albacete"),
        ("northern-europe", ["arendal", "aalborg"], "helsinki"),
        ("uk-ireland", ["athlone"], "belfast"),
    ],
)
def test_mb3_ce1_sp1_ne1_uk2_uranium_takes_a_city_outside_the_marked_regions(board, marked, other):
    players = player(cities=[*marked, other]), player(cities=marked), player()
    state = position("auction", *players, board=board, market=[17, 33.5, 50])
    assert [power_grid.view(state, seat).barred for seat in range(3)] == [(), (17,), (17,)]
    offered = play(state, Offer(0, 17, 17))
    assert (offered.to_move, error_code(offered, Bid(1, 18))) == ((1,), "nuclear_barred")
    assert not power_grid.view(offered, 1).choices.bids
    declined = play(state, Pass(0))
    assert error_code(declined, Offer(1, 17, 17)) == "nuclear_barred"
    assert list(power_grid.view(declined, 1).choices.plants) == [33.5, 50]


def test_ne2_a_region_brings_its_plants_and_their_kind_counts():
    def view(*regions):
        return power_grid.view(
            position("auction", board="northern-europe", regions=regions, market=[10, 39]), 0
        )

    assert (view("south-sweden", "denmark").barred, view("norway", "denmark").barred) == ((10,), (39,))
    assert [view(region).cards[7].fuel for region in ("norway", "denmark")] == ["eco", "oil"]


@pytest.mark.parametrize(("fifth", "count"), [(27, 5), (28, 4), (50, 4)])
def test_bx1_the_fifth_plant_is_for_sale_if_it_is_eco(fifth, count):
    assert len(for_sale(position("auction", board="benelux", market=[20, 21, 25, 26, fifth]))) == count


def test_bx2_the_lowest_and_the_highest_leave_together():
    state = after("power", "benelux", market=PLAIN, deck=[40, 16, "step3"])
    assert (state.market, state.deck) == ((16, *PLAIN[1:-1], 40), ("step3", 35))
    state = after("power", "benelux", market=PLAIN, deck=["step3", 40], reshuffle=[40])
    assert state.market == (*PLAIN[2:-1], 40)


@pytest.mark.parametrize(("sold", "discards"), [(True, (21,)), (False, (20,))])
def test_bx3_only_one_lowest_plant_leaves_in_a_recharged_round(sold, discards):
    state = position("auction", board="benelux", edition="recharged", market=PLAIN)
    state = buy(state, 20) if sold else state
    for _ in range(4):
        state = finish_phase(state)
    assert (state.round, state.discards) == (3, discards)


def test_sp2_the_plants_set_aside_come_with_step_2_or_never():
    state = after(
        "building", "spain-portugal", network("spain-portugal", 7), market=PLAIN, deck=[40, "step3"]
    )
    assert (state.market[0], state.deck) == (18, (22, 27, 40, "step3"))
    assert (power_grid.view(state, None).next_plants, power_grid.view(state, None).piles) == ((22, 27), ())
    state = after("power", "spain-portugal", edition="recharged", market=PLAIN, deck=["step3", 40])
    assert (state.step, power_grid.view(state, None).piles[0].plants) == (3, (18, 22, 27))


@pytest.mark.parametrize(("top", "buried"), [([37, 44], 31), ([44, 50], 50)])
def test_qc3_an_eco_plant_never_goes_under_the_deck(top, buried):
    assert after("power", "quebec", market=[*PLAIN[:6], *top], deck=[40, "step3"]).deck == ("step3", buried)


@pytest.mark.parametrize("edition", ["classic", "recharged"])
def test_cn2_all_is_for_sale_with_no_discount_and_nothing_leaves_unsold_or_obsolete(edition):
    state = position(
        "auction", network("china", 6), board="china", edition=edition, market=[5, 6, 7, 8, 9], deck=[10, 11]
    )
    assert power_grid.view(state, None).for_sale == {plant: plant for plant in state.market}
    assert finish_phase(state).market == state.market
    assert after(
        "building", "china", network("china", 6), edition=edition, market=[], deck=[5, 6]
    ).market == (5, 6)


def test_cn3_a_sold_plant_is_not_replaced_and_none_goes_under_the_deck():
    state = buy(position("auction", board="china", market=[10]), 10)
    assert (state.market, state.phase) == ((), "fuel")
    assert after("power", "china", market=[10, 12]).market == (10, 12)


@pytest.mark.parametrize(("seats", "size", "least"), [(2, 2, 1), (3, 2, 1), (4, 3, 2), (5, 4, 2), (6, 5, 3)])
def test_cn3_the_market_is_refilled_after_building(seats, size, least):
    plants = list(range(10, 25))
    for held, first in ((0, 0), (size, least)):
        state = after("building", "china", seats=seats, market=plants[:held], deck=plants[held:])
        assert list(state.market) == plants[first : first + size]


@pytest.mark.parametrize(
    ("market", "then"), [([], (40, 42, 44, 46)), ([20, 21, 25, 26, 29, 31], (25, 26, 29, 31))]
)
def test_cn4_the_step_3_card_brings_the_market_to_four_with_no_shuffle(market, then):
    state = after("building", "china", seats=6, market=market, deck=["step3", 46, 44, 42, 40, 36])
    assert (state.market, state.step, state.phase) == (then, 3, "power")
    assert len(buy(finish_phase(state), then[1]).market) == (4 if market else 3)


def test_eu2_the_plant_that_leaves_for_step_2_is_not_replaced():
    market = [19, *PLAIN]
    assert after("building", "europe", network("europe", 7), market=market).market == tuple(PLAIN)
    assert after("power", "europe", market=market, deck=["step3"]).market == tuple(PLAIN[1:-1])


def test_me1_garbage_and_uranium_leave_the_dealt_market_before_the_discount():
    setup = Setup(("levant",), (0, 1), (6, 11, 12, 17, 20, 21, 25, 26), (29, 31, 32, 35, "step3"))
    state = power_grid.start(Settings(board="middle-east", edition="recharged", players=2), setup)
    assert (state.discards, state.deck, state.discount) == ((6, 11), (35, "step3", 17), 12)


def test_me1_it_is_checked_after_each_draw_while_the_deck_has_another_kind():
    def market(*deck):
        return buy(position("auction", board="middle-east", market=PLAIN, deck=list(deck)), 20).market

    assert (market(19, 40, "step3"), market(19, 38, "step3")) == ((*PLAIN[1:], 40), (19, *PLAIN[1:]))


def test_me2_no_network_starts_step_2():
    assert after("building", "middle-east", network("middle-east", 9), market=PLAIN).step == 1


def test_me2_the_card_first_stands_in_the_auction_and_then_brings_step_2():
    state = buy(
        position(
            "auction",
            board="middle-east",
            market=PLAIN,
            deck=["step3", 17, 40, 42, 44],
            reshuffle=[40, 42, 17],
        ),
        20,
    )
    assert (len(state.market), state.step, state.deck) == (7, 1, (40, 42, 17, 44))
    state = finish_phase(state)
    assert (state.step, state.discards, state.deck) == (2, (21, 25), (44, "step3"))
    assert for_sale(state)[0] == 17


def test_me2_me3_two_plants_go_under_in_step_2_and_the_card_then_brings_step_3():
    fields = {"step": 2, "facts": MiddleEastFacts("gone"), "market": PLAIN}
    assert after("power", "middle-east", deck=[16, 17, "step3"], **fields).deck == ("step3", 35, 32)
    state = after("power", "middle-east", deck=["step3", 16, 17], second_reshuffle=[17, 35, 16], **fields)
    assert (state.step, state.deck, state.market[0]) == (3, (35, 16, 32), 17)


def test_au2_a_mine_is_no_plant_to_its_owner_but_counts_for_turn_order():
    state = position("auction", player(4, 5, 6, 11), player(22), board="australia", market=[20, 23])
    with_mine = buy(state, 23)
    assert (with_mine.scrapping, power_grid.view(with_mine, 0).me.capacity) == (None, 3)
    assert error_code(buy(state, 20), Scrap(0, 11)) == "never_scrapped"
    state = position("power", player(22), player(23), board="australia")
    assert error_code(state, Power(1, (23,), Fuel())) == "never_runs"
    assert finish_phase(state).order[0] == 1
    assert not latest_rules("australia", "classic").fuel_spaces["uranium"]


def test_mh5_the_discounted_plant_leaves_its_buyer_another_purchase():
    state = position("auction", board="manhattan", round=1, market=PLAIN)
    assert error_code(state, Pass(0)) == "must_buy"
    state = buy(state, 20)
    assert (state.to_move, power_grid.view(state, 0).choices.may_pass) == ((0,), True)
    assert (play(state, Pass(0)).to_move, buy(state, 21).to_move) == ((1,), (1,))


def test_mh6_the_two_highest_go_to_a_pile_which_everyone_sees():
    state = after("power", "manhattan", market=PLAIN, deck=[40, 16, 17])
    assert (state.market, power_grid.view(state, None).piles[0].plants) == ((16, *PLAIN[:-2], 40), (32, 35))
    forecast = next_round(
        power_grid.view(position("power", board="manhattan", market=PLAIN, deck=[40, 16, 17]), 0)
    )
    assert (*forecast.for_sale, *forecast.future) == tuple(PLAIN[:-2])


@pytest.mark.parametrize(("deck", "then"), [([16], (35, 32)), ([16, 17], (44, 35, 32))])
def test_mh6_mh7_the_pile_becomes_the_deck_when_it_runs_out(deck, then):
    state = after(
        "power", "manhattan", market=PLAIN, deck=deck, facts=ManhattanFacts(pile=(44,)), reshuffle=[44, 35]
    )
    assert (state.deck, state.facts.runouts, len(state.market)) == (then, 1, 8)
    highest = state.market[-1]
    assert after("power", "manhattan", market=state.market, deck=then, facts=state.facts).deck[-1] == highest


def test_mh8_once_it_runs_out_again_all_is_for_sale_and_the_lowest_leaves():
    state = buy(
        position("auction", board="manhattan", market=PLAIN, deck=[], facts=ManhattanFacts(runouts=1)), 21
    )
    assert (state.facts.runouts, len(for_sale(state))) == (2, 7)
    assert after("power", "manhattan", market=PLAIN, deck=[], facts=state.facts).market == tuple(PLAIN[1:])
