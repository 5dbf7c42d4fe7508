"""A deadline that has been shown never moves earlier, unless its owner cancels a holiday."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core import mail
from django.utils import timezone

from accounts.models import Holiday
from games import tasks
from games.actions import holidays, seats
from games.engines.dunkelflaute import Remove
from games.engines.power_grid import Offer
from games.refused import Refused
from tests.leagues.seasons import make_season, start
from tests.pages import visit
from tests.tables import awaited, fresh, play_on, seat, skip_to, start_game, submit

MONDAY = datetime(2030, 1, 7, 9, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
ZONES = ["UTC", "Asia/Tokyo", "America/Los_Angeles", "Europe/Berlin", "Pacific/Kiritimati", "Asia/Kathmandu"]


@pytest.fixture(autouse=True)
def monday(later):
    later(to=MONDAY)


@pytest.fixture
def game(ann, bob):
    """Ann's deadline is 21:00, and her last warning comes at 19:48."""
    return start_game([ann, bob], turn_time=12 * HOUR)


def book(user, first="2030-01-07", last="2030-01-11"):
    return visit(user, "/accounts/holidays/").press("main .primary", first_day=first, last_day=last)


def warnings(user):
    return sum("almost up" in message.subject for message in mail.outbox if message.to == [user.email])


@pytest.mark.parametrize("change", [{"time_zone": "Asia/Tokyo"}, {"bedtime": "16"}])
def test_a_new_zone_or_night_counts_from_the_next_turn(passes, game, ann, change):
    visit(ann, "/accounts/preferences/").press("main .primary", **change)
    passes(hours=12, minutes=1)
    assert game.moves.get().made_at == MONDAY + 12 * HOUR
    play_on(game, until=lambda game: awaited(game) == [0])
    # The night that she had before would add eight hours; the new one ends sooner.
    assert seat(game, 0).deadline < timezone.now() + 16 * HOUR


def test_a_holiday_booked_after_the_last_warning_brings_a_new_one(passes, game, ann):
    passes(hours=11)
    book(ann)
    passes(days=3)
    assert (warnings(ann), visit(ann, game).text("#hurry")) == (1, "Half of your time has gone.")
    passes(hours=5)
    assert (warnings(ann), seat(game, 0).deadline) == (2, datetime(2030, 1, 12, 8, tzinfo=UTC))
    passes(days=2)
    assert game.moves.first().made_at == datetime(2030, 1, 12, 8, tzinfo=UTC)


def test_the_last_warning_is_not_spent_before_a_holiday(passes, later, ann, bob):
    book(ann, first="2030-01-08")
    later(hours=2, minutes=30)
    game = start_game([ann, bob], turn_time=12 * HOUR)  # half an hour is left when the night begins
    passes(days=3)
    assert warnings(ann) == 0
    passes(days=1)
    assert (warnings(ann), fresh(game).move_count) == (1, 0)


def test_a_long_pause_after_the_last_warning_brings_a_new_one(passes, game, ann):
    passes(hours=11)
    seats.pause(game)
    passes(days=2)
    seats.resume(game)
    passes(minutes=5)
    assert warnings(ann) == 2


@pytest.mark.parametrize("stop", ["pause", "outage"])
def test_a_holiday_booked_while_the_clock_stands_keeps_the_time_left(passes, later, game, ann, stop):
    passes(hours=2)
    if stop == "pause":
        seats.pause(game)
    later(hours=11)
    book(ann)
    seats.resume(game) if stop == "pause" else tasks.sweep()
    assert seat(game, 0).deadline == datetime(2030, 1, 12, 17, tzinfo=UTC)


def take_back(user, game):
    visit(user, game).press("#take-back")


def test_a_turn_that_is_taken_back_has_its_night_again(ann):
    game = start_game([ann], bots=["easy"], turn_time=DAY)
    shown = seat(game, 0).deadline
    ann.bedtime = 6  # two such nights lie before the deadline, in place of one
    ann.save()
    submit(game, Offer(0, 4, 4))
    while fresh(game).bot_due_at:
        tasks.move_bot(game.pk)
    assert seat(game, 0).deadline != shown
    take_back(ann, game)
    assert seat(game, 0).deadline == shown


