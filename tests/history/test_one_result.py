"""Every screen gives a game the same result."""

from datetime import timedelta

import pytest
from django.core import mail

from games import tasks
from games.actions import importing, seats, timeouts
from games.history import careers
from games.models import Game, Player
from games.notifications import outbox
from games.notifications.models import Notice
from tests.engines.positions import player, some_cities, turn
from tests.history.endings import finish
from tests.leagues.seasons import make_season, start
from tests.pages import visit
from tests.tables import fresh, game_at, seat, skip_to, start_game


@pytest.mark.parametrize("kind", ["powergrid", "dunkelflaute"])
def test_whoever_resigned_is_last_everywhere_though_their_bot_scored_most(later, users, kind):
    best = skip_to(start_game(users[:3], kind=kind)).players.get(place=1)
    Game.objects.all().delete()
    game = start_game(users[:3], kind=kind)
    Player.objects.filter(game=game, seat=best.seat).update(absence="resigned")  # the same moves follow
    url = skip_to(game).get_absolute_url()
    outbox.queue(Notice.Kind.RESULT, users[best.seat - 1 if best.seat else 1], game)  # as if they were away
    leaver = seat(game, best.seat)
    assert (leaver.place, leaver.rank) == (1, 3)
    for where in (url, f"{url}result/", f"{url}replay/?at=9999"):
        page = visit(leaver.user, where)
        assert game.players.get(rank=1).name in page.text("h1"), where
        called = leaver.name if "replay" in where else "You"
        assert page.text(".result tbody tr:last-child").startswith(f"3 {called}")
        assert f"{leaver.name} left the game, and is placed last." in page.text()
    assert "last for leaving 3rd" in visit(leaver.user, "/").text(".ended")
    assert visit(leaver.user, "/history/").text(".scores > :last-child").startswith(f"3. {leaver.name}")
    later(minutes=10)
    tasks.send_mail()
    assert f"3. {leaver.name}: last for leaving" in mail.outbox[-1].body


def test_only_the_best_of_those_who_stayed_is_told_that_they_won(users):
    game = finish(users, [10, 30, 20], resigning=[1])
    assert [visit(user, game).text("h1") for user in users[:3]] == ["cem wins", "cem wins", "You win"]


def test_a_shared_win_says_so(users, ann, bob):
    game = finish(users, [30, 10, 30])
    assert visit(ann, game).text("h1") == "You share the win with cem"
    assert visit(bob, game).text("h1") == "ann and cem share the win"
    assert [visit(user, "/").text(".ended strong") for user in (ann, bob)] == ["joint 1st", "3rd"]


def test_playing_on_adds_nothing_to_a_profile(played, outsider):
    game = played()
    again = skip_to(importing.play_on(game, outsider, game.move_count - 1, game.players.get(rank=1).seat))
    assert (again.status, careers.career(outsider, outsider)["games"]) == ("finished", 0)


def test_a_third_timeout_that_ends_the_game_is_no_leaving(later, users):
    players = [player(50, cities=some_cities(21), money=money) for money in (30, 10)]
    game = game_at(
        turn("building", *players, seats=2, step=3, waiting=[0]), users, turn_time=timedelta(hours=1)
    )
    seats.resign(seat(game, 1))
    game.players.filter(seat=0).update(strikes=2, stage=Player.Stage.WARNED)
    later(hours=2)
    timeouts.ring(game.pk, 0)
    assert [each.rank for each in fresh(game).players.all()] == [1, 2]


def test_staff_give_a_league_seat_away_only_by_a_substitution(users, boss, outsider):
    held = start(make_season(games_each=1), users[:4]).fixtures.get().game.players.first()
    entered = {"action": "seat_user", "_selected_action": held.pk, "name": outsider.username}
    page = visit(boss, "/admin/games/player/").press("[name=index]", **entered)
    assert ("Use “Substitute”" in page.text(".messagelist"), outsider.players.count()) == (True, 0)
