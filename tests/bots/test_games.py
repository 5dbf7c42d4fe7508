"""Every level plays whole games legally, fairly and reproducibly."""

import os
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from games.bots.power_grid import BOTS, LEVELS, STAND_IN, cautious
from games.engines.power_grid import power_grid
from games.engines.power_grid.boards import BOARDS
from games.engines.power_grid.plants import STEP_3
from tests.bots.games import EVERY_OPTION, QUICK_LEVELS, game, turns
from tests.needs import ROOT
from tests.sampling import each_board_with, few_quick

EDITIONS = ("classic", "recharged")
LONGEST_SENSIBLE_GAME = 16


@pytest.mark.parametrize(("board", "edition"), few_quick(each_board_with(EDITIONS)))
def test_the_levels_finish_a_game_together(board, edition):
    options = EVERY_OPTION if edition == "recharged" else {}
    assert game("easy,normal,hard", board, edition, **options).rounds <= LONGEST_SENSIBLE_GAME


@pytest.mark.slow
@pytest.mark.parametrize(("board", "edition", "level"), each_board_with(EDITIONS, QUICK_LEVELS, times=3))
def test_each_level_finishes_alone_at_every_size_of_table(level, board, edition):
    for players in range(2, 7):
        chance = Random(f"{board}{edition}{players}")
        options = {name: value for name, value in EVERY_OPTION.items() if chance.random() < 0.5}
        outcome = game(",".join([level] * players), board, edition, seed=players, **options)
        assert outcome.rounds <= LONGEST_SENSIBLE_GAME


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "rival", "least"), [("normal", "random", 19), ("normal", "easy", 11), ("hard", "easy", 13)]
)
def test_a_level_wins_most_of_twenty_games_against_three_weaker_bots(level, rival, least):
    places = [game(f"{level},{rival},{rival},{rival}", seed=seed).standings[0].place for seed in range(20)]
    assert places.count(1) >= least


@pytest.mark.parametrize("level", QUICK_LEVELS)
@pytest.mark.parametrize("board", ["japan", "russia"])
def test_a_level_can_take_over_any_seat_of_a_wild_game(level, board):
    for state, seat in turns("random,random,random,easy", board, "recharged")[:250]:
        power_grid.apply(state, BOTS[level](power_grid.view(state, seat), Random(0)))


@pytest.mark.parametrize("board", few_quick(zip(power_grid.boards)))
def test_the_cautious_move_is_always_legal(board):
    editions = BOARDS[board].editions
    for state, seat in turns("random,easy,random", board, editions[len(board) % len(editions)])[:400]:
        power_grid.apply(state, cautious(power_grid.view(state, seat), Random(0)))


def with_other_secrets(state, seat):
    """The same position to the eye: the Step 3 card stays, and so does the top card, whose back shows."""
    hidden = [at for at, card in enumerate(state.deck) if card != STEP_3 and at > 0]
    swapped = dict(zip(hidden, reversed(hidden), strict=True))
    return replace(
        state,
        deck=tuple(state.deck[swapped.get(at, at)] for at in range(len(state.deck))),
        reshuffle=state.reshuffle[::-1],
        players=tuple(
            p if at == seat else replace(p, money=p.money + 90) for at, p in enumerate(state.players)
        ),
    )


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_the_hidden_deck_and_hidden_money_do_not_change_a_move(level):
    for state, seat in turns("hard,normal,easy", edition="recharged"):
        moves = [
            BOTS[level](power_grid.view(each, seat), Random(1))
            for each in (state, with_other_secrets(state, seat))
        ]
        assert moves[0] == moves[1]


def test_the_seed_decides_the_game():
    first, other, again = (game("easy,normal,hard", seed=seed).record.moves for seed in (1, 2, 1))
    assert first == again != other


def test_another_process_plays_the_same_game():
    script = "from tests.bots.games import game; print(game('easy,normal,hard', 'japan').record.moves)"
    here = str(game("easy,normal,hard", "japan").record.moves)
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=environment, text=True
        )
        assert printed.strip() == here


def test_the_lobby_offers_the_stand_in():
    assert STAND_IN in LEVELS
    assert set(LEVELS) <= set(BOTS)
