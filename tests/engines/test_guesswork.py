"""What can be added up and guessed fits the true game, on every board."""

from random import Random

import pytest

from games.engines.power_grid import power_grid
from games.engines.power_grid.guesswork import added_up, possible_state
from games.engines.power_grid.plants import STEP_3
from tests.bots.games import told
from tests.engines.positions import EDITIONS, new_game
from tests.sampling import each_board_with, few_quick


@pytest.mark.parametrize(("board", "edition"), few_quick(each_board_with(EDITIONS, times=2), every=8))
def test_the_log_gives_everyone_s_money_and_a_guessed_state_has_the_same_view(board, edition):
    chance = Random(0)
    for state, seat, log in told("easy,easy,normal", board, edition):
        view = power_grid.view(state, seat)
        money = added_up(view, log)
        assert money == [player.money for player in state.players]
        guess = possible_state(view, money, chance)
        assert power_grid.view(guess, seat) == view
        assert len(set(guess.deck)) == len(state.deck)
        assert set(guess.deck).isdisjoint([*state.market, *state.discards])


def test_any_unseen_plant_may_be_in_the_deck_and_any_may_have_been_removed():
    state = new_game("usa")
    view = power_grid.view(state, 0)
    decks = [set(possible_state(view, [50] * len(view.players), Random(seed)).deck) for seed in range(100)]
    assert set.union(*decks) == {*view.rules.plants, STEP_3} - set(state.market)
    assert set.intersection(*decks) == {13, STEP_3}
