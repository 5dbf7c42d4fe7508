"""Who may ask for a review, how it is worked out, and what it shows."""

import json
from datetime import timedelta

import pytest

from games import tasks
from games.actions import importing, reviewing, seats, timeouts
from games.engines.power_grid import Bid, Offer, Pass
from games.engines.record import write_record
from games.engines.study import Chances
from games.history import records, reviews
from games.history.models import Review
from games.models import Game, Move, Player
from tests.history.studies import QuickStudy, use, work_off
from tests.pages import client_for, visit
from tests.tables import fresh, play_on, seat, skip_to, start_game, submit


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    use(monkeypatch)
    asked = []
    monkeypatch.setattr(tasks.review, "delay", lambda: asked.append("review"))
    return asked


@pytest.fixture
def over(users):
    return skip_to(start_game(users[:2], options={"pick_regions": True}))


def result(user, game, **query):
    return visit(user, f"{game.get_absolute_url()}result/", **query)


def ask(user, game, number=0):
    return client_for(user).post(f"{game.get_absolute_url()}review/", {"seat": number}, follow=True)


def test_a_players_review_shows_its_progress_and_then_leads_to_each_position(over, bob, monkeypatch):
    monkeypatch.setattr(reviewing, "SLICE_SECONDS", 0)
    assert "Result and review" in visit(bob, over).text()
    page = result(bob, over)
    assert "load" in page.html.select_one("#begin")["hx-trigger"]
    assert not Review.objects.exists()
    assert "Waiting for the expert" in page.press("#begin button", htmx=True).text("#progress")
    for _ in range(3):
        tasks.review()
    page = result(bob, over)
    assert page.text("#progress label") == "Decisions weighed: 2 of 12"
    assert page.text("#chances-table tbody tr:first-child") == "At the start50%50%"
    monkeypatch.setattr(reviewing, "SLICE_SECONDS", 60)
    work_off()
    points = result(bob, over).html.select("#findings li")
    assert len(points) == 3
    for point in points:
        at = int(point.a["href"].rpartition("=")[2])
        [stored] = [each for each in Review.objects.get().points if each["at"] == at]
        assert over.moves.get(number=at + 1).data == stored["played"]  # the picks of regions count too
        assert "20% to win, against 3" in point.text
    replay = visit(None, point.a["href"])
    assert "bob " in replay.text("#finding") and "The expert would" in replay.text("#finding")
    replay = visit(bob, point.a["href"])
    assert replay.text("#finding p:first-child") == " ".join(point.p.text.split())
    replay.press("#play-on button", level="expert")
    assert [each.bot for each in Game.objects.latest("pk").players.all()] == ["expert", ""]


def test_others_choose_a_seat_and_visitors_only_read(over, outsider):
    assert not result(None, over).html.select("#review form")
    assert ask(None, over).request["PATH_INFO"] == "/accounts/login/"
    assert not result(outsider, over, seat=1).html.select("[hx-post]")
    assert not Review.objects.exists()
    result(outsider, over).press("#any-seat [value='1']")
    work_off()
    stored = list(Review.objects.values())
    ask(outsider, over, 1)
    assert list(Review.objects.values()) == stored
    [link] = result(None, over).html.select("#any-seat :is(a, button)")
    assert visit(None, link["href"]).text("#points h2") == "Turning points for bob"


def test_only_a_whole_game_of_a_usual_length_is_reviewed(over, game, ann, users, monkeypatch):
    content = json.loads(write_record(records.record_of(over)))
    cut_short = importing.import_record(json.dumps(content | {"moves": content["moves"][:50]}).encode())
    dice = start_game(users[:2], kind="dunkelflaute")
    for refused, number, reason in (
        (game, 0, "played to its end"),
        (cut_short, 0, "played to its end"),
        (dice, 0, "has no review"),
        (over, 2, "Choose a seat"),
    ):
        assert reason in ask(ann, refused, number).text
    monkeypatch.setattr(reviews, "MOST_MOVES", 50)
    ask(ann, over)
    assert "over 50 moves" in result(ann, over).text(".no-review")
    assert not Review.objects.exists()


def test_asking_is_limited(game, ann, settings):
    settings.ACCOUNT_RATE_LIMITS = {"review": "1/h/user"}
    assert [ask(ann, game).status_code for _ in range(2)] == [200, 429]


def test_a_failure_is_shown_and_tried_again_only_when_asked(over, ann, monkeypatch, caplog, sent):
    with monkeypatch.context() as broken:
        broken.setattr(QuickStudy, "judge", lambda self, at: 1 / 0)
        ask(ann, over)
        work_off()
    assert over.code in caplog.text
    sent.clear()
    tasks.sweep()
    page = result(ann, over)
    assert (sent, "could not be finished" in page.text("#findings")) == ([], True)
    page.press("#retry button")
    work_off()
    assert Review.objects.get().is_done


