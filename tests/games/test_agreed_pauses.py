"""A pause that all agree to."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games.actions import lobby, pausing, seats, take_backs
from games.clocks import breaks
from games.engines.power_grid import Offer
from games.history.audit import fault_of
from games.live.presence import OpenPage
from games.refused import Refused
from tests.leagues import seasons
from tests.pages import client_for, visit
from tests.tables import fresh, open_table, seat, start_game, submit

MINUTE = timedelta(minutes=1)
BREAK = 15 * MINUTE


@pytest.fixture
def live(later, ann, bob):
    return start_game([ann, bob], ["easy"], turn_time=MINUTE)


def pause(game, length=BREAK):
    pausing.ask(seat(game, 0), length)
    pausing.agree(seat(game, 1), length)
    assert fresh(game).paused_at


def told(game):
    return list(game.incidents.values_list("kind", flat=True))


def seconds_left(game, number):
    return (seat(game, number).deadline - timezone.now()).total_seconds()


def test_the_clock_stops_when_all_agree_and_goes_on_when_all_are_ready(passes, live, ann, bob):
    asked = visit(ann, live).press("#ask-pause [value='900']")
    assert "Still to answer: bob." in asked.text("#pause")
    passes(seconds=20)
    assert visit(bob, live).text("#pause") == "Pause for 15 min? In favour: ann. Agree Decline"
    assert not visit(None, live).html.select("#pause button")
    assert "Paused until" in visit(bob, live).press("#agree").text("#pause")
    passes(minutes=10)
    assert "Not ready yet: ann." in visit(bob, live).press("#ready").text("#pause")
    passes(minutes=2)
    assert visit(ann, live).press("#ready").text("#face, #pause") == "You: 0:40 bank 5:00"
    assert visit(bob, f"{live.get_absolute_url()}log/").text(".log li > span:not(.icon)") == (
        "The pause is over, and the clock runs again ann is ready to go on bob is ready to go on "
        "The table paused the clock bob agreed to the pause ann asked for a pause"
    )
    assert fault_of(fresh(live)) is None


def test_a_pause_ends_by_itself_and_calls_back_whoever_is_to_move(passes, live, ann):
    pause(live, timedelta(days=1))
    passes(days=1)
    mail.outbox.clear()
    assert (fresh(live).paused_at, seconds_left(live, 0)) == (None, 360)
    passes(seconds=30)
    assert [(message.to, message.subject[:9]) for message in mail.outbox] == [([ann.email], "Your turn")]


def test_a_move_in_the_pause_costs_nothing_and_the_next_clock_waits_too(passes, live):
    pause(live)
    passes(minutes=10)
    submit(live, Offer(0, 4, 4))
    passes(minutes=5)
    assert (seat(live, 0).bank_spent, seconds_left(live, 1)) == (0, 360)


def test_a_long_clock_is_paused_and_not_refilled(passes, ann, bob):
    game = start_game([ann, bob], kind="dunkelflaute", turn_time=timedelta(hours=4))
    passes(hours=1)
    visit(ann, f"{game.get_absolute_url()}seats/").press("#ask-for-pause [value='259200']")
    visit(bob, game).press("#agree")
    passes(days=3)
    assert seconds_left(game, 0) == 3 * 3600


@pytest.mark.parametrize(("number", "line"), [(0, "withdrew_pause"), (1, "declined_pause")])
def test_a_request_can_be_withdrawn_or_declined(live, bob, number, line):
    pausing.ask(seat(live, 0), BREAK)
    page = visit(bob, live)
    pausing.refuse(seat(live, number))
    pausing.ask(seat(live, 0), timedelta(days=1))
    assert "no longer open" in page.press("#agree").text(".note.error")
    assert (told(live), fresh(live).paused_at) == (["asked_pause", line, "asked_pause"], None)


def test_a_request_lapses(passes, live):
    pausing.ask(seat(live, 0), BREAK)
    passes(minutes=3)
    assert (told(live)[-1], fresh(live).pause_length, seat(live, 0).wants_pause) == (
        "pause_lapsed",
        None,
        False,
    )


def test_two_who_ask_at_once_have_agreed(live):
    pausing.ask(seat(live, 0), BREAK)
    with pytest.raises(Refused, match="another pause"):
        pausing.ask(seat(live, 1), 5 * MINUTE)
    pausing.ask(seat(live, 1), BREAK)
    assert fresh(live).paused_at


def test_nobody_can_ask_for_ever(live):
    for _ in range(3):
        pausing.ask(seat(live, 0), BREAK)
        pausing.refuse(seat(live, 1))
    with pytest.raises(Refused, match="three times"):
        pausing.ask(seat(live, 0), BREAK)
    pause(submit(live, Offer(0, 4, 4)))


@pytest.mark.parametrize("people", [1, 2])
def test_a_move_that_is_taken_back_and_played_again_allows_no_endless_requests(later, users, people):
    game = start_game(users[:people], ["easy"], turn_time=MINUTE)
    end_it = pausing.be_ready if people == 1 else pausing.refuse
    for _ in range(pausing.REQUESTS_A_DAY):
        decision = seat(game, 0).decision
        submit(game, Offer(0, 4, 4))
        pausing.ask(seat(game, 0), BREAK)
        end_it(seat(game, 0))
        take_backs.take_back(seat(game, 0), decision)
    submit(game, Offer(0, 4, 4))
    with pytest.raises(Refused, match="too many pauses"):
        pausing.ask(seat(game, 0), BREAK)
    later(days=1)
    pausing.ask(seat(game, 0), BREAK)
    assert seat(game, 0).wants_pause


def test_a_pause_dodges_no_timeout(later, passes, live):
    later(seconds=361)
    pausing.ask(seat(live, 0), BREAK)
    pausing.agree(seat(live, 1), BREAK)
    assert not fresh(live).paused_at
    passes(seconds=5)
    assert told(live)[-2:] == ["timeout", "pause_began"]


def test_whoever_leaves_need_not_agree_nor_be_ready(later, users):
    game = start_game(users[:3], turn_time=MINUTE)
    pausing.ask(seat(game, 0), BREAK)
    pausing.agree(seat(game, 1), BREAK)
    seats.resign(seat(game, 2))
    assert fresh(game).paused_at
    with pytest.raises(Refused, match="no say"):
        pausing.be_ready(seat(game, 2))
    pausing.be_ready(seat(game, 0))
    seats.resign(seat(game, 1))
    assert (fresh(game).paused_at, seconds_left(game, 0)) == (None, 360)


def test_only_staff_end_a_pause_that_they_have_taken_over(passes, live, ann):
    pause(live)
    passes(minutes=1)
    seats.pause(live)
    for number in (0, 1):
        pausing.be_ready(seat(live, number))
    with pytest.raises(Refused, match="paused already"):
        pausing.ask(seat(live, 0), BREAK)
    passes(hours=1)
    assert visit(ann, live).text(".deadline, #pause, #ask-pause") == "Clock paused"
    seats.resume(live)
    assert seconds_left(live, 0) == 360
    pause(live)
    seats.resume(live)
    assert (fresh(live).pause_due_at, seat(live, 0).wants_pause) == (None, False)


def test_the_end_of_a_game_ends_its_pause(live):
    pause(live)
    seats.cancel(live)
    assert (fresh(live).paused_at, fresh(live).pause_due_at) == (None, None)


def test_a_league_game_can_only_take_a_short_break(users):
    season = seasons.start(seasons.make_season(table_sizes=[3], games_each=1), users[:3])
    game = season.fixtures.get().game
    with pytest.raises(Refused, match="that long"):
        pausing.ask(seat(game, 0), timedelta(days=1))
    game.turn_time = 5 * MINUTE
    assert breaks.lengths_for(game) == (5 * MINUTE, BREAK)


@pytest.mark.parametrize("length", ["", "0", "901", "-900", "9" * 30, "soon"])
def test_any_other_length_is_refused(live, ann, length):
    answer = client_for(ann).post(f"{live.get_absolute_url()}pause/", {"ask": length}, follow=True)
    assert "cannot pause for that long" in answer.text
    assert not told(live)


def test_a_live_table_that_fills_late_waits_for_those_who_have_gone(later, passes, ann, bob, cem):
    game = open_table(ann, turn_time=MINUTE, public=False)
    for user in (bob, cem):
        later(days=1)
        OpenPage(bob.pk, None).renew()
        lobby.follow_link(game, user)
        lobby.join(game, user)
    passes(hours=23)
    assert [message.subject for message in mail.outbox if message.to == [ann.email]] == [
        f"{game} has started"
    ]
    assert "Not ready yet: ann." in visit(cem, game).text("#pause")
    assert "ann was away at the start" in visit(ann, game).press("#ready").text("#news")
    assert [seconds_left(game, each.seat) for each in game.players.exclude(alarm_at=None)] == [360]
    assert fault_of(fresh(game)) is None


@pytest.mark.parametrize(("turn_time", "wait"), [(MINUTE, BREAK), (BREAK, BREAK), (60 * MINUTE, None)])
def test_strangers_wait_only_a_little_and_only_on_a_live_clock(later, ann, bob, turn_time, wait):
    game = open_table(ann, seats=2, turn_time=turn_time)
    later(minutes=30)
    lobby.join(game, bob)
    assert fresh(game).pause_due_at == (wait and timezone.now() + wait)


def test_a_public_table_with_a_time_bank_closes_the_same_evening(passes, ann):
    games = [open_table(ann, turn_time=MINUTE, public=public) for public in (True, False)]
    passes(hours=2)
    assert [fresh(game).status for game in games] == ["expired", "open"]
