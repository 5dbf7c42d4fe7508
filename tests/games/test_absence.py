"""A seat that a bot keeps after missed turns is still its user's."""

from datetime import timedelta

import pytest

from games import tasks
from games.actions import seats
from games.history.audit import fault_of
from tests.leagues.seasons import make_season, start
from tests.pages import visit
from tests.tables import fresh, seat, start_game

CLOCK = timedelta(minutes=5)


@pytest.fixture
def vanish(passes):
    """The awaited player misses a third turn."""

    def miss(game):
        game.players.filter(waiting_since__isnull=False).update(strikes=2)
        passes(minutes=5, seconds=10)

    return miss


def press(user, game, action):
    return visit(user, f"{game.get_absolute_url()}seats/").press(f"main [value={action}]")


@pytest.mark.parametrize("kind", ["powergrid", "dunkelflaute"])
def test_alone_with_bots_the_game_waits_for_you(vanish, passes, ann, kind):
    game = start_game([ann], bots=["easy", "easy"], kind=kind, turn_time=CLOCK)
    vanish(game)
    moves = fresh(game).move_count
    passes(days=30)
    tasks.move_bot(game.pk)
    assert (fresh(game).is_running, fresh(game).move_count, fault_of(fresh(game))) == (True, moves, None)
    assert visit(ann, game).text("h1") == "The game waits for you"
    visit(ann, "/").press(".kept [value=return]")
    tasks.move_bot(game.pk)
    assert fresh(game).move_count > moves


@pytest.mark.parametrize("action", ["vote", "resign"])
def test_the_absent_can_close_a_game_that_waits_for_them(vanish, ann, action):
    game = start_game([ann], bots=["easy"], turn_time=CLOCK)
    vanish(game)
    press(ann, game, action)
    assert fresh(game).status == "cancelled"


def test_a_rated_game_is_not_voided_without_the_absent_players_vote(vanish, ann, bob):
    game = start_game([ann, bob], turn_time=CLOCK, rated=True)
    vanish(game)
    press(bob, game, "vote")
    assert fresh(game).is_running
    press(ann, game, "vote")
    assert fresh(game).status == "cancelled"


def test_a_rated_game_is_not_voided_by_resigning_while_the_rival_is_absent(vanish, ann, bob):
    game = start_game([ann, bob], turn_time=CLOCK, rated=True)
    vanish(game)
    press(bob, game, "resign")
    assert (fresh(game).is_running, visit(ann, game).text("h1")) == (True, "The game waits for you")


def test_a_vote_outlasts_missed_turns(vanish, ann, bob):
    game = start_game([ann, bob], turn_time=CLOCK, rated=True)
    press(ann, game, "vote")
    vanish(game)
    press(bob, game, "vote")
    assert fresh(game).status == "cancelled"


def test_an_unrated_game_ends_by_the_votes_of_those_who_are_there(vanish, ann, bob):
    game = start_game([ann, bob], turn_time=CLOCK)
    vanish(game)
    press(bob, game, "vote")
    assert fresh(game).status == "cancelled"


def test_a_league_game_that_all_have_left_goes_to_the_organiser(vanish, users):
    game = start(make_season(games_each=1, turn_time=CLOCK, rated=False), users[:4]).fixtures.get().game
    vanish(game)
    present = list(game.players.filter(bot=""))
    for player in present:
        seats.vote_to_end(player, vote=True)
    assert (len(present), fresh(game).is_running) == (3, True)
    for player in present:
        seats.resign(seat(game, player.seat))
    assert game.incidents.last().kind == "deserted"


def test_home_tells_you_first_that_a_bot_keeps_your_seat(vanish, ann, bob):
    vanish(start_game([ann, bob], name="Missed", turn_time=CLOCK))
    start_game([ann, bob], name="Other")
    page = visit(ann, "/")
    assert (page.text("h1"), page.text("h1 + .kept h2")) == ("A bot keeps your seat in 1 game", "Missed")
    assert "Other" in page.text("article.your-turn")


def test_a_vote_can_be_changed_only_so_often_in_a_day(later, game, ann, bob):
    for vote in (True, False) * seats.VOTES_A_DAY:
        seats.vote_to_end(seat(game, 0), vote=vote)
    assert "too often in one day" in press(ann, game, "vote").text()
    assert (seat(game, 0).votes_to_end, game.incidents.count()) == (False, 2 * seats.VOTES_A_DAY)
    press(bob, game, "vote")
    later(days=1)
    press(ann, game, "vote")
    assert [seat(game, number).votes_to_end for number in range(3)] == [True, True, False]