def test_the_sweep_finds_a_review_whose_worker_died_but_not_for_ever(later, over, ann, monkeypatch, sent):
    def die(record):
        raise SystemExit

    use(monkeypatch, die)
    ask(ann, over)
    for attempt in range(reviewing.ATTEMPTS):
        with pytest.raises(SystemExit):
            tasks.review()
        tasks.sweep()
        assert len(sent) == attempt
        later(seconds=31)
        tasks.sweep()
        assert len(sent) == attempt + 1
    tasks.review()
    assert list(Review.objects.values_list("failed", "due_at")) == [(True, None)]


def test_a_slice_that_was_overtaken_stores_nothing(later, over, ann, monkeypatch):
    def overtaken(record):
        use(monkeypatch)
        later(seconds=31)
        work_off()
        return QuickStudy(record)

    use(monkeypatch, overtaken)
    ask(ann, over)
    tasks.review()
    assert Review.objects.get().is_done


def test_a_game_without_turning_points_says_so(over, ann, monkeypatch):
    monkeypatch.setattr(QuickStudy, "judge", lambda self, at: None)
    ask(ann, over)
    work_off()
    assert "weighed 12 decisions" in result(ann, over).text("#findings")


@pytest.mark.parametrize(("chance", "shown"), [(0.7, [0]), (0.9, [2]), (0.3, [0, 2])])
def test_one_auction_is_one_turning_point_unless_it_was_both_good_and_bad(users, ann, chance, shown):
    game = skip_to(submit(start_game(users[:2]), Offer(0, 4, 4), Bid(1, 5), Bid(0, 6), Pass(1)))
    offer, _, bid = (move.data for move in game.moves.all()[:3])
    alike = {"round": 1, "seat": 0, "other": {"type": "pass", "seat": 0}, "other_chance": 0.5}
    points = [
        alike | {"at": 0, "played": offer, "chance": 0.8},
        alike | {"at": 2, "played": bid, "chance": chance},
    ]
    Review.objects.create(player=seat(game, 0), positions=[0, 2], judged=2, points=points)
    links = result(ann, game).html.select("#findings li a")
    assert [int(link["href"].rpartition("=")[2]) for link in links] == shown


def test_nobody_is_judged_by_a_stand_ins_moves_or_an_earlier_holders(users, outsider):
    game = play_on(start_game(users[:3]), until=lambda game: game.move_count >= 8)
    before, since = reviews.own_moves(seat(game, 0)), game.move_count
    seats.resign(seat(game, 0))
    seats.replace(seat(game, 1), outsider)
    while (game := fresh(game)).move_count < since + 12:
        tasks.move_bot(game.pk) if game.bot_due_at else play_on(game, until=lambda now: now.bot_due_at)
    assert seat(game, 0).moves.filter(by=Move.By.BOT).exists()
    assert reviews.own_moves(seat(game, 0)) == before != set()
    assert seat(game, 1).moves.first().number <= since < min(reviews.own_moves(seat(game, 1)))


@pytest.mark.parametrize("quick_auctions", [False, True])
def test_nobody_is_judged_by_a_timeouts_move(later, users, quick_auctions):
    game = start_game(users[:2], turn_time=timedelta(hours=1), quick_auctions=quick_auctions)
    submit(game, Offer(0, 3, 3))
    game.players.update(stage=Player.Stage.WARNED)
    later(days=2)
    for number in (1, 0):
        timeouts.ring(game.pk, number)
    assert seat(game, 1).moves.first().data["type"] == "pass"
    assert reviews.own_moves(seat(game, 1)) == set()


def test_an_upload_is_judged_whole_and_a_played_on_game_from_where_it_began(over, ann):
    uploaded = importing.import_record(write_record(records.record_of(over)))
    assert len(reviews.own_moves(seat(uploaded, 1))) == seat(uploaded, 1).moves.count()
    after = over.move_count - 10
    branch = skip_to(importing.play_on(over, ann, after, 1))
    assert min(reviews.own_moves(seat(branch, 1))) > after


def test_playing_on_takes_only_a_level_of_the_lobby(over, ann):
    url, form = f"{over.get_absolute_url()}play-on/", {"at": 9, "seat": 0}
    assert "no such bot" in client_for(ann).post(url, form | {"level": "random"}, follow=True).text
    client_for(ann).post(url, form)
    assert [each.bot for each in Game.objects.get(played_on=True).players.all()] == ["", "normal"]


def test_a_best_scorer_who_resigned_has_no_chance_from_then_on(over):
    best, other = over.players.order_by("place")
    over.players.filter(pk=best.pk).update(absence="resigned", bot="normal", rank=2)
    over.players.filter(pk=other.pk).update(rank=1)
    best.tenures.create(user=best.user, bot="normal", after_move=10)
    moments = [Chances(at, 1, False, (0.5, 0.5)) for at in (10, 11, over.move_count)]
    assert [each.shares[best.seat] for each in reviews.as_counted(fresh(over), moments)] == [0.5, 0, 0]
    reviewing.request(other)
    work_off()
    last = result(None, over).html.select("#chances-table tbody tr:last-child td")
    assert (last[best.seat].text, last[other.seat].text) == ("0%", "100%")


def test_the_tables_call_the_reader_you(over, ann):
    ask(ann, over)
    work_off()
    for names in (".result tbody bdi", "#chances-table thead bdi"):
        assert set(result(ann, over).text(names).split()) == {"You", "bob"}
