import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from games import tasks
from games.actions import account_deletion, admission, lobby, quick_match
from games.history import own_data
from games.history.models import Rating
from games.history.ratings import NEW
from games.models import Game, Player, Search
from games.refused import Refused
from tests.pages import Page, client_for, visit
from tests.tables import make_guest, make_user, open_table, start_game

CHOICES = {"kind": "powergrid", "seats": 2, "boards": ["usa"], "edition": "", "takes_bots": False}
HTMX = {"HX-Request": "true"}


def enter(user, pace="day", **choices):
    return quick_match.enter(user, pace, **CHOICES | choices)


def find(user, **entered):
    return visit(user, "/games/").press("#find-game", **entered)


def ask(page, **entered):
    """As the card does, after a change and every few seconds."""
    entries = page.entries(page.html.select_one("#quick-match")) | entered
    return Page(page.client, page.client.get("/games/", {"part": "quick", **entries}, headers=HTMX))


def tables():
    return [sorted(player.name for player in game.players.all()) for game in Game.objects.filter(host=None)]


def test_four_who_change_nothing_get_a_rated_game_and_a_mail(sent, users):
    pages = [find(user) for user in users[:4]]
    assert "3 waiting" in pages[2].text("#pace-day")
    game = Game.objects.get()
    assert (game.is_running, game.rated, game.turn_time, game.edition) == (
        True,
        True,
        timedelta(1),
        "recharged",
    )
    assert game.board in ("usa", "germany")
    assert (
        pages[3].response.request["PATH_INFO"]
        == ask(pages[0]).response["HX-Redirect"]
        == game.get_absolute_url()
    )
    assert sorted(mail.to[0][:3] for mail in sent(about=game.name)) == ["ann", "bob", "cem", "dee"]
    assert not visit(users[0], "/games/").html.select(".wait")


def test_the_choices_must_meet(users):
    enter(users[0], boards=["japan", "italy"], edition="classic")
    enter(users[1], boards=["japan"], edition="recharged")
    enter(users[2], boards=[], seats=3)
    enter(users[3], "three_days", boards=[])
    enter(users[4], kind="dunkelflaute", boards=[])
    assert not tables()
    assert enter(users[5], boards=["usa", "italy"]).game.description == "Italy · Classic"


def test_another_game_brings_its_own_choices_which_are_remembered(ann, bob):
    page = ask(visit(ann, "/games/"), kind="dunkelflaute").press("#find-game", seats=2)
    page = page.press("[name=leave]")
    assert not Search.objects.exists()
    assert page.text(".choices summary").startswith("2 players · Dunkelflaute")
    page.press("#find-game")
    assert find(bob, kind="dunkelflaute").html.select(".wait")
    assert enter(bob, kind="dunkelflaute", boards=[]).game.kind == "dunkelflaute"


@pytest.mark.parametrize(
    ("entered", "reason"),
    [
        ({"boards": ["usa", "manhattan"], "edition": "classic"}, "or not by this many: Manhattan."),
        ({"boards": ["atlantis"]}, "atlantis is not one of"),
        ({"seats": 7}, "7 is not one of"),
        ({"kind": "chess"}, "chess is not one of"),
        ({"pace": "never"}, "never is not one of"),
    ],
)
def test_a_bad_choice_is_named(ann, entered, reason):
    assert reason in find(ann, **entered).text("#quick-match [role=alert]")
    assert not Search.objects.exists()


def test_the_same_choices_keep_their_place_and_others_replace_them(ann):
    assert enter(ann) == enter(ann) != enter(ann, seats=3)
    assert Search.objects.get().seats == 3
    page = visit(ann, "/games/")
    assert not page.html.select(".is-own")  # so the button is there, for the choices shown
    assert page.press("#find-game").html.select("#pace-day.is-own")


def test_the_sweep_seats_far_ratings_once_both_have_waited(later, ann, bob):
    Rating.objects.create(user=ann, kind="powergrid", **NEW | {"points": 1250})
    enter(ann), enter(bob)
    later(hours=1)
    tasks.sweep()
    assert "A day a turn 1 h" in visit(ann, "/").text("#searches")
    assert "Ratings 1050 to 1450" in visit(ann, "/games/").text(".wait")
    later(hours=1)
    tasks.sweep()
    assert tables() == [["ann", "bob"]]


def test_blocks_and_reliability_keep_people_apart(users, ann, bob, cem):
    bob.blocked.add(ann)
    start_game([cem, users[5]]).players.filter(user=cem).update(turns=1, timeouts=1)
    for user in users[:3]:
        enter(user)
    assert not tables()
    assert "Below 80% reliability" in visit(cem, "/games/").text(".wait")
    enter(users[3])
    assert tables() == [["ann", "dee"]]


