"""The expert plays legally, from what its seat may know, and sees what `hard` does not."""

from random import Random

import pytest
from msgspec.structs import replace

from games.bots import ask
from games.bots.power_grid import BOTS
from games.bots.power_grid.expert import rollout
from games.bots.power_grid.expert.search import Search
from games.engines.power_grid import Bid, Fuel, Offer, power_grid
from games.engines.power_grid.plants import STEP_3
from tests.bots.games import EVERY_OPTION, game, told
from tests.bots.test_games import EDITIONS, LONGEST_SENSIBLE_GAME
from tests.engines.positions import play, player, position, some_cities
from tests.sampling import each_board_with


def move(level, state, log=()):
    return ask(BOTS[level], power_grid.view(state, state.to_move[0]), Random(), lambda: log)


def late(phase, *players, **fields):
    return position(phase, *players, seats=2, step=3, round=10, options={"open_money": True}, **fields)


@pytest.mark.slow
@pytest.mark.parametrize(("board", "edition"), each_board_with(EDITIONS))
def test_it_can_take_over_a_seat_anywhere_in_a_wild_game(board, edition):
    players = ",".join((["easy", "random"] * 3)[: 2 + len(board) % 5])
    positions = told(players, board, edition)
    for state, _seat, log in Random(0).sample(positions, 10):
        power_grid.apply(state, move("expert", state, log))


@pytest.mark.slow
def test_it_finishes_a_game_against_itself_with_every_option():
    outcome = game("expert,expert", "germany", "recharged", pick_regions=True, **EVERY_OPTION)
    assert outcome.rounds <= LONGEST_SENSIBLE_GAME


def with_other_secrets(state, seat):
    """The top card's back shows, and everyone knows which cards lie under the Step 3 card."""
    deck, end = state.deck, state.deck.index(STEP_3) if STEP_3 in state.deck else len(state.deck)
    return replace(
        state,
        deck=(*deck[: min(1, end)], *deck[1:end][::-1], *deck[end : end + 1], *deck[end + 1 :][::-1]),
        reshuffle=state.reshuffle[::-1],
        players=tuple(
            p if at == seat else replace(p, money=p.money + 90) for at, p in enumerate(state.players)
        ),
    )


def test_the_hidden_deck_and_hidden_money_do_not_change_its_move(monkeypatch):
    monkeypatch.setattr(rollout, "_onward", rollout._onward.__wrapped__)  # or the second would be remembered
    for state, seat, log in told("hard,normal,easy", edition="recharged")[::23]:
        assert move("expert", state, log) == move("expert", with_other_secrets(state, seat), log)


def test_it_takes_its_rivals_money_from_the_log_and_estimates_it_without_one():
    state, seat, log = told("hard,normal,easy")[150]
    view, money = power_grid.view(state, seat), [each.money for each in state.players]
    assert Search(view, lambda: log).money == money
    assert Search(view, None).money == Search(view, lambda: log[:20]).money != money


def test_it_buys_up_the_coal_that_a_rival_needs_to_win():
    me = player(20, 25, 37, 44, coal=5, cities=some_cities(20), money=200)
    rival = player(31, 33, 36, 50, cities=some_cities(42)[22:], money=300)
    state = late("fuel", me, rival, order=[1, 0], fuel=Fuel(coal=6, oil=9))
    while state.to_move:
        state = play(state, move("hard" if state.to_move[0] else "expert", state))
    assert [score.place for score in state.result] == [1, 2]


def test_it_does_not_let_the_plant_go_that_decides_the_game():
    me = player(18, 33, 37, 44, cities=some_cities(21), money=141)
    rival = player(22, 27, 34, 39, uranium=2, cities=some_cities(42)[22:], money=130)
    state = late("auction", me, rival, market=[23, 24, 26, 28, 29, 50], deck=[], order=[1, 0], fuel=Fuel())
    assert move("expert", play(state, Offer(1, 50, 100))) == Bid(0, 101)
