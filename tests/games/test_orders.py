from itertools import permutations, product
from random import Random

import pytest
from msgspec.structs import replace

from games import tasks
from games.actions import play
from games.engines.power_grid import Bid, Build, Buy, Fuel, Offer, Pass, Power
from games.engines.power_grid.orders import BuildPlan, FuelPlan, Maximum, NoPlant, Orders
from tests.engines import positions
from tests.engines.positions import player, position, turn
from tests.pages import visit
from tests.sampling import few_quick
from tests.tables import awaited, fresh, game_at, seat, start_game, submit

BUSY = player(4, cities=["miami"], coal=2)  # a rival whose turns do not play themselves


def order(game, number, **orders):
    return play.instruct(seat(game, number), Orders(**orders).dump())


def sale(game):
    [last] = fresh(game).load_state().sales[-1:]
    return last.seat, last.plant, last.price


def sheet(user, game, path="seats/"):
    return visit(user, game.get_absolute_url() + path)


@pytest.mark.parametrize("limits", list(permutations([12, 11, 10])))
def test_maxima_give_what_bidding_by_ones_gives(game, limits):
    state = positions.play(game.load_state(), Offer(0, 4, 4))
    while state.auction:
        bidder, bid = state.to_move[0], state.auction.bid + 1
        state = positions.play(state, Bid(bidder, bid) if bid <= limits[bidder] else Pass(bidder))
    submit(game, Offer(0, 4, 4))
    for number in (2, 0, 1):
        order(game, number, maximum=Maximum(1, 4, limits[number]))
    assert fresh(game).load_state() == state
    assert sale(game)[0] == limits.index(12)


def test_the_log_folds_the_raises_and_shows_no_maximum(game, ann, bob, cem):
    visit(ann, game).price(plant="4").play(limit="47")
    visit(cem, game).press("[value=out]")
    visit(bob, game).play(limit="20")
    assert sheet(None, game, "log/").text(".log li:not(.minor) > span") == (
        "ann bought plant 4 for 20 bob passed on plant 4 ann led at 20 after 15 automatic raises "
        "cem passed on plant 4 bob raised to 5 ann offered plant 4 at 4"
    )


def test_a_maximum_is_changed_withdrawn_and_tied_to_its_plant(game, cem):
    submit(game, Offer(0, 4, 4))
    asked = visit(cem, game)
    asked.press("[name=order][value=maximum]", limit="9")
    page = asked.press("[name=order][value=maximum]", limit="12")
    assert "Bid up to 12 for plant 4" in page.text(".given")
    assert not page.press("[name=withdraw]").html.select(".given")
    stale = visit(cem, game)
    submit(game, Pass(1), Pass(2), Offer(1, 5, 5))
    assert "lapsed" in stale.press("[name=order][value=maximum]", limit="12").text(".note")
    assert (awaited(game), seat(game, 2).orders) == ([2], {})


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("51", "the 50 that you have"), ("4", "at least 5"), ("", "Enter the most"), ("x", "whole number")],
)
def test_a_bad_maximum_is_refused_with_the_reason(game, cem, limit, reason):
    submit(game, Offer(0, 4, 4))
    assert reason in visit(cem, game).press("[name=order][value=maximum]", limit=limit).text(".note.error")
    assert seat(game, 2).orders == {}


def test_no_plant_passes_on_bidding_and_on_offering(users, bob):
    game = game_at(position("auction", BUSY, player(5), player(6)), users)
    visit(bob, game).press("#save-plan", on="plant", whatever_comes="on")
    submit(game, Offer(0, 7, 7), Pass(2))
    assert [move.by for move in game.moves.filter(player__seat=1)] == ["order", "order"]
    assert awaited(game) == [2]
    assert "plant" not in seat(game, 1).orders


def test_no_plant_is_not_offered_in_round_1(game, bob):
    page = visit(bob, game)
    assert page.html.select("#on-plant[disabled]")
    assert not page.press("#save-plan", on="plant").html.select("#on-plant[checked]")
    assert not order(game, 1, no_plant=NoPlant(1))