def test_bots_fill_up_after_a_day_in_an_unrated_game(sent, later, ann, bob):
    enter(ann, seats=4, takes_bots=True), enter(bob, seats=4)
    later(hours=24)
    tasks.sweep()
    assert tables() == [["Bot Ampère", "Bot Ohm", "Bot Volta", "ann"]]
    assert not Game.objects.get().rated
    assert [mail.to for mail in sent(about="Quick match")] == [["ann@example.org"]]


def test_a_live_queue_holds_only_those_who_are_there(later, ann, bob):
    page = find(ann, pace="live", seats=2)
    later(minutes=10)  # as in a restart
    enter(bob, "live")
    tasks.sweep()
    assert not tables()
    assert "Bots in 2 min" in ask(page).text(".wait")
    tasks.sweep()
    assert ask(page).response["HX-Redirect"] == Game.objects.get().get_absolute_url()


def test_closing_the_page_steps_out_of_a_live_queue_and_soon_ends_the_search(later, ann, bob):
    find(ann, pace="live", seats=2).client.post("/games/quick-match/leave/", {"away": ""})
    assert not enter(bob, "live").game
    later(minutes=3)
    assert "ended when you left this page" in visit(ann, "/games/").text()
    later(minutes=13)
    tasks.sweep()
    assert not Search.objects.exists()


def test_without_scripts_the_page_reloads_and_leads_to_the_table(ann, bob):
    again = (
        find(ann, pace="live", seats=2).html.select_one("[http-equiv=refresh]")["content"].split("url=")[1]
    )
    game = enter(bob, "live").game
    assert client_for(ann).get(again).url == game.get_absolute_url()


def test_whoever_leaves_too_late_is_shown_their_game(ann, bob):
    page = find(ann, seats=2)
    game = enter(bob).game
    assert page.press("[name=leave]").response.request["PATH_INFO"] == game.get_absolute_url()


def test_a_holiday_holds_a_slow_search_back_but_not_a_live_one(later, ann, bob):
    ann.holidays.create(first_day=ann.today, last_day=ann.today)
    enter(ann)
    assert not enter(bob).game
    assert "once your holiday is over" in visit(ann, "/games/").text(".wait")
    enter(ann, "live")
    assert enter(bob, "live").game
    later(days=1)
    tasks.sweep()
    assert len(tables()) == 2


def test_nobody_is_seated_beyond_the_limit_of_games(monkeypatch, ann, bob):
    monkeypatch.setattr(admission, "MAX_GAMES", 1)
    enter(ann)
    table = open_table(ann)
    assert not enter(bob).game
    with pytest.raises(Refused, match="the limit"):
        enter(ann, "live")
    lobby.cancel(table, ann)
    tasks.sweep()
    assert tables() == [["ann", "bob"]]


def test_deleted_and_banned_accounts_and_old_searches_leave_the_queue(later, ann, bob, cem):
    enter(ann)
    assert own_data.export(ann)["quick_matches"][0]["boards"] == ["usa"]
    account_deletion.delete_account(ann)
    assert not Search.objects.exists()
    enter(bob)
    bob.is_active = False
    bob.save()
    assert not enter(cem).game
    tasks.sweep()
    assert Search.objects.get().user == cem
    later(days=14, seconds=1)
    tasks.sweep()
    assert not Search.objects.exists()


def test_a_guest_is_asked_to_sign_up(db):
    page = visit(make_guest("gus"), "/games/")
    assert page.text("main .primary") == "Sign up to find a game"
    assert page.client.post("/games/quick-match/", {"pace": "day", **CHOICES}).url.startswith(
        "/accounts/signup/"
    )
    assert not Search.objects.exists()


def at_once(*acts):
    ready = threading.Barrier(len(acts))

    def run(act):
        ready.wait()
        try:
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


@pytest.mark.django_db(transaction=True)
def test_nobody_is_seated_twice_or_left_over_by_a_race():
    people = [make_user(f"racer{number}") for number in range(8)]
    at_once(*(lambda user=user: enter(user) for user in people), quick_match.sweep, quick_match.sweep)
    assert sorted(Player.objects.values_list("user", flat=True)) == [user.pk for user in people]


@pytest.mark.django_db(transaction=True)
def test_of_sweeps_that_have_all_planned_the_same_table_one_seats_it(monkeypatch, ann, bob):
    ann.blocked.add(bob)
    enter(ann), enter(bob)
    ann.blocked.clear()
    planned, seat = threading.Barrier(3), quick_match._seat
    monkeypatch.setattr(quick_match, "_seat", lambda searches: planned.wait(30) >= 0 and seat(searches))
    at_once(*[quick_match.sweep] * 3)
    assert tables() == [["ann", "bob"]]


@pytest.mark.django_db(transaction=True)
def test_whoever_leaves_in_a_race_is_either_out_or_told_of_their_game(ann, bob):
    for _round in range(4):
        search = enter(ann)
        told, other = at_once(lambda search=search: quick_match.leave(ann, search.pk), lambda: enter(bob))
        assert told == other.game == Game.objects.first()
        Game.objects.all().delete()
        Search.objects.all().delete()
