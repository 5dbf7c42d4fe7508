import threading
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from games.actions import bot_turns, play, seats, take_backs
from games.engines import dunkelflaute as dice
from games.engines.power_grid import Bid, Offer, Pass
from games.history.audit import fault_of
from games.history.careers import career
from games.history.records import record_of
from games.models import Move
from games.notifications.models import Notice
from tests.pages import visit
from tests.tables import awaited, fresh, play_on, seat, skip_to, start_game, submit

DAY = timedelta(days=1)


def facts(game):
    """All that a take-back must put back."""
    game = fresh(game)
    return {
        "game": (game.state, game.move_count, game.round, game.phase),
        "awaited": awaited(game),
        "moves": list(game.moves.values_list("number", "data", "by")),
        "plants": list(game.plants.values_list("player", "card", "price", "round", "scrapped_round")),
        "players": list(
            game.players.values_list("orders", "problem", "partials", "turns", "last_move", "score")
        ),
        "record": record_of(game).moves,
    }


def offers_it(user, game):
    return bool(visit(user, game).html.select("#take-back"))


def take_back(user, game, **how):
    return visit(user, game).press("#take-back", **how)


def maximum(plant, limit):
    return {"maximum": {"round": 1, "plant": plant, "limit": limit}}


def let_bots_move(game):
    while fresh(game).bot_due_at:
        bot_turns.move_bot(game.pk)


def at_task(game, task, in_round=1):
    return skip_to(game, lambda view: view.task == task and view.round >= in_round)


def mover(game):
    return seat(game, awaited(game)[0])


def a_bots_move(game):
    return game.entry.bots["easy"](fresh(game).view(awaited(game)[0]), Random(0))


def test_after_a_move_the_table_shows_it_with_the_way_back(game, ann, bob):
    submit(game, Offer(0, 4, 6))
    page = visit(ann, game)
    assert page.text("h1") == "Done bob is bidding on plant 4"
    assert page.text("#last-move") == "ann offered plant 4 at 6 Take back until bob moves Plan your round"
    assert page.text("#onward") == "No other game is waiting for you. My games"
    assert not offers_it(bob, game) and not offers_it(None, game)


def test_done_leads_on_to_the_next_waiting_game(game, users, ann):
    other = start_game(users[:2], name="Coast to coast")
    submit(game, Offer(0, 4, 6))
    page = visit(ann, game)
    assert "Coast to coast" in page.text("#onward")
    assert page.html.select_one("#next-game.primary")["href"] == other.get_absolute_url()


@pytest.mark.parametrize("htmx", [False, True])
def test_a_take_back_puts_everything_back_and_leaves_the_move_as_the_draft(game, ann, bob, htmx):
    before = facts(game)
    submit(game, Offer(0, 4, 6))
    page = take_back(ann, game, htmx=htmx)
    assert facts(game) == before and fault_of(fresh(game)) is None
    assert "4" in page.text("#play") and "6" in page.text("#play")
    assert not page.html.select("#take-back")
    assert "ann took back a move" in visit(bob, game).text("#news")


def test_another_persons_move_makes_it_final(game, ann):
    submit(game, Offer(0, 4, 6))
    seen = visit(ann, game)
    submit(game, Pass(1))
    after = facts(game)
    assert not offers_it(ann, game)
    assert "can no longer be taken back" in seen.press("#take-back").text()
    assert facts(game) == after


def test_a_move_made_for_a_turn_that_was_taken_back_is_not_played(game, ann, bob):
    submit(game, Offer(0, 4, 6))
    seen = visit(bob, game)
    take_back(ann, game)
    submit(game, Offer(0, 4, 6))
    assert "A move was taken back meanwhile" in seen.press("#play").text()
    assert fresh(game).move_count == 1


def test_nobody_takes_back_anothers_move(game, bob):
    submit(game, Offer(0, 4, 6))
    page = visit(bob, game)
    for value in ("0", "1", "-1", "9" * 30, "x", ""):
        page.client.post(f"{game.get_absolute_url()}take-back/", {"take_back": value})
    assert fresh(game).move_count == 1


def test_a_drawn_card_makes_it_final(game, cem):
    submit(game, Offer(0, 4, 6), Pass(1), Pass(2))
    assert not offers_it(cem, game)
    assert visit(cem, game).text("#last-move") == "cem passed on plant 4 Plan your round"


