"""What the worked examples leave out."""

import json
from random import Random

import pytest

from games.bots.dunkelflaute import BOTS
from games.bots.simulation import play_game
from games.engines.dunkelflaute import BadSettings, Bid, Empty, Fill, Finish, Roll, Setup, Spend, dunkelflaute
from games.engines.dunkelflaute.tiles import TILES
from games.engines.record import BadRecord, read_record, write_record
from tests.dunkelflaute.positions import (
    auction,
    error_code,
    fill,
    placed_best,
    placing,
    play,
    player,
    reviewed,
    rolled,
    spending,
)

TWO = dunkelflaute.usual_settings(2)


def test_d5_the_deal():
    setup = dunkelflaute.deal(TWO, Random(0), order=[1, 0])
    state = dunkelflaute.start(TWO, setup)
    assert sorted(setup.pile) == sorted([*TILES] * 2) and len(setup.pile) == 56
    assert state.players == (player(*setup.pile[:2]), player(*setup.pile[2:4]))
    assert (state.offer, state.to_move, len(state.pile)) == (setup.pile[4:8], (1,), 48)


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        (Setup(2, tuple(TILES)), "unknown"),
        (Setup(0, (*TILES, "windmill")), "unknown"),
        (Setup(0, (*TILES, "flywheel", "flywheel")), "too_often"),
        (Setup(0, tuple(TILES)[:7]), "too_short"),
    ],
)
def test_an_impossible_set_up_is_refused(setup, code):
    with pytest.raises(BadSettings, match=code):
        dunkelflaute.start(TWO, setup)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Bid(1, 0, 1), "not_your_turn"),
        (Bid(-1, 0, 1), "not_your_turn"),
        (Bid(0, -1, 1), "not_offered"),
        (Bid(0, 0, 4), "disc_not_held"),
        (Finish(0), "wrong_move"),
    ],
)
def test_d10_bad_bids(move, code):
    assert error_code(auction(player(), player()), move) == code


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Spend(0, 3, 3, (1, 1, 1)), "wrong_split"),
        (Spend(0, 3, 2), "wrong_roll_count"),
        (Spend(0, 3, 2, (1, 1, 1)), "wrong_roll_count"),
        (Spend(0, 3, 2, (1, 7)), "impossible_roll"),
        (Spend(0, 3, 2, (0, 1)), "impossible_roll"),
        (Roll(0, (1,) * 6), "wrong_move"),
    ],
)
def test_d14_d17_bad_spending(move, code):
    assert error_code(spending(player(discs=(2, 3)), player()), move) == code


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Spend(0, 1, 2, (6, 6)), "wrong_move"),
        (Fill(0, -1, 0, (1,)), "not_your_tile"),
        (Fill(0, 1, -1, (1,)), "no_such_slot"),
        (Fill(0, 0, 0, (1,)), "slot_taken"),
        (Fill(0, 1, 0, (0, 1)), "dice_not_in_hand"),
        (Fill(0, 1, 0, (1, 1)), "dice_not_in_hand"),
        (Fill(0, 1, 0, (1,)), "dice_do_not_fit"),
        (Fill(0, 1, 0, (1, 2), (6,)), "wrong_roll_count"),
        (Fill(0, 2, 0, (1,)), "wrong_roll_count"),
        (Empty(0, 1, 0), "slot_empty"),
        (Finish(0, drawn=0), "no_draw"),
    ],
)
def test_d18_bad_placing(move, code):
    state = fill(placing(["coal-plant", "solar-farm", "battery-bank"], (2, 2, 2)), 0, 0, 2)
    assert error_code(state, move) == code


def test_d21_only_the_very_die_that_a_slot_gave_undoes_it():
    state = fill(placing(["substation", "gas-turbine"], (5, 4)), 0, 1, 5)
    own, given = (die.id for die in state.visit(0).hand)
    assert error_code(play(state, Fill(0, 1, 0, (own,))), Empty(0, 0, 1)) is None
    assert error_code(play(state, Fill(0, 1, 0, (given,))), Empty(0, 0, 1)) == "given_dice_in_use"


def test_d22_late_rolls_go_to_seats_and_slots_in_order():
    kites = player("kite-turbine", "floating-wind-farm", houses=11)
    state = rolled(spending(kites, kites), (6, 6), (6,))
    state = fill(fill(fill(state, 1, 0, 6, seat=1), 1, 0, 6), 0, 0, 6)
    a, b = (each.last for each in play(state, Finish(1), Finish(0, (1, 2, 4))).players)
    assert (a.on((0, 0)).late_roll, a.on((1, 0)).late_roll, b.energy) == (1, 2, 4)


def test_d25_the_marker_moves_on():
    state = reviewed(rolled(spending(player(), player(), player())))
    assert (state.round, state.first, state.to_move) == (2, 1, (1,))


@pytest.mark.parametrize(("second_roll", "places"), [((1,) * 6, (1, 1, 3, 3)), ((5,) * 6, (1, 2, 3, 3))])
def test_d29_overtime_is_played_once_by_the_tied(second_roll, places):
    state = rolled(spending(*[player()] * 4, pile=3), (1,), (1,))
    state = reviewed(placed_best(placed_best(state), 1))
    assert (state.phase, state.to_move) == ("overtime", (0, 1))
    state = play(state, Roll(0, (1,) * 6), Roll(1, second_roll))
    assert reviewed(placed_best(placed_best(state), 1)).places == places


def test_chance_that_a_move_brings_is_drawn_again():
    state = spending(player(discs=(1, 6)), player())
    loaded = Spend(0, 1, 6, (6,) * 6)
    assert dunkelflaute.settle(state, loaded, Random(1)) == dunkelflaute.settle(
        state, Spend(0, 1, 6), Random(1)
    )
    assert dunkelflaute.settle(state, loaded, Random(1)) != loaded


def test_a_record_names_the_place_of_a_roll_that_is_no_number():
    record = json.loads(write_record(play_game(dunkelflaute, TWO, BOTS, ["easy"] * 2, 0, 0).record))
    at = next(at for at, move in enumerate(record["moves"]) if move["type"] == "spend")
    record["moves"][at]["rolled"][0] = "six"
    with pytest.raises(BadRecord, match=rf"bad_value place='moves\[{at}\].rolled\[0\]'"):
        read_record(json.dumps(record).encode(), {"dunkelflaute": dunkelflaute})
