"""A table reads by short cuts, and its seats share the latest moves. Neither may change what it says."""

from datetime import timedelta
from random import Random
from unittest.mock import patch

from django.utils.translation import get_language

from accounts.models import User
from games.actions import take_backs
from games.engines.power_grid import Bid, Offer
from games.models import Game, Player
from games.reading import recent
from games.reading.context import awaited_seats
from games.reading.reader import Reader
from games.reading.seated import read_players
from games.reading.signs import Signs
from tests.pages import visit
from tests.tables import fresh, play_on, seat, start_game, submit


def test_the_news_follows_a_take_back_a_new_name_and_the_language(later, game, ann, bob, users):
    decision = seat(game, 0).decision
    submit(game, Offer(0, 4, 4))
    assert "ann offered plant 4 at 4" in visit(bob, game).text("#news")
    take_backs.take_back(seat(game, 0), decision)
    submit(fresh(game), Offer(0, 5, 5))
    news = visit(bob, game).text("#news")
    assert "ann offered plant 5 at 5" in news and "plant 4" not in news
    User.objects.filter(pk=ann.pk).update(username="anna")
    assert "anna offered plant 5 at 5" in visit(bob, game).text("#news")
    assert "anna" in visit(bob, game).text("#player-0")
    User.objects.filter(pk=users[2].pk).update(language="de")
    assert "offered" not in visit(users[2], game).text("#news")


def told(game, number):
    game = fresh(game)
    return [(line.number, line.sentence.html) for line in Reader(game, seat(game, number)).recent_lines]


def told_afresh(game, number, monkeypatch):
    with monkeypatch.context() as changes:
        changes.setattr(recent, "shelf_for", lambda *key: recent.Shelf())
        return told(game, number)


def test_the_latest_moves_are_told_the_same_however_often_the_table_was_seen(game, monkeypatch):
    chance = Random(0)
    while game.move_count < 120:
        later = game.move_count + chance.choice([1, 1, 3])
        game = play_on(game, until=lambda now, later=later: now.move_count >= later)
        number = chance.randrange(game.seats)
        assert told(game, number) == told_afresh(game, number, monkeypatch)
    names = tuple(each.name for each in Reader(game, None).seats)
    kept = recent.shelf_for(game.pk, game.code, names, get_language()).latest
    assert kept.start > 0 and min(number for number, _at in kept.worded) > kept.start


def test_a_new_move_is_the_only_one_that_is_worded(game):
    submit(game, Offer(0, 4, 4))
    told(game, 0)
    submit(fresh(game), Bid(1, 5))
    with patch.object(game.entry.ui, "sentence", wraps=game.entry.ui.sentence) as wording:
        assert told(game, 0)[-1][0] == 2
    assert [call.args[0].seat for call in wording.call_args_list] == [1]


def test_a_table_lists_the_waiting_games_as_other_pages_do(users, ann):
    clocks = None, timedelta(days=3), None, timedelta(days=1), timedelta(days=2)
    games = [start_game(users[:3], turn_time=clock) for clock in clocks]
    Player.objects.filter(game=games[-1], user=ann).update(bot="easy")
    listed = Signs.of(games[0], seat(games[0], 0)).waiting_codes
    assert listed == [player.game.code for player in awaited_seats(ann)]
    assert listed == [games[at].code for at in (3, 1, 0, 2)]
    assert Signs.of(games[0], seat(games[0], 1)).waiting_codes == []


def test_players_read_for_a_table_have_their_usual_names(users, ann, django_assert_num_queries):
    game = start_game(users[:4])
    User.objects.filter(pk=users[1].pk).update(is_bot=True)
    Player.objects.filter(user=users[2]).update(user=None)
    usual = [(player.pk, player.name, player.is_program) for player in fresh(game).players.all()]
    game = Game.objects.get(pk=game.pk)
    with django_assert_num_queries(1):
        read_players(game, ann)
        assert [(player.pk, player.name, player.is_program) for player in game.seated] == usual