def test_a_rivals_order_that_is_played_makes_it_final(game, ann):
    submit(game, Offer(0, 4, 6))
    play.instruct(seat(game, 2), maximum(4, 20))
    assert offers_it(ann, game)  # given, but still secret
    submit(game, Pass(1))
    assert fresh(game).moves.last().by == Move.By.ORDER
    assert not fresh(game).checkpoints.exists()


def test_a_rivals_order_that_is_refused_makes_it_final(game):
    game = at_task(game, "buy")
    first, second = (seat(game, number) for number in game.view(None).waiting[:2])
    play.instruct(second, {"fuel": {"round": 1, "fuel": {"coal": 1, "oil": 1}, "cap": 1}})
    submit(game, a_bots_move(game))
    assert seat(game, second.seat).problem and not offers_it(first.user, game)


def test_a_pass_that_shows_a_rivals_lack_of_cash_makes_it_final(game, ann):
    play.instruct(seat(game, 1), {}, reveals_cash=True)
    submit(game, Offer(0, 4, 50))
    assert fresh(game).moves.last().by == Move.By.FORCED and not offers_it(ann, game)


def test_own_orders_go_back_with_it(users, ann):
    game = start_game(users[:2], bots=["hard"])
    submit(game, Offer(0, 4, 4), Bid(1, 5))
    let_bots_move(game)
    before, player = facts(game), seat(game, 0)
    play.submit(player, player.decision, Bid(0, fresh(game).view(0).auction.bid + 1), orders=maximum(4, 30))
    take_back(ann, game)
    assert facts(game) == before


def test_a_bots_move_goes_back_with_it(users, bob):
    game = start_game(users[:2], bots=["hard"])
    game = skip_to(game, lambda view: view.task == "build")
    while not (awaited(game) == [1] and game.view(None).waiting[1:2] == (2,)):
        game = submit(game, a_bots_move(game))
    before = facts(game)
    submit(game, a_bots_move(game))
    bot_turns.move_bot(game.pk)
    assert fresh(game).moves.last().by == Move.By.BOT
    take_back(bob, game)
    assert facts(game) == before and fault_of(fresh(game)) is None


def test_orders_given_since_stay_unless_they_would_play_the_turn_again(game, ann):
    submit(game, Offer(0, 4, 4), Bid(1, 5), Bid(2, 6))
    play.instruct(seat(game, 2), {"best_run": True})
    submit(game, Bid(0, 7))
    play.instruct(seat(game, 0), {"best_run": True, **maximum(4, 20)})
    play.instruct(seat(game, 2), {"best_run": None, **maximum(4, 9)})
    take_back(ann, game)
    assert [player.orders for player in game.players.all().order_by("seat")] == [
        {"best_run": True},
        {},
        maximum(4, 9),
    ]
    assert awaited(game) == [0]


def test_an_order_that_plays_the_turn_at_once_can_be_taken_back(game, bob):
    submit(game, Offer(0, 4, 4))
    before = facts(game)
    play.instruct(seat(game, 1), maximum(4, 20))
    assert awaited(game) == [2]
    take_back(bob, game)
    assert facts(game) == before


def test_an_answer_in_a_quick_auction_can_be_taken_back_until_the_next(users, ann, bob, cem):
    game = start_game(users[:4], quick_auctions=True, turn_time=DAY)
    player = seat(game, 0)
    play.submit(player, player.decision, Offer(0, 4, 4), orders=maximum(4, 9))
    before, cems_turn = facts(game), seat(game, 2)
    play.submit(seat(game, 1), seat(game, 1).decision, None, orders=maximum(4, 30))
    assert not offers_it(ann, game)
    take_back(bob, game)
    assert facts(game) == before
    assert (seat(game, 2).decision, seat(game, 2).deadline) == (cems_turn.decision, cems_turn.deadline)


def test_a_quick_auction_that_shows_who_has_left_an_order_is_final(users):
    game = at_task(start_game(users[:3]), "offer", in_round=2)
    type(game).objects.filter(pk=game.pk).update(quick_auctions=True)
    first, last = mover(game), seat(game, game.view(None).waiting[-1])
    play.instruct(last, {"no_plant": {"round": 2}})
    plant = min(game.view(None).for_sale)
    play.submit(first, first.decision, Offer(first.seat, plant, plant))
    assert last.seat not in awaited(game) and not offers_it(first.user, game)