def test_a_holiday_booked_before_a_take_back_brings_a_new_warning(passes, game, ann):
    passes(hours=11)
    submit(game, Offer(0, 4, 4))
    book(ann)
    take_back(ann, game)
    passes(days=4)
    assert (warnings(ann), fresh(game).move_count) == (2, 0)


def test_taking_back_part_of_a_turn_leaves_the_clock_alone(later, ann, bob):
    game = start_game([ann, bob], kind="dunkelflaute", turn_time=4 * HOUR)
    skip_to(game, lambda view: view.phase == "production" and len(view.players[0].park) == 7)
    submit(game, Remove(0, 1))
    later(hours=3)
    seats.extend(game, 5)
    before = seat(game, 0)
    take_back(ann, game)
    after = seat(game, 0)
    assert (after.partials, after.deadline, after.waiting_since) == ([], before.deadline, MONDAY)


def test_the_holidays_page_names_what_will_not_wait(game, users, ann):
    assert "your deadlines follow them" in book(ann).text()
    season = start(make_season(games_each=1, rests_on_holidays=False), users[:4])
    start_game(users[:2], name="Blitz", turn_time=HOUR)
    start_game(users[:2], name="No clock")
    page = book(ann, "2030-02-01", "2030-02-02")
    assert page.text("#not-waiting b") == f"{season} {season.fixtures.get().game} Blitz"
    assert "not every game will wait" in page.text(".note.warning")


def move_house(user, chance):
    user.time_zone, user.bedtime = chance.choice(ZONES), chance.randrange(24)
    user.save()


def book_days(user, chance):
    first = user.today + chance.randrange(3) * DAY
    holidays.book(Holiday(user=user, first_day=first, last_day=first + chance.randrange(3) * DAY))


def cancel(user, chance):
    if holiday := user.holidays.filter(last_day__gt=user.today).first():
        holidays.end(holiday)


@pytest.mark.parametrize("seed", range(8))
def test_no_deadline_moves_earlier_whatever_happens(passes, later, ann, bob, seed):
    chance = Random(seed)
    later(days=chance.choice([0, 80]))  # 80: the clocks change in Berlin
    turn_time = chance.choice([12, 24, 72]) * HOUR
    game = start_game([ann, bob], turn_time=turn_time, rests_at_weekends=chance.random() < 0.5)
    tasks.sweep()

    def wait(user, chance):
        passes(seconds=turn_time.total_seconds() * chance.random() / 2)

    def outage(user, chance):
        later(hours=chance.random() * 30)
        chance.choice([book_days, move_house])(user, chance)
        tasks.sweep()

    def staff(user, chance):
        with suppress(Refused):
            chance.choice([seats.pause, seats.resume, seats.resume, lambda game: seats.extend(game, 1)])(game)

    shown = {}
    for _ in range(40):
        user = chance.choice([ann, bob])
        happening = chance.choice([move_house, move_house, book_days, cancel, wait, wait, outage, staff])
        happening(user, chance)
        for player in game.players.all():
            if not player.deadline:
                continue
            turn = player.seat, player.decision
            if not (happening is cancel and player.user == user):
                assert player.deadline >= shown.get(turn, player.deadline), happening.__name__
            shown[turn] = player.deadline
    for number in (0, 1):
        deadlines = [deadline for (at, _), deadline in shown.items() if at == number]
        timeouts = game.incidents.filter(kind="timeout", player__seat=number)
        assert all(each.made_at >= deadline for each, deadline in zip(timeouts, deadlines, strict=False))
    assert shown


def test_hours_that_staff_add_make_the_last_move_final(later, ann, bob):
    game = submit(start_game([ann, bob], turn_time=2 * HOUR), Offer(0, 4, 4))
    seats.extend(game, 72)
    assert not visit(ann, game).html.select("#take-back")