def test_a_pass_set_as_the_round_ends_never_fires_in_the_next(users, bob):
    game = game_at(position("auction", player(13), player(18), seats=2), users)
    page = visit(bob, game)
    submit(game, Pass(0), Pass(1), Build(1, ()), Build(0, ()), Power(0, (), Fuel()), Power(1, (), Fuel()))
    assert "had moved on" in page.press("#save-plan", on="plant").text(".note")
    assert (fresh(game).round, awaited(game)) == (3, [1])


def test_the_order_is_reset_when_a_standing_order_ends_a_sale(game):
    submit(game, Offer(0, 3, 3), Pass(1), Pass(2), Offer(1, 5, 5))
    order(game, 2, maximum=Maximum(1, 5, 0))
    assert submit(game, Offer(2, 4, 4)).load_state().order == (1, 2, 0)


@pytest.mark.parametrize(
    ("quick", "limit", "bidding"),
    few_quick(product([False, True], ["", "1", "3"], ["clockwise", "turn_order"])),
)
def test_opening_at_1_on_the_discount(users, ann, quick, limit, bidding):
    game = game_at(
        position("auction", edition="recharged", options={"bidding": bidding}), users, quick_auctions=quick
    )
    visit(ann, game).price(plant="3").play(limit=limit)
    for user in users[1:3]:
        visit(user, game).press("#pass")
    assert sale(game) == (0, 3, 1)


def test_plans_of_the_first_release_are_shown_and_played(users, ann):
    game = game_at(position("fuel", player(10, cities=["savannah"]), BUSY, seats=2), users)
    stored = {
        "fuel": {"round": 2, "fuel": {"coal": 2}, "cap": 5},
        "build": {"round": 2, "cities": ["jacksonville", "tampa"], "cap": 24, "jump": None},
        "best_run": True,
    }
    game.players.filter(seat=0).update(orders=stored)
    page = visit(ann, game).press("#save-plan")
    assert page.values("[name=on][checked]") == ["fuel", "build", "power"]
    assert "2 coal at today’s prices" in page.text("#line-fuel")
    submit(game, Buy(1, Fuel(coal=2)), Build(1, ()))
    assert [(move.by, move.data["type"]) for move in game.moves.filter(player__seat=0)] == [
        ("order", "buy"),
        ("order", "build"),
        ("order", "power"),
    ]
    assert fresh(game).load_state().players[0].money == 50 - 4 - 24 + 33
    assert seat(game, 0).orders == {"best_run": True}


def test_a_run_of_ones_own_goes_before_the_best_run(users, ann):
    game = game_at(
        position("building", player(10, 13, coal=2, cities=["savannah", "tampa"]), BUSY, seats=2), users
    )
    sheet(ann, game).press("[name=order][value=best_run]")
    submit(game, Build(1, ()))
    visit(ann, game).play(cities=["jacksonville"], run="0-0-0-0/13")
    assert game.moves.filter(player__seat=0).last().data["plants"] == [13]
    assert fresh(game).load_state().players[0].fuel == Fuel(coal=2)


def test_a_build_whose_price_rose_plays_nothing_and_says_why(sent, users, ann, bob):
    game = game_at(position("building", player(10, cities=["savannah"]), BUSY, seats=2, step=2), users)
    order(game, 0, build=BuildPlan(2, ("jacksonville", "tampa"), cap=24))
    submit(game, Build(1, ("tampa",)))
    assert (awaited(game), fresh(game).load_state().players[0].cities) == ([0], ("savannah",))
    reason = "It now costs 29, and your limit was 24."
    assert reason in visit(ann, game).text("#plan-problem")
    assert reason in sent(about="Your turn")[0].body
    assert reason in visit(ann, "/").text(".your-turn")
    assert "plan" not in visit(bob, game).text(".task")
    assert not visit(ann, game).text("#planned")
    assert visit(ann, game).values(".chosen-cities [name=cities]") == ["jacksonville", "tampa"]
    visit(ann, game).play(cities=["jacksonville"])
    assert (seat(game, 0).problem, seat(game, 0).orders) == (None, {})