def test_the_clock_goes_on_from_where_it_stood(users, ann, later):
    game = start_game(users[:3], turn_time=timedelta(hours=4))
    later(hours=3)
    submit(game, Offer(0, 4, 4))
    later(minutes=30)
    take_back(ann, game)
    assert seat(game, 0).deadline == timezone.now() + timedelta(hours=1)
    assert seat(game, 1).deadline is None and seat(game, 1).alarm_at is None
    assert fault_of(fresh(game)) is None


def test_a_pause_gains_no_time_either(users, ann, later):
    game = start_game(users[:3], turn_time=timedelta(hours=4))
    later(hours=3)
    seats.pause(game)
    later(hours=5)
    submit(game, Offer(0, 4, 4))
    take_back(ann, game)
    later(hours=5)
    seats.resume(game)
    assert seat(game, 0).deadline == timezone.now() + timedelta(hours=1)


def test_unsent_notices_are_dropped(game, ann, sent):
    sent()
    submit(game, Offer(0, 4, 4))
    assert Notice.objects.filter(kind="turn").exists()
    take_back(ann, game)
    assert not Notice.objects.exists()


def test_a_seat_that_changes_hands_makes_it_final(game, ann):
    submit(game, Offer(0, 4, 4))
    seats.resign(seat(game, 2))
    assert not offers_it(ann, game)


def test_a_vote_outlasts_a_take_back(game, ann):
    submit(game, Offer(0, 4, 4))
    seats.vote_to_end(seat(game, 2), vote=True)
    page = take_back(ann, game)
    assert seat(game, 2).votes_to_end and "cem voted to end the game" in page.text("#news")


def test_the_games_end_is_final(users, ann):
    game = play_on(skip_to(start_game([ann], ["easy"]), lambda view: view.step == 3))
    assert not game.checkpoints.exists() and not offers_it(ann, game)


def test_a_host_can_make_moves_final(users, ann):
    page = visit(ann, "/games/new/").press(".primary[name=create]", moves_are_final="on")
    assert "Nobody can take a move back." in page.text()
    game = submit(start_game(users[:3], moves_are_final=True), Offer(0, 4, 4))
    assert not offers_it(ann, game) and not game.checkpoints.exists()


def test_a_solo_game_goes_back_any_number_of_turns_and_leaves_the_figures(ann):
    game, earlier = start_game([ann], ["hard", "hard"]), []
    while game.round < 6:
        earlier.append(facts(game))
        submit(game, game.entry.bots["hard"](game.view(0), Random(0)))
        let_bots_move(game)
        game = fresh(game)
    assert game.plants.exclude(scrapped_round=None).exists()
    assert "the game will then not count" in visit(ann, game).text("#take-back")
    while len(earlier) > 8:
        take_backs.take_back(seat(game, 0), game.checkpoints.last().decision)
        assert facts(game) == earlier.pop()
    log = visit(ann, f"{game.get_absolute_url()}log/")
    log.press("#go-back button", take_back=log.values("#way-back option")[-1])
    assert facts(game) == earlier[0] and fault_of(fresh(game)) is None
    assert game.incidents.count() == 1
    assert not skip_to(game).is_running and career(ann, ann)["games"] == 0


def test_a_solo_game_played_straight_through_counts(ann):
    skip_to(start_game([ann], ["easy"]))
    assert career(ann, ann)["games"] == 1


def test_a_game_in_which_a_rival_has_resigned_is_not_solo(users, ann):
    game = start_game(users[:2])
    seats.resign(seat(game, 1))
    assert not fresh(game).is_solo


@pytest.fixture
def dice_game(users):
    """At the bid that closes the first auction, which is cem's."""
    return submit(start_game(users[:3], kind="dunkelflaute"), dice.Bid(0, 0, 1), dice.Bid(1, 1, 1))


def test_a_bid_for_a_tile_can_be_taken_back(dice_game, cem):
    before = facts(dice_game)
    submit(dice_game, dice.Bid(2, 2, 1))
    take_back(cem, dice_game)
    assert facts(dice_game) == before


