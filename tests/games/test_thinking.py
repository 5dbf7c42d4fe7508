"""Which queue a bot thinks on, what it may read, and the bounds on hints."""

import threading
from dataclasses import replace

import pytest

from games import catalog, tasks
from games.actions import bot_turns, hints, play
from games.bots import Thinker, ask
from games.engines.power_grid import Offer, Pass
from games.engines.power_grid.plan import Maximum, Orders
from games.engines.protocol import Event
from games.reading.log import events_seen
from powergrid.celery import app
from tests.engines.positions import player, position
from tests.pages import visit
from tests.tables import awaited, fresh, game_at, seat, start_game, submit


@pytest.fixture
def nudged(monkeypatch):
    sent = []
    monkeypatch.setattr("games.live.updates.nudge", lambda task, *arguments: sent.append(task))
    return sent


def test_at_a_mixed_table_each_queue_moves_only_its_own_bots(ann, nudged):
    game = game_at(position("power", player(), waiting=[1, 2]), [ann], ["expert", "easy"])
    tasks.move_bot(game.pk)
    assert awaited(game) == [1]
    nudged.clear()
    tasks.move_bot(game.pk)
    [task] = nudged
    assert (awaited(game), app.amqp.router.route({}, task)["queue"].name) == ([1], "thinking")
    app.tasks[task](game.pk)
    assert [move.player.bot for move in game.moves.filter(by="bot")] == ["easy", "expert"]


def test_a_slow_bot_reads_the_log_and_holds_up_no_quick_one(ann, monkeypatch):
    game, seen = submit(start_game([ann], ["expert"]), Offer(0, 3, 3)), []

    def slow(view, log):
        seen.extend(event.kind for event in log())
        quick = threading.Thread(target=bot_turns.think, args=[lambda *_: seen.append("quick"), view])
        quick.start()
        quick.join(30)
        return Pass(1)

    monkeypatch.setitem(catalog.GAMES, game.kind, replace(game.entry, bots={"expert": Thinker(slow)}))
    tasks.move_slow_bot(game.pk)
    assert seen == ["offered", "quick"]


def test_a_bots_log_leaves_out_other_seats_secrets(game):
    game = submit(game, Offer(0, 3, 3))
    game.moves.update(events=[{"kind": "secret", "round": 1, "seat": 0, "secret_until": 2}])
    assert [events_seen(game, seat) for seat in (0, 1)] == [[Event("secret", 1, 0, secret_until=2)], []]


def test_a_rivals_orders_change_neither_what_the_expert_is_told_nor_its_move(ann, nudged, monkeypatch):
    asked = []

    def overheard(bot, view, chance, log):
        asked.append((view, log()))
        return ask(bot, view, chance, log)

    monkeypatch.setattr(bot_turns, "ask", overheard)
    games = [submit(start_game([ann], ["expert"]), Offer(0, 4, 4)) for _ in range(2)]
    # Whoever knew of this order could bid its owner up to 49 at no risk.
    play.instruct(seat(games[1], 0), Orders(maximum=Maximum(1, 4, 50)).dump())
    assert seat(games[1], 0).orders
    for game in games:
        tasks.move_slow_bot(game.pk)
    without, with_order = asked
    assert without == with_order
    assert games[0].moves.get(by="bot").data == games[1].moves.get(by="bot").data


def test_hints_are_limited_by_the_hour_and_at_once(ann, settings, monkeypatch):
    settings.ACCOUNT_RATE_LIMITS = {"hint": "1/h/user"}
    monkeypatch.setattr(hints, "_places", threading.Semaphore(0))
    game = start_game([ann], ["easy"])
    page = visit(ann, game).press("#ask-hint", plant="5")
    assert "Ask again in a moment" in page.text()
    assert page.values("[name=plant][checked]") == ["5"]
    assert page.press("#ask-hint").status == 429
    page.play(plant="5")
    assert fresh(game).move_count == 1
