from datetime import UTC, datetime, timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core import mail
from django.utils import timezone

from games import tasks
from games.actions import lobby, seats, timeouts
from games.engines.power_grid import Bid, Offer, Pass
from games.models import Game
from games.reading.reliability import reliability_of
from games.refused import Refused
from tests.engines.positions import play, player, position, turn
from tests.pages import client_for, visit
from tests.tables import (
    awaited,
    fresh,
    game_at,
    make_user,
    open_table,
    play_on,
    seat,
    skip_to,
    start_game,
    submit,
)

MONDAY = datetime(2030, 1, 7, 9, tzinfo=UTC)
HOUR = timedelta(hours=1)
BUSY = player(4, cities=["miami"], coal=2)
EVERY_STATE = {
    "first purchase": position("auction", round=1),
    "offer": position("auction", BUSY),
    "bid": play(position("auction", BUSY, order=[2, 0, 1]), Offer(2, 5, 5)),
    "scrap": play(position("auction", player(5, 13, 29, coal=3, oil=3), waiting=[0]), Offer(0, 6, 6)),
    "buy": turn("fuel", player(5, cities=["boston"])),
    "build": turn("building", BUSY),
    "power": position("power", BUSY, player(10, coal=2)),
}


@pytest.fixture(autouse=True)
def monday(later):
    later(to=MONDAY)


@pytest.fixture
def game(users):
    return start_game(users[:3], turn_time=4 * HOUR)


def subjects(user):
    return [message.subject.split(" ann’s")[0] for message in mail.outbox if message.to == [user.email]]


def log(game):
    return visit(None, f"{game.get_absolute_url()}log/").text(".log")


def test_a_reminder_at_half_time_a_last_warning_then_a_cautious_move(passes, game, ann):
    passes(hours=1, minutes=59)
    assert subjects(ann) == ["Your turn in"]
    passes(minutes=4)
    assert subjects(ann)[1:] == ["Reminder for"]
    passes(hours=1, minutes=56)
    assert (subjects(ann)[2:], fresh(game).move_count) == (["Time is almost up in"], 0)
    passes(minutes=4)
    move = game.moves.get()
    assert (move.by, move.data["plant"], move.data["bid"]) == ("timeout", 3, 3)
    assert subjects(ann)[3:] == ["You ran out of time in"]
    assert "ann ran out of time, so a bot made that move" in log(game)
    assert seat(game, 1).deadline == MONDAY + 8 * HOUR


def test_a_game_without_a_clock_waits_for_ever(passes, users):
    game = start_game(users[:2])
    passes(days=400)
    assert fresh(game).move_count == 0


def test_under_an_hour_the_warnings_are_on_the_page(passes, ann, bob):
    game = start_game([ann, bob], turn_time=timedelta(minutes=30))
    assert not visit(ann, game).text("#hurry")
    passes(minutes=16)
    assert visit(ann, game).text("#hurry") == "Half of your time has gone."
    passes(minutes=12)
    assert "almost up" in visit(ann, game).text("#hurry")
    assert subjects(ann) == ["Your turn in"]
    passes(minutes=3)
    assert fresh(game).move_count == 1


def test_the_deadline_is_shown_in_the_readers_zone(game, ann, bob):
    bob.time_zone = "America/New_York"
    bob.save()
    assert [visit(user, game).text(".deadline") for user in (ann, bob)] == [
        "4 h left Mon 13:00",
        "4 h left Mon 08:00",
    ]


def test_home_puts_the_nearest_deadline_first(users, ann):
    for name, turn_time in (("None", None), ("Day", 24 * HOUR), ("Hour", HOUR)):
        start_game(users[:2], name=name, turn_time=turn_time)
    assert visit(ann, "/").text(".your-turn h2 + p b") == "Hour Day None"


@pytest.mark.parametrize(("hours", "deadline"), [(4, "Mon 13:00"), (12, "Tue 05:00")])
def test_only_long_clocks_rest_in_the_players_own_night(ann, bob, hours, deadline):
    ann.time_zone, ann.bedtime = "Asia/Tokyo", 21  # 12:00 to 20:00 in UTC
    ann.save()
    assert visit(bob, start_game([ann, bob], turn_time=hours * HOUR)).text(".deadline time") == deadline


def test_a_five_day_clock_is_paused_by_weekends_and_runs_out(passes, ann, bob):
    game = start_game([ann, bob], turn_time=120 * HOUR, rests_at_weekends=True)
    deadline = datetime(2030, 1, 16, 17, tzinfo=UTC)  # 14 hours on Monday, six days of 16, and 10
    passes(days=7)
    assert (seat(game, 0).deadline, fresh(game).move_count) == (deadline, 0)
    passes(days=2, hours=8, minutes=1)
    assert game.moves.get().made_at == deadline