def test_a_plan_that_the_rules_refuse_says_why(users, ann):
    game = game_at(position("fuel", player(10), BUSY, seats=2), users)
    order(game, 0, fuel=FuelPlan(2, Fuel(oil=1), cap=9))
    submit(game, Buy(1, Fuel()))
    assert "cannot store" in visit(ann, game).text("#plan-problem")


@pytest.mark.parametrize(
    "state", [turn("fuel", player(13), BUSY, seats=2), position("power", player(4), BUSY, seats=2)]
)
def test_a_turn_with_one_legal_move_plays_itself(users, state):
    game = game_at(state, users)
    assert (game.moves.get().by, awaited(game)) == ("forced", [1])


@pytest.mark.parametrize(
    "state",
    [
        position("auction", player(4, money=0), BUSY, seats=2),
        positions.play(position("auction", player(4, money=5), BUSY, seats=2, order=[1, 0]), Offer(1, 5, 5)),
        turn("fuel", player(4, money=0), BUSY, seats=2),
        turn("building", player(4, money=9), BUSY, seats=2),
    ],
    ids=["offer", "bid", "buy", "build"],
)
def test_lack_of_cash_plays_itself_only_by_choice_or_with_open_money(users, ann, state):
    game = game_at(state, users)
    assert awaited(game) == [0]
    sheet(ann, game).press("[name=reveals_cash][value=yes]")
    assert game.moves.first().by == "forced"
    open_money = replace(state, options=positions.Options(open_money=True))
    assert game_at(open_money, users).moves.first().by == "forced"


def test_a_quick_auction_asks_everyone_at_once_and_waits_for_all(users, ann, bob, cem):
    game = start_game(users[:4], quick_auctions=True)
    visit(ann, game).price(plant="4").play(limit="9")
    assert awaited(game) == [1, 2, 3]
    assert visit(ann, game).text("#activity") == "bob, cem and dee are bidding on plant 4"
    visit(bob, game).play(limit="7")
    page = visit(cem, game)
    page.play(limit="12")
    assert (awaited(game), fresh(game).move_count) == ([3], 1)
    assert "played already" in page.press("#pass").text(".note")
    visit(users[3], game).press("#pass")
    assert sale(game) == (2, 4, 10)


def test_a_quick_auction_is_played_out_against_bots(ann):
    game = start_game([ann], bots=["easy", "easy"], quick_auctions=True)
    visit(ann, game).price(plant="4").play(limit="50")
    while fresh(game).load_state().auction:
        assert awaited(game) != [0]
        tasks.move_bot(game.pk)
    assert sale(game)[0] == 0


def test_hints_are_for_games_against_bots_only(game, ann):
    practice = start_game([ann], bots=["easy"])
    assert "plant" in visit(ann, practice).press("#ask-hint").text("#hint")
    assert fresh(practice).move_count == 0
    assert not visit(ann, game).press("#price", hint="").html.select("#hint, #ask-hint")


@pytest.mark.parametrize(
    "state",
    [
        position("auction", round=1, seats=2),
        positions.play(
            position("auction", player(5, 13, 21, 29, coal=5, oil=5), waiting=[0], seats=2), Offer(0, 6, 6)
        ),
        turn("fuel", player(8, 12, cities=["boston"]), seats=2),
        turn("building", player(20, coal=3, cities=["tokyo"], money=90), seats=2, board="japan"),
        position("power", player(8, 12, coal=5, oil=1, cities=["boston", "miami", "tampa"]), BUSY, seats=2),
    ],
    ids=["offer", "scrap", "buy", "build", "power"],
)
def test_after_a_hint_the_button_plays_the_hinted_move(users, ann, state):
    game = game_at(state, users, bots=["easy"])
    engine = game.entry.engine
    expected, _ = engine.apply(state, game.entry.hint(game.view(0), Random(0)).move)
    visit(ann, game).press("#ask-hint").press("#play")
    played, _ = engine.apply(state, engine.load_move(game.moves.first().data))
    assert engine.position(played) == engine.position(expected)
