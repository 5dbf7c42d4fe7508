"""The fifteen worked examples of the rules."""

from collections import Counter
from random import Random

import pytest

from games.engines.dunkelflaute import Bid, Empty, Finish, Remove, Roll, Spend, dunkelflaute
from games.engines.dunkelflaute.notebook import houses_after
from games.engines.dunkelflaute.placing import solver_for
from games.engines.dunkelflaute.slots import SLOTS
from games.engines.dunkelflaute.solver import NO_LIMIT
from tests.dunkelflaute.positions import (
    OFFER,
    auction,
    error_code,
    fill,
    hand,
    placed_best,
    placing,
    play,
    player,
    reviewed,
    rolled,
    spending,
)

ROOMY = ("nuclear-plant", "hydro-dam", "coal-plant", "wave-farm")


def test_1_outbidding():
    state = auction(player(), player(discs=(1, 2, 4)), player(discs=(2, 3, 4)))
    state = play(state, Bid(0, 0, 1), Bid(1, 0, 2))
    assert state.to_move == (2,)
    assert error_code(state, Bid(2, 0, 2)) == "disc_too_low"
    state = play(state, Bid(2, 1, 2), Bid(0, 0, 3), Bid(1, 2, 1))
    assert [(each.park[-1], each.discs) for each in state.players] == [
        (OFFER[0], (1, 2)),
        (OFFER[2], (2, 4)),
        (OFFER[1], (3, 4)),
    ]


def test_2_no_jam():
    rich = player(discs=(2, 3, 4))
    state = play(auction(player(), rich, rich, rich, first=1), Bid(1, 0, 4), Bid(2, 1, 3), Bid(3, 2, 3))
    legal = [
        bid for tile in range(4) for disc in range(7) if not error_code(state, bid := Bid(0, tile, disc))
    ]
    assert legal == dunkelflaute.view(state, 0).bids == [Bid(0, 3, 1), Bid(0, 3, 2), Bid(0, 3, 3)]


def bought(park, houses, disc):
    state = spending(player(*park, houses=houses, discs=(1, disc)), player(discs=(1, 2)))
    return play(state, Spend(0, disc, 1, (5,)), Spend(1, 2, 1, (5,)))


@pytest.mark.parametrize(("houses", "disc", "then"), [(2, 3, 5), (5, 4, 7), (9, 2, 9)])
def test_3_prices(houses, disc, then):
    assert bought(ROOMY, houses, disc).visit(0).houses == then


@pytest.mark.parametrize(
    ("park", "disc", "then"), [((*ROOMY[:3], "solar-farm"), 6, 11), (ROOMY, 3, 11), (ROOMY, 4, 12)]
)
def test_4_the_last_house(park, disc, then):
    state = reviewed(fill(bought(park, 11, disc), 2, 0, 5))
    assert (state.players[0].houses, state.phase) == (then, "over" if then == 12 else "auction")


def test_5_returned_houses():
    park = ("nuclear-plant", "solar-farm", "gas-turbine", "rooftop-solar", "battery-bank", "kite-turbine")
    state = spending(player(*park, "interconnector", houses=10, discs=(1, 4)), player())
    assert error_code(state, Spend(0, 4, 1, (5,))) == "wrong_move"
    assert error_code(state, Remove(0, 6)) == "remove_new_tile"
    state = play(state, Remove(0, 0))
    assert state.visit(0).houses == 8
    assert play(state, Spend(0, 4, 1, (5,))).visit(0).houses == 8
    assert [houses_after(8, disc, 12) for disc in (1, 2, 4, 5)] == [8, 9, 9, 10]


def test_6_conditions():
    assert SLOTS["run3"].fits([4, 2, 3]) and not SLOTS["run3"].fits([5, 6, 1])
    assert not SLOTS["run2"].fits([6, 1]) and not SLOTS["run2"].fits([3, 3])
    assert SLOTS["three-sum6"].fits([2, 2, 2]) and not SLOTS["three-sum6"].fits([3, 3])
    assert SLOTS["two-sum6"].fits([3, 3])
    assert fill(placing(["run-of-river-plant"], (3,)), 0, 0, 3).visit(0).energy == 3


@pytest.mark.parametrize(
    ("roll", "best"),
    [
        ((1, 2, 3, 4), {(0, 0): (1, 2, 3), (1, 0): (4,)}),
        ((1, 1, 4, 5), {(2, 0): (1,), (2, 1): (1,), (1, 0): (4,)}),
    ],
)
def test_7_best_placement(roll, best):
    visit = placed_best(placing(["nuclear-plant", "gas-turbine", "rooftop-solar"], roll)).visit(0)
    assert (visit.energy, {filled.place: filled.faces for filled in visit.filled}) == (8, best)