def test_a_holiday_moves_running_deadlines_and_is_shown_to_the_table(passes, ann, bob):
    game = start_game([ann, bob], turn_time=12 * HOUR)
    passes(hours=2)
    page = visit(ann, "/accounts/holidays/").press(
        "main .primary", first_day="2030-01-07", last_day="2030-01-09"
    )
    assert seat(game, 0).deadline == datetime(2030, 1, 10, 17, tzinfo=UTC)
    assert "18 of this year’s 21" in page.text()
    assert "ann is on holiday until 9 Jan" in visit(bob, game).text(".task")
    assert "20 of this year’s 21" in page.press("[name=end]").text()
    assert seat(game, 0).deadline == datetime(2030, 1, 8, 17, tzinfo=UTC)


@pytest.mark.parametrize(
    ("first", "last", "reason"),
    [
        ("2030-01-06", "2030-01-08", "from today or later"),
        ("2030-02-02", "2030-02-01", "from today or later"),
        ("2030-01-07", "9999-12-31", "next two years"),
        ("2030-03-10", "2030-03-12", "overlaps"),
        ("2030-05-01", "2030-05-12", "that is 12, and you have 11 left"),
        ("2030-12-21", "2031-01-21", ""),
    ],
)
def test_holidays_are_21_days_a_year(ann, first, last, reason):
    ann.holidays.create(first_day="2030-03-01", last_day="2030-03-10")
    refusal = (
        visit(ann, "/accounts/holidays/")
        .press("main .primary", first_day=first, last_day=last)
        .text(".note.error")
    )
    assert reason in refusal
    assert ann.holidays.count() == (1 if reason else 2)


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("state", EVERY_STATE.values(), ids=EVERY_STATE)
def test_the_game_goes_on_after_a_timeout(passes, users, state, quick):
    game = game_at(state, users, turn_time=timedelta(minutes=5), quick_auctions=quick)
    passes(minutes=5, seconds=20)
    assert game.incidents.filter(kind="timeout", player__seat=0).count() == 1
    assert game.moves.filter(player__seat=0).exists()
    assert awaited(game)


@pytest.mark.parametrize("state", EVERY_STATE.values(), ids=EVERY_STATE)
def test_the_game_goes_on_after_a_resignation(users, ann, state):
    game = game_at(state, users, turn_time=HOUR)
    visit(ann, f"{game.get_absolute_url()}seats/").press("[value=resign]")
    assert (seat(game, 0).bot, seat(game, 0).deadline) == ("normal", None)
    tasks.move_bot(game.pk)
    assert game.moves.filter(player__seat=0, by="bot").exists()
    seats.come_back(seat(game, 0))
    assert seat(game, 0).bot


def test_the_order_is_reset_when_a_timeout_ends_the_first_auction(passes, game):
    submit(game, Offer(0, 4, 4), Pass(1), Pass(2), Offer(1, 5, 5), Pass(2))
    passes(hours=4, minutes=1)
    assert fresh(game).load_state().order == (1, 0, 2)


def miss_a_turn(passes, game):
    play_on(game, until=lambda game: awaited(game) == [0])
    passes(hours=4, minutes=1)


def test_after_three_in_a_row_a_bot_keeps_the_seat_until_it_is_taken_back(passes, game, ann):
    for _ in range(2):
        miss_a_turn(passes, game)
    play_on(game, until=lambda game: seat(game, 0).strikes == 0)
    for _ in range(3):
        assert not seat(game, 0).bot
        miss_a_turn(passes, game)
    assert seat(game, 0).bot == "normal"
    passes(minutes=2)
    assert subjects(ann)[-1] == "A bot now keeps your seat in"
    visit(ann, game).press("#come-back button")
    assert [tenure.bot for tenure in seat(game, 0).tenures.all()] == ["", "normal", ""]
    assert "ann is back" in log(game)


def test_an_alarm_that_rings_twice_times_out_once(passes, game):
    passes(hours=4, minutes=1)
    timeouts.ring(game.pk, 0)
    assert (fresh(game).move_count, seat(game, 0).strikes) == (1, 1)


def test_a_unanimous_vote_ends_the_game(users):
    game = start_game(users[:3], bots=["easy"])
    for user, action in zip(
        [*users[:2], users[0], users[2]], ["vote", "vote", "unvote", "vote"], strict=True
    ):
        visit(user, f"{game.get_absolute_url()}seats/").press(f"[value={action}]")
    assert fresh(game).is_running
    page = visit(users[0], f"{game.get_absolute_url()}seats/").press("[value=vote]")
    assert (page.text("h1"), awaited(game)) == ("The game ended without a result", [])


def test_a_game_with_no_people_left_is_closed(passes, ann):
    game = start_game([ann], bots=["easy"], turn_time=HOUR)
    seats.resign(seat(game, 0))
    assert (fresh(game).status, fresh(game).bot_due_at) == ("cancelled", None)
    assert "no people are left" in log(game)