def test_ones_own_roll_is_final(dice_game, cem):
    submit(dice_game, dice.Bid(2, 2, 1), dice.Spend(2, 2, 3))
    assert not offers_it(cem, dice_game)


def test_a_rivals_secret_roll_makes_the_last_bid_final(dice_game, cem):
    after = facts(submit(dice_game, dice.Bid(2, 2, 1), dice.Spend(0, 2, 3)))
    assert "can no longer be taken back" in take_back(cem, dice_game).text()
    assert facts(dice_game) == after and not offers_it(cem, dice_game)


def test_finishing_can_be_taken_back_and_a_rivals_secret_roll_stays(dice_game, ann):
    game = submit(dice_game, dice.Bid(2, 2, 1), dice.Spend(0, 2, 3), dice.Finish(0))
    hand = game.view(0).visit.hand
    game = submit(game, dice.Spend(1, 2, 3))
    bobs = game.view(1).visit, seat(game, 1).decision
    take_back(ann, game)
    game = fresh(game)
    assert awaited(game) == [0, 1, 2] and game.view(0).visit.hand == hand
    assert (game.view(1).visit, seat(game, 1).decision) == bobs and fault_of(game) is None


def test_the_review_makes_finishing_final(dice_game, cem):
    game = submit(dice_game, dice.Bid(2, 2, 1))
    for number in range(3):
        submit(game, dice.Spend(number, 2, 3), dice.Finish(number))
    assert not offers_it(cem, game)


def test_a_removed_tile_comes_back_and_nobody_else_learns_of_it(users, ann, bob):
    game = start_game(users[:2], kind="dunkelflaute")
    game = skip_to(game, lambda view: view.phase == "production" and len(view.players[0].park) == 7)
    before, version = facts(game), game.version
    submit(game, dice.Remove(0, 1))
    take_back(ann, game)
    assert facts(game) == before and fresh(game).version == version and not game.incidents.exists()


@pytest.mark.django_db(transaction=True)
def test_of_a_take_back_and_the_next_move_exactly_one_wins(users):
    for _round in range(5):
        game = submit(start_game(users[:3]), Offer(0, 4, 4))
        ann, bob, ready, won = seat(game, 0), seat(game, 1), threading.Barrier(2), []

        def race(name, act, ready=ready, won=won):
            ready.wait()
            try:
                act()
                won.append(name)
            except play.Stale:
                pass
            finally:
                connection.close()

        acts = {
            "ann": lambda ann=ann: take_backs.take_back(ann, 0),
            "bob": lambda bob=bob: play.submit(bob, bob.decision, Bid(1, 5)),
        }
        threads = [threading.Thread(target=race, args=each) for each in acts.items()]
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]
        assert (won, fresh(game).move_count) in [(["ann"], 0), (["bob"], 2)]
        assert fault_of(fresh(game)) is None


def test_past_a_days_take_backs_a_move_stands(later, game, ann, monkeypatch):
    monkeypatch.setattr(take_backs, "TAKE_BACKS_A_DAY", 2)
    for bid in (4, 5):
        submit(game, Offer(0, 4, bid))
        take_back(ann, game)
    before = facts(submit(game, Offer(0, 4, 6)))
    assert "so this one stands" in take_back(ann, game, htmx=True).text()
    assert facts(game) == before
    later(days=1)
    take_back(ann, game)
    assert fresh(game).move_count == 0


def test_past_the_limit_the_answer_does_not_tell_of_a_rivals_secret_move(game, ann, monkeypatch):
    monkeypatch.setattr(take_backs, "TAKE_BACKS_A_DAY", 0)
    submit(game, Offer(0, 4, 4))
    game.checkpoints.update(overtaken=True)
    assert "so this one stands" in take_back(ann, game).text()
    assert offers_it(ann, game)


def test_alone_with_bots_take_backs_have_no_limit(ann, monkeypatch):
    monkeypatch.setattr(take_backs, "TAKE_BACKS_A_DAY", 0)
    game = submit(start_game([ann], ["easy", "easy"]), Offer(0, 4, 4))
    take_back(ann, game)
    assert fresh(game).move_count == 0