@pytest.mark.parametrize(("late", "energy", "score", "discs"), [(1, 5, 5, (1, 3, 4)), (5, 9, 7, (2, 3, 4))])
def test_8_deferred_roll(late, energy, score, discs):
    state = fill(fill(placing(["kite-turbine", "solar-farm"], (6, 3, 3), houses=7), 0, 0, 6), 1, 0, 3, 3)
    assert error_code(state, Finish(0, (late,))) == "wrong_roll_count"  # not until everyone has finished
    after = reviewed(state, rolled=(late,)).players[0]
    assert (after.last.energy, after.score, after.discs) == (energy, score, discs)


def test_9_a_chain():
    state = fill(placing(["pumped-storage", "interconnector", "hydro-dam"], (6,)), 0, 0, 6)
    state = fill(fill(state, 1, 0, 3, 3, rolls=(2, 4, 6)), 2, 0, 2, 4, 6)
    assert state.visit(0).energy == 6
    refusals = [error_code(state, Empty(0, tile, 0)) for tile in range(3)]
    assert refusals == ["given_dice_in_use", "slot_locked", None]


def test_10_undoing():
    start = placing(["electrolyser", "gas-turbine"], (5,))
    state = fill(fill(start, 0, 0, 5), 1, 0, 4)
    assert (hand(state), error_code(state, Empty(0, 0, 0))) == ([1], "given_dice_in_use")
    assert play(state, Empty(0, 1, 0), Empty(0, 0, 0)) == start


def test_11_rerolls():
    state = placing(["battery-bank", "gas-turbine"], (5,))
    for slot, (face, new) in enumerate([(5, 6), (6, 5), (5, 2)]):
        state = fill(state, 0, slot, face, rolls=(new,))
    state = fill(state, 1, 0, 2)
    assert state.visit(0).energy == 2
    assert {error_code(state, Empty(0, 0, slot)) for slot in range(3)} == {"slot_locked"}


def test_12_overtime():
    a = player("nuclear-plant", "hydro-dam", "gas-turbine", "solar-farm")
    b = player("rooftop-solar", "offshore-wind-farm", "coal-plant")
    state = reviewed(rolled(spending(a, b, pile=0)))
    state = play(state, Roll(0, (1, 2, 3, 3, 4, 5)), Roll(1, (1, 1, 2, 3, 4, 6)))
    state = reviewed(placed_best(placed_best(state, 0), 1))
    assert ([visit.energy for visit in state.visits], state.places) == ([12, 13], (2, 1))


@pytest.mark.parametrize(("cubes", "share"), [((3, 1, 5), 0.75), ((2, 0, 2), 1), ((0, 0, 2), 0.5)])
def test_13_carbon_tie(cubes, share):
    state = rolled(spending(*(player("coal-plant", cubes=count) for count in cubes), pile=0, carbon=True))
    state = play(fill(fill(state, 0, 0, 5), 0, 0, 5, seat=1), Finish(0), Finish(1))
    chance = Random(13)
    ends = Counter(play(state, dunkelflaute.settle(state, Finish(2), chance)).places for _ in range(1000))
    assert set(ends) <= {(1, 2, 3), (2, 1, 3)}
    assert ends[1, 2, 3] / 1000 == pytest.approx(share, abs=0.04 * (share < 1))
    assert error_code(state, Finish(2, drawn=2)) == error_code(state, Finish(2)) == "impossible_draw"
    assert (error_code(state, Finish(2, drawn=1)) is None) == (share < 1)


def test_14_endings():
    a, b = (player("rooftop-solar", "rooftop-solar", houses=houses, cubes=5) for houses in (9, 11))
    state = rolled(spending(a, b, carbon=True), (1, 1, 1), (1, 1, 1, 1))
    only_a = reviewed(placed_best(state))
    assert (only_a.phase, only_a.players[0].cubes, only_a.places) == ("over", 6, (1, 2))
    assert reviewed(placed_best(placed_best(state), 1)).places == (2, 1)
    for pile, phase in ((4, "auction"), (2, "over")):
        assert reviewed(fill(rolled(spending(player(), player(), pile=pile), (1,)), 0, 0, 1)).phase == phase


@pytest.mark.parametrize(
    ("park", "mean"),
    [
        (("nuclear-plant", "gas-turbine"), 2.1111),
        (("solar-farm", "kite-turbine"), 3.9352),
        (("nuclear-plant", "battery-bank"), 1.9087),
    ],
)
def test_15_exact_means(park, mean):
    assert round(solver_for(park, NO_LIMIT).mean(3), 4) == mean
