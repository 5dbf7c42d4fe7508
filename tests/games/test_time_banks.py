"""Clocks of one and two minutes."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games import tasks
from games.actions import outages, play, rematches, seats, take_backs
from games.engines.power_grid import Bid, Offer
from games.engines.power_grid.orders import Maximum, Orders
from games.leagues.admin.season_form import SeasonForm
from games.live.presence import OpenPage
from games.models import Game
from games.notifications.models import Notice
from tests.pages import visit
from tests.tables import awaited, fresh, play_on, seat, start_game, submit

MINUTE = timedelta(minutes=1)


@pytest.fixture
def live(later, users):
    return start_game(users[:3], turn_time=MINUTE)


def seconds_left(game, number):
    return (seat(game, number).deadline - timezone.now()).total_seconds()


def test_only_the_time_beyond_the_turn_comes_out_of_the_bank(later, live, ann, bob):
    assert seconds_left(live, 0) == 60 + 300
    later(seconds=100)
    assert visit(ann, live).text("#face") == "You: 0:00 bank 4:20"
    submit(live, Offer(0, 4, 4))
    later(seconds=59)
    assert visit(ann, live).text("#face, #banks") == "bob: 0:01 bank 5:00 You: 4:20 cem: 5:00"
    submit(live, Bid(1, 5), Bid(2, 6))
    assert [player.bank_spent for player in live.players.all()] == [40, 0, 0]
    assert seconds_left(live, 0) == 60 + 260


def test_an_empty_bank_leaves_the_turns_own_time_and_only_a_lost_seat_is_mailed(passes, ann, bob):
    OpenPage(ann.pk, None).renew()
    game = start_game([ann], ["easy"], turn_time=MINUTE)
    version = game.version
    passes(seconds=355)
    assert (fresh(game).version, seat(game, 0).strikes) == (version, 0)  # no reminder has rung
    for strikes, wait in enumerate((5, 60, 60), 1):
        assert not mail.outbox
        play_on(game, until=lambda game: awaited(game) == [0])
        assert seconds_left(game, 0) == wait
        passes(seconds=wait)
        assert seat(game, 0).bank_spent == 300
        assert seat(game, 0).strikes == strikes % 3
    passes(seconds=5)
    assert [message.subject for message in mail.outbox] == ["A bot now keeps your seat in ann’s game"]


def test_a_start_is_told_at_once_to_whoever_is_away_and_a_turn_only_by_push(later, ann, bob):
    OpenPage(ann.pk, None).renew()
    device = ann.devices.create(endpoint="https://fcm.googleapis.com/x")
    start_game([ann, bob], turn_time=MINUTE)
    now = timezone.now()
    assert set(Notice.objects.values_list("kind", "user", "device", "due_at")) == {
        ("start", bob.pk, None, now),
        ("turn", ann.pk, device.pk, now + MINUTE / 2),
    }


def test_each_bidder_in_a_quick_auction_pays_for_their_own_wait(later, users):
    game = submit(start_game(users[:3], turn_time=MINUTE, quick_auctions=True), Offer(0, 4, 4))
    for number, wait in ((1, 70), (2, 20)):
        later(seconds=wait)
        play.instruct(seat(game, number), Orders(maximum=Maximum(1, 4, 9)).dump())
    assert [player.bank_spent for player in game.players.all()] == [0, 10, 30]


def test_dice_are_placed_on_one_running_clock(later, ann, bob):
    game = start_game([ann, bob], kind="dunkelflaute", turn_time=2 * MINUTE)
    game = play_on(game, until=lambda game: len(awaited(game)) == 2)
    later(seconds=150)
    play_on(game, until=lambda game: awaited(game) == [1])
    assert [player.bank_spent for player in game.players.all()] == [30, 0]
    assert seconds_left(game, 1) == 120 + 600 - 150


def test_a_take_back_refills_no_bank_and_costs_the_next_player_nothing(later, live):
    later(seconds=100)
    decision = seat(live, 0).decision
    submit(live, Offer(0, 4, 4))
    later(seconds=200)
    take_backs.take_back(seat(live, 0), decision)
    assert seconds_left(live, 0) == 260
    later(seconds=10)
    submit(live, Offer(0, 4, 4))
    assert (seat(live, 0).bank_spent, seconds_left(live, 1)) == (50, 360)


def test_a_quick_restart_is_given_back_to_live_clocks_only(later, live, ann, bob):
    slow = start_game([ann, bob], turn_time=5 * MINUTE)
    outages.beat()
    later(seconds=30)
    tasks.sweep()
    assert (seconds_left(live, 0), seconds_left(slow, 0)) == (360, 270)


def test_a_move_that_comes_before_the_first_sweep_pays_nothing_for_the_outage(later, live):
    later(seconds=70)
    outages.beat()
    later(hours=1)
    submit(live, Offer(0, 4, 4))
    assert seat(live, 0).bank_spent == 10


def test_a_rematch_and_a_newcomer_begin_with_a_full_bank(later, live, ann, outsider):
    live.players.update(bank_spent=200)
    seats.replace(seat(live, 1), outsider)
    assert [player.bank_spent for player in live.players.all()] == [200, 0, 200]
    seats.cancel(live)
    again = rematches.rematch(live, ann)
    assert (again.time_bank, seat(again, 0).bank_spent) == (5 * MINUTE, 0)


def test_a_host_can_choose_a_live_clock_and_an_organiser_cannot(ann):
    page = visit(ann, "/games/new/")
    assert page.text("[name=turn_time] [value='120']") == "2 min + 10 min bank"
    assert "time bank of 10 min" in page.press("main .primary", turn_time="120").text()
    assert Game.objects.get().time_bank == 10 * MINUTE
    assert next(iter(SeasonForm.base_fields["turn_time"].choices)) == (300, "5 min")
