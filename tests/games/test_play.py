import logging
from dataclasses import replace

import pytest

from games import catalog, tasks
from games.actions import bot_turns, play
from games.engines.power_grid import Bid, IllegalMove, Offer, Pass, power_grid
from games.models import Game
from tests.tables import awaited, fresh, play_on, seat, start_game, submit


def test_a_move_is_stored_with_its_events(game):
    move = submit(game, Offer(0, 4, 5)).moves.get()
    assert (move.number, move.round, move.player.seat, move.by) == (1, 1, 0, "person")
    assert [event.kind for event in move.load_events()] == ["offered"]
    assert awaited(game) == [1]


def test_an_illegal_move_stores_nothing(game):
    with pytest.raises(IllegalMove):
        submit(game, Offer(0, 4, 51))
    assert (fresh(game).state, fresh(game).version, game.moves.count()) == (game.state, game.version, 0)


def test_an_old_decision_is_refused_even_where_the_move_would_be_legal(game):
    submit(game, Offer(0, 4, 4), Bid(1, 5), Pass(2), Bid(0, 6))
    with pytest.raises(play.Stale):
        play.submit(seat(game, 1), 0, Pass(1))


def test_nobody_moves_for_another_seat(game):
    with pytest.raises(play.Stale):
        play.submit(seat(game, 1), 0, Offer(0, 4, 4))


def test_the_rows_of_a_finished_game_tell_the_whole_of_it(game):
    game = play_on(game)
    state = power_grid.start(game.settings, power_grid.load_setup(game.setup))
    for move in game.moves.all():
        state, _ = power_grid.apply(state, power_grid.load_move(move.data))
    assert state == game.load_state()
    assert (game.status, awaited(game), game.bot_due_at) == ("finished", [], None)
    assert [(player.place, player.score) for player in game.players.all()] == [
        (s.place, s.powered) for s in state.result
    ]
    rows = [(plant.player.seat, plant.card, plant.price, plant.round) for plant in game.plants.all()]
    assert rows == [(sale.seat, str(sale.plant), sale.price, sale.round) for sale in state.sales]
    kept = {plant.card for plant in game.plants.filter(scrapped_round=None)}
    assert kept == {str(plant) for player in state.players for plant in player.plants}
    assert len(kept) < len(rows)


def test_a_bot_moves_when_it_is_its_turn_and_only_then(ann):
    game = start_game([ann], bots=["easy"])
    tasks.move_bot(game.pk)
    assert fresh(game).move_count == 0
    assert submit(game, Offer(0, 3, 3)).bot_due_at
    tasks.move_bot(game.pk)
    assert game.moves.all()[1].by == "bot"


def test_a_bot_that_was_overtaken_while_thinking_plays_nothing(ann, monkeypatch):
    game = submit(start_game([ann], bots=["easy"]), Offer(0, 3, 3))

    def overtaken(view, chance):
        submit(game, Bid(1, 4), Bid(0, 5))
        return Pass(1)

    monkeypatch.setitem(catalog.GAMES, game.kind, replace(game.entry, bots={"easy": overtaken}))
    bot_turns.move_bot(game.pk)
    assert fresh(game).move_count == 3


@pytest.mark.parametrize("broken", [lambda view, chance: 1 / 0, lambda view, chance: Bid(1, 999)])
def test_a_failing_bot_plays_safe_and_is_logged(ann, monkeypatch, caplog, broken):
    game = submit(start_game([ann], bots=["easy"]), Offer(0, 3, 3))
    monkeypatch.setitem(catalog.GAMES, game.kind, replace(game.entry, bots={"easy": broken}))
    bot_turns.move_bot(game.pk)
    assert game.moves.all()[1].data["type"] == "pass"
    assert [(record.levelno, game.code in record.message) for record in caplog.records] == [
        (logging.ERROR, True)
    ]


def test_the_sweep_picks_up_a_lost_bot_task(later, ann, monkeypatch):
    game = submit(start_game([ann], bots=["easy"]), Offer(0, 3, 3))
    sent = []
    monkeypatch.setattr(tasks.move_bot, "delay", sent.append)
    tasks.sweep()
    assert sent == []
    later(seconds=6)
    tasks.sweep()
    assert sent == [game.pk]


def test_a_move_is_kept_when_the_broker_and_the_channel_layer_fail(
    ann, monkeypatch, django_capture_on_commit_callbacks
):
    game = start_game([ann], bots=["easy"])
    monkeypatch.setattr("games.live.updates.current_app", None)
    monkeypatch.setattr("games.live.updates.get_channel_layer", None)
    with django_capture_on_commit_callbacks(execute=True) as callbacks:
        submit(game, Offer(0, 3, 3))
    assert callbacks
    assert Game.objects.get().move_count == 1
