"""A page's work does not grow with the game. Pages and stretches are made short, so that a game is long."""

import json

import pytest
from django.db import connection
from django.urls import reverse

from games.actions import importing, seats, take_backs, upload_quotas
from games.catalog import ENGINES
from games.engines.record import write_record
from games.history import log_pages, positions, records
from games.history.replay import Replay
from games.models import Game, Move
from games.reading.reader import Reader
from games.refused import Refused
from tests.history.long_games import long_record
from tests.pages import visit
from tests.tables import fresh, play_on, seat, skip_to, start_game

STRETCH = 8


@pytest.fixture(autouse=True)
def _short_stretches(monkeypatch):
    monkeypatch.setattr(positions, "STRETCH", STRETCH)
    monkeypatch.setattr(log_pages, "MOVES_A_PAGE", 50)


@pytest.fixture
def applied(monkeypatch):
    """For each move that Power Grid's engine is given, how deep in transactions that was."""
    engine, depths = ENGINES["powergrid"], []
    usual = engine.apply

    def apply(_engine, state, move):
        depths.append(len(connection.atomic_blocks))
        return usual(state, move)

    monkeypatch.setattr(type(engine), "apply", apply)
    return depths


def page(user, game, route, **query):
    return visit(user, reverse(route, args=[game.code]), **query)


def whole_log(user, game):
    pages = [page(user, game, "log")]
    while earlier := pages[-1].html.select_one("#earlier-moves"):
        pages.append(visit(user, earlier["href"]))
    return pages


@pytest.mark.parametrize("kind", ENGINES)
def test_waypoints_lead_to_the_same_positions_and_steps_as_a_whole_replay(users, kind):
    game = skip_to(start_game(users[:3], kind=kind), lambda view: view.round == 4)
    states = list(records.positions(game))
    course, last = [*map(game.entry.engine.progress, states)], game.move_count
    starts = {
        "phase": [at for at in range(1, last + 1) if course[at] != course[at - 1]],
        "round": [at for at in range(1, last + 1) if course[at].round != course[at - 1].round],
    }
    for at in (last, *range(0, last, 3)):
        replay = Replay(Reader(game, None), at)
        targets = replay.targets
        assert replay.state == states[at]
        for unit, marks in starts.items():
            assert targets[f"{unit}_back"] == max((each for each in marks if each < at), default=0)
            assert targets[f"{unit}_on"] == min((each for each in marks if each > at), default=last)


def test_a_replay_plays_only_the_moves_around_its_position(played, applied):
    game = played()
    last, a_round = game.move_count, 4 * STRETCH
    assert last > 4 * a_round
    for at, most in ((0, a_round), (last, last + a_round), (100, a_round + STRETCH)):
        applied.clear()
        assert page(None, game, "replay", at=at).status == 200
        assert 0 < len(applied) <= most


def test_a_take_back_takes_its_waypoints_along(ann):
    game = start_game([ann], ["easy"])
    decision = seat(game, 0).decision
    game = play_on(game, until=lambda now: now.move_count > STRETCH)
    page(ann, game, "replay", at=game.move_count)
    assert game.moves.get(number=STRETCH).waypoint
    take_backs.take_back(seat(game, 0), decision)
    game = play_on(game, until=lambda now: now.move_count > STRETCH, bot="hard")
    assert positions.Positions(game)[game.move_count] == game.load_state()


def test_a_waypoint_is_in_no_page_of_the_admin(played, boss):
    game = played(40)
    positions.Positions(game)[40]
    shown = visit(boss, reverse("admin:games_move_change", args=[game.moves.get(number=STRETCH).pk]))
    assert shown.status == 200 and "deck" not in shown.text() and "aypoint" not in shown.text()


def test_the_logs_pages_hold_every_line_once(played, ann, monkeypatch):
    game = played()
    game.incidents.bulk_create(
        game.incidents.model(game=game, kind="voted_end", after_move=move.number, round=move.round)
        for move in game.moves.all()
    )
    pages = whole_log(ann, game)
    monkeypatch.setattr(log_pages, "MOVES_A_PAGE", game.move_count)
    monkeypatch.setattr(log_pages, "INCIDENTS_A_PAGE", game.move_count)
    assert len(pages) > game.move_count / 50
    assert " ".join(each.text(".log li") for each in pages) == page(ann, game, "log").text(".log li")
    assert page(ann, game, "log", until="junk").text(".log") == page(ann, game, "log", until=10**7).text(
        ".log"
    )


