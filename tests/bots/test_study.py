"""What the expert finds in a finished game."""

from dataclasses import replace
from random import Random

import pytest

from games.bots.power_grid import study_of
from games.engines.power_grid import Bid, Build, Power, power_grid
from games.engines.study import TurningPoint, chief
from tests.bots.games import game


@pytest.fixture(scope="module")
def outcome():
    return game("hard,normal,easy", pick_regions=True)


def test_the_chances_run_from_par_to_the_result_by_auctions_and_rounds(outcome):
    chances = study_of(outcome.record).chances()
    assert [(each.round, each.after_auction) for each in chances[1:]] == [
        (number, after_auction) for number in range(1, outcome.rounds + 1) for after_auction in (True, False)
    ]
    assert all(sum(each.shares) == pytest.approx(1) for each in chances)
    assert chances[0].shares == (1 / 3,) * 3
    assert chances[-1].shares == tuple(score.place == 1 for score in outcome.end.result)
    assert chances[-3].shares[2] < 0.15  # `easy` is far behind


def test_only_decisions_are_judged_and_only_a_bid_that_won(outcome):
    study, moves = study_of(outcome.record), outcome.record.moves
    judged = [moves[at] for at in study.decisions(0)]
    assert {move.seat for move in judged} == {0}
    assert not any(isinstance(move, Power) for move in judged)
    assert {move.bid for move in judged if isinstance(move, Bid)} <= {
        sale.price for sale in outcome.end.sales if sale.seat == 0
    }


def winner_s_last_build(outcome):
    winner = next(seat for seat, score in enumerate(outcome.end.result) if score.place == 1)
    moves = outcome.record.moves
    return max(at for at, move in enumerate(moves) if isinstance(move, Build) and move.seat == winner)


def test_throwing_a_win_away_is_a_turning_point_and_taking_it_is_no_fault(outcome):
    at, record = winner_s_last_build(outcome), outcome.record
    thrown = replace(record, moves=[*record.moves[:at], Build(record.moves[at].seat, ())])
    point = study_of(thrown).judge(at)
    assert point.gain < -0.1
    assert point.other["cities"]
    taken = study_of(record).judge(at)
    assert taken is None or taken.gain > 0


@pytest.mark.slow
def test_a_judgment_does_not_depend_on_the_cards_that_came_later(outcome):
    record = outcome.record
    at = [at for at, move in enumerate(record.moves) if isinstance(move, Build) and len(move.cities) > 1][-6]
    moves = [*record.moves[:at], Build(record.moves[at].seat, ())]
    *_, state = replace(record, moves=moves[:-1]).states()
    setups = [record.setup, power_grid.redeal(record.setup, state, Random(0))]
    assert setups[0] != setups[1]
    one, other = (study_of(replace(record, setup=setup, moves=moves)).judge(at) for setup in setups)
    assert one and one == other


def test_the_chief_points_are_the_weightiest_with_a_good_move_in_the_order_of_play():
    gains = [-0.3, 0.05, -0.1, -0.2, 0.06]
    points = [TurningPoint(at, 5, 0, {}, {}, 0.5 + gain, 0.5) for at, gain in enumerate(gains)]
    assert [point.at for point in chief(points)] == [0, 3, 4]
