import pytest

from games.reading import reader
from games.reading.reader import Reader
from tests.tables import skip_to, start_game


@pytest.mark.parametrize("task", ["bid", "build"])
def test_wording_fewer_moves_changes_neither_the_news_nor_the_lines_shown(users, monkeypatch, task):
    game = skip_to(start_game(users), lambda view: view.round == 4 and view.task == task)
    players = list(game.players.all())
    players[0].last_move = game.move_count - 60  # back from a long absence

    def read():
        readers = [Reader(game, player) for player in players]
        return [(each.news, each.headlines[:14]) for each in readers], Reader(game, None).headlines[:14]

    quick = read()
    monkeypatch.setattr(reader, "USUAL_MOVES", reader.RECENT_MOVES)
    assert quick == read()