def test_a_round_is_on_one_page_of_the_log_with_its_turn_order(played, ann):
    game = played()
    pages = whole_log(ann, game)
    headings = [heading.text for each in pages for heading in each.html.select("h2:has(+ .log)")]
    assert len(pages) > 1 and headings == [f"Round {number}" for number in range(game.round, 0, -1)]
    for each in pages[:-1]:
        assert "Turn order" in each.html.select(".log li")[-1].text


def test_a_flood_of_votes_is_spread_over_the_logs_pages(users, monkeypatch):
    game = start_game(users[:3])
    for moves in (0, 3, 70):
        game = play_on(game, until=lambda now, moves=moves: now.move_count >= moves)
        for vote in (True, False) * 6:
            seats.vote_to_end(seat(game, moves % 3), vote=vote)
    expected = " ".join(each.text(".log li") for each in whole_log(None, game))
    monkeypatch.setattr(log_pages, "INCIDENTS_A_PAGE", 5)
    pages = whole_log(None, game)
    votes = [each.text(".log li").count("to end the game") for each in pages]
    assert (max(votes), sum(votes)) == (5, 36)
    assert " ".join(each.text(".log li") for each in pages) == expected
    assert [bool(each.html.select("#latest-moves")) for each in pages] == [False] + [True] * (len(pages) - 1)


def test_a_result_is_worked_out_once_and_worded_for_each_reader(played, ann, bob, applied):
    game = played()
    first = page(ann, game, "result").text("main")
    applied.clear()
    assert page(ann, game, "result").text("main") == first
    bob.username, bob.language = "robert", "de"
    bob.save()
    charts = page(bob, game, "result").text("#charts")
    assert "robert" in charts and "bob" not in charts and "Runde" in charts
    assert not applied


def test_a_chart_of_a_very_long_game_has_spaced_rounds_up_to_the_last(db):
    game = importing.import_record(write_record(long_record(400, players=2)))
    table = page(None, game, "result").html.select_one("#charts tbody")
    assert [int(cell.text) for cell in table.select("th")] == list(range(game.round, 0, -2))[::-1]
    assert max(int(cell.text) for cell in table.select("tr:last-child td")) >= 21


def test_imports_and_playing_on_play_no_move_in_a_transaction(record, ann, applied):
    outside = len(connection.atomic_blocks)
    game = importing.import_record(write_record(record), ann)
    copy = importing.play_on(game, ann, 100, 0)
    assert set(applied) == {outside}
    assert copy.plants.count() > 3 and fresh(copy).host == ann and not game.is_kept


def test_an_import_that_breaks_off_leaves_nothing_that_anyone_sees(record, ann, monkeypatch):
    monkeypatch.setattr(importing.Sitting, "save", lambda sitting: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        importing.import_record(write_record(record), ann)
    assert not Game.objects.visible_to(ann).exists()
    assert Game.objects.filter(status="cancelled", started_at=None, is_kept=False).count() == 1


def test_uploads_have_a_quota_for_a_day_and_one_for_the_site(content, ann, bob, settings, monkeypatch, later):
    short = json.dumps(content | {"moves": content["moves"][:10]}).encode()
    monkeypatch.setattr(upload_quotas, "MOVES_A_DAY", 15)
    settings.UPLOADED_MOVES = 25
    importing.import_record(short, ann)
    with pytest.raises(Refused, match="15 moves in a day"):
        importing.import_record(short, ann)
    later(days=1)
    importing.import_record(short, ann)
    with pytest.raises(Refused, match="no room"):
        importing.import_record(short, bob)
    assert importing.import_record(short).is_kept and Move.objects.count() == 30


def test_your_data_reads_each_game_only_when_it_is_to_be_sent(played, ann, django_assert_max_num_queries):
    first, second = played(3), played(3)
    pieces = iter(visit(ann, reverse("export")).response)
    before = b""
    while first.code.encode() not in before:
        before += next(pieces)
    second.players.update(note="written meanwhile")
    with django_assert_max_num_queries(5):
        games = json.loads(before + b"".join(pieces))["games"]
    assert [each["note"] for each in games] == ["", "written meanwhile"]