@pytest.mark.parametrize("way", ["finish", "vote", "resign"])
def test_the_last_person_finishes_or_ends_the_game_without_penalty(game, ann, bob, way):
    skip_to(game, lambda view: view.largest_network >= 13)
    seats.resign(seat(game, 1))
    seats.resign(seat(game, 2))
    if way == "finish":
        while (game := play_on(game, until=lambda game: game.bot_due_at)).is_running:
            tasks.move_bot(game.pk)
    else:
        visit(ann, f"{game.get_absolute_url()}seats/").press(f"[value={way}]")
    assert fresh(game).status == ("finished" if way == "finish" else "cancelled")
    assert (reliability_of(ann).percent, reliability_of(bob).percent) == (100, 0)


def test_time_in_which_the_site_was_down_is_given_back(later, passes, game):
    passes(hours=1)
    later(days=2)
    tasks.sweep()
    assert (seat(game, 0).deadline, fresh(game).move_count) == (timezone.now() + 3 * HOUR, 0)
    passes(hours=3, minutes=1)
    assert fresh(game).move_count == 1


@pytest.mark.slow
def test_while_mail_is_down_for_a_day_nobody_times_out_unwarned(passes, failing, game, ann, bob):
    mend = failing(ConnectionRefusedError())
    passes(minutes=10)
    submit(game, Offer(0, 4, 4))
    passes(days=1)
    assert fresh(game).move_count == 1
    mend()
    while "Time is almost up in" not in subjects(bob):
        passes(minutes=1)
    passes(minutes=23)
    assert fresh(game).move_count == 1
    assert ("Your turn in" in subjects(bob), subjects(ann)) == (True, [])
    passes(minutes=4)
    assert fresh(game).move_count == 2


def test_a_timeout_waits_for_a_warning_that_cannot_be_sent(passes, failing, game):
    passes(hours=3)
    failing(ConnectionRefusedError())
    passes(hours=2)
    assert fresh(game).move_count == 0


def test_a_bad_address_holds_up_no_game(passes, failing, game, ann):
    failing(SMTPRecipientsRefused({ann.email: (550, b"No")}), ann.email)
    passes(hours=4, minutes=1)
    assert fresh(game).move_count == 1


def test_a_profile_shows_reliability_and_pace_and_a_host_can_ask_for_it(passes, game, ann, bob):
    passes(minutes=30)
    submit(game, Offer(0, 4, 4), Bid(1, 5), Pass(2))
    passes(hours=4, minutes=1)
    assert visit(None, "/players/ANN/").text(".stats dd") == "50% 30 min"
    table = open_table(bob, min_reliability=80)
    with pytest.raises(Refused, match="80%, and yours is 50%"):
        lobby.join(table, ann)
    lobby.invite(table, bob, "ann")
    lobby.join(table, ann)


def test_the_host_chooses_the_pace(ann):
    choices = {
        "turn_time": "43200",
        "rests_at_weekends": "on",
        "quick_auctions": "on",
        "min_reliability": "90",
    }
    visit(ann, "/games/new/").press(".primary[name=create]", **choices)
    game = Game.objects.get()
    assert (game.turn_time, game.rests_at_weekends, game.quick_auctions, game.min_reliability) == (
        12 * HOUR,
        True,
        True,
        90,
    )


@pytest.fixture
def staff(db):
    """Runs an admin action on a row."""
    client = client_for(make_user("boss", is_staff=True, is_superuser=True))

    def act(row, action, **fields):
        data = {"action": action, "_selected_action": row.pk, **fields}
        return client.post(f"/admin/games/{row._meta.model_name}/", data, follow=True).content.decode()

    return act


def test_staff_pause_resume_and_extend(passes, staff, game):
    passes(hours=1)
    staff(game, "pause")
    submit(game, Offer(0, 4, 4))
    passes(days=3)
    staff(game, "resume")
    assert "from 1 to 336" in staff(game, "extend", hours="-1")
    staff(game, "extend", hours="5")
    assert (seat(game, 1).deadline, fresh(game).move_count) == (timezone.now() + 9 * HOUR, 1)
    assert "Staff added 5 h to the clock" in log(game)
    assert LogEntry.objects.filter(user__username="boss").count() == 3


def test_staff_replace_players_and_cancel(staff, game, ann, outsider):
    game.players.filter(seat=0).update(note="private", orders={"best_run": True})
    assert "at the table already" in staff(seat(game, 0), "seat_user", name="bob")
    staff(seat(game, 0), "seat_user", name="FAY")
    assert (seat(game, 0).user, seat(game, 0).note, seat(game, 0).orders) == (outsider, "", {})
    assert visit(outsider, game).html.select("form.turn")
    assert not visit(ann, game).html.select("form.turn")
    staff(seat(game, 1), "seat_bot")
    staff(game, "cancel")
    assert (seat(game, 1).bot, fresh(game).status, awaited(game)) == ("normal", "cancelled", [])
    assert "Staff cancelled the game" in log(game)


def test_staff_who_may_only_look_cannot_act(game):
    viewer = make_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_game"))
    client_for(viewer).post("/admin/games/game/", {"action": "cancel", "_selected_action": game.pk})
    assert fresh(game).is_running
