"""Where fuel is sold one token a turn, a player leaves one list."""

from datetime import timedelta
from random import Random

import pytest

from games.actions import bot_turns
from games.actions import play as actions
from games.engines.power_grid import Buy, Fuel, following, power_grid, shopping
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.power_grid.plan import FuelPlan, Orders
from games.reading.reader import Reader
from tests.engines.positions import play, player, position, some_cities, turn
from tests.pages import visit
from tests.tables import awaited, fresh, game_at, seat, submit

CITIES = some_cities(6, "india")
ANN = player(4, 7, cities=CITIES[:3])  # burns 2 coal and 3 oil
BOB = player(8, cities=CITIES[3:5])  # 3 coal
CEM = player(10, cities=CITIES[5:])  # 2 coal
SCARCE = Fuel(coal=17, oil=21, garbage=20, uranium=3)  # coal at 2, 3, 3 and 3 is under the ceiling


def fuel_turn(ann=ANN, **fields):
    return turn("fuel", ann, BOB, CEM, board="india", **fields)


def held(game, number=0):
    return fresh(game).view(number).me.fuel


def leave_list(game, number, cap=99, **tokens):
    actions.instruct(seat(game, number), Orders(fuel=FuelPlan(2, Fuel(**tokens), cap)).dump())


def test_one_list_each_plays_the_whole_phase(users):
    game = game_at(fuel_turn(), users)
    for user in users[:3]:
        visit(user, game).press("#play")
    assert [held(game, number) for number in range(3)] == [Fuel(2, 3), Fuel(3), Fuel(2)]
    assert (fresh(game).phase, seat(game, 0).orders, seat(game, 0).turns) == ("building", {}, 1)


def test_the_price_allows_for_rivals_who_buy_in_between(users, ann):
    page = visit(ann, game_at(fuel_turn(), users)).price(coal=4, oil=0)
    assert page.text("#estimate") == "Rivals buy in between: expect about 7, from 4 to 7."
    assert page.text("#play") == "Buy 4 fuel for up to 7"
    alone = visit(ann, game_at(fuel_turn(waiting=[0]), users)).price(coal=4, oil=0)
    assert (alone.text("#estimate"), alone.text("#play")) == ("", "Buy 4 fuel for 4")


@pytest.mark.parametrize("seed", range(20))
def test_whatever_rivals_buy_the_price_stays_within_the_estimate(seed):
    chance = Random(seed)
    state = position("fuel", player(7, 8), player(5, 8, oil=1), player(12, 20), board="india", step=3)
    plan = FuelPlan(2, Fuel(chance.randint(1, 5), chance.randint(0, 5)), 99)
    estimate = shopping.estimate(power_grid.view(state, 0), plan.fuel)
    while 0 in state.waiting and state.phase == "fuel":
        view = power_grid.view(state, state.to_move[0])
        kinds = [kind for kind in KINDS if view.choices.prices[kind]]
        other = Fuel(**{chance.choice(kinds): 1}) if kinds and chance.random() < 0.9 else NO_FUEL
        state = play(state, view.buying(other) if view.seat else following.fuel_move(view, plan))
    assert state.players[0].fuel == plan.fuel
    assert estimate.least <= 50 - state.players[0].money <= estimate.most


def test_the_scarcest_fuel_is_bought_first(users, ann):
    game = game_at(fuel_turn(fuel=SCARCE), users)
    page = visit(ann, game).price(coal=2, oil=3)
    assert "Rivals may take the last coal" not in page.text("#dock")
    assert "Rivals may take the last coal" in page.price(coal=3).text("#dock")
    page.press("#play")
    assert held(game) == Fuel(coal=1)


def test_a_passed_limit_wakes_its_owner_who_goes_on_from_there(users, ann):
    game = game_at(fuel_turn(), users)
    visit(ann, game).play(coal=3, oil=0, fuel_cap=3)
    leave_list(game, 2, coal=2)
    leave_list(game, 1, coal=3)
    page = visit(ann, game)
    assert awaited(game) == [0]
    assert "It now costs 4, and your limit was 3" in page.text("#plan-problem")
    assert page.text("#how-bought") == "You have bought 1 coal for 1 so far."
    page.press("#play")
    assert (held(game), fresh(game).phase) == (Fuel(coal=3), "building")


@pytest.mark.parametrize(("asks", "phase"), [("if_unmet", "fuel"), ("never", "building")])
def test_a_list_that_cannot_be_met_wakes_its_owner_unless_they_said_not_to(users, ann, asks, phase):
    game = game_at(fuel_turn(fuel=SCARCE), users)
    visit(ann, game).play(coal=3, oil=1, asks=asks)
    submit(game, Buy(1, Fuel(coal=1)), Buy(2, Fuel(coal=1)))
    assert ("not that much coal for sale: 1 left" in visit(ann, game).text()) == (asks == "if_unmet")
    if asks == "never":
        assert held(game) == Fuel(2, 1)
    assert fresh(game).phase == phase


def test_a_player_may_ask_to_come_back_once_the_list_is_bought(users, ann):
    game = game_at(fuel_turn(waiting=[0]), users)
    page = visit(ann, game).play(coal=1, oil=0, asks="when_bought")
    assert (awaited(game), page.text("#plan-problem"), page.text("#planned")) == ([0], "", "")
    page.press("#play")
    assert (held(game), fresh(game).phase) == (Fuel(2, 3), "building")


@pytest.mark.parametrize(
    ("entered", "reason"),
    [
        ({"fuel_cap": 2}, "It now costs 8, and your limit was 2"),
        ({"fuel_cap": 0, "asks": "never"}, "within your limit"),
        ({"fuel_cap": "x"}, "whole number"),
        ({"asks": "sometimes"}, "when you want to be asked"),
        ({"coal": 5}, "cannot store"),
        ({"oil": 7}, "not that much oil for sale: 6 left"),
    ],
)
def test_a_list_that_cannot_start_is_refused(users, ann, entered, reason):
    game = game_at(fuel_turn(), users)
    assert reason in visit(ann, game).press("#play", **entered).text("#dock .error")
    assert fresh(game).move_count == game.move_count


def test_a_changed_list_is_priced_again_though_its_first_token_is_the_same(users, ann):
    game = game_at(fuel_turn(), users)
    assert "Nothing is played yet" in visit(ann, game).press("#play", oil=4).text("#dock")


def test_a_draft_and_a_list_that_is_taken_back_keep_all_their_tokens_and_terms(users, ann):
    game = game_at(fuel_turn(), users)
    visit(ann, game).price(coal=4, oil=1, fuel_cap=20, asks="never")
    page = visit(ann, game).press("#play").press("#take-back")
    assert page.values(".turn [type=number]") == ["4", "1", "20"]
    assert page.values("[name=asks] [selected]") == ["never"]
    assert (held(game), awaited(game)) == (NO_FUEL, [0])


def test_the_planner_leaves_a_list_and_shows_what_remains_of_it(users, ann):
    game = game_at(fuel_turn(waiting=[1, 0, 2]), users)
    page = visit(ann, game).press("#save-plan", on="fuel")
    assert "Rivals buy in between" in page.text("#line-fuel")
    submit(game, Buy(1, Fuel(coal=1)))
    page = visit(ann, game).press("#save-plan", cities=[])  # an edit while the list runs
    assert "1 coal and 3 oil" in page.text("#line-fuel")
    submit(game, Buy(2, NO_FUEL), Buy(1, NO_FUEL))
    assert (held(game), fresh(game).phase) == (Fuel(2, 3), "building")


def test_a_timeout_costs_one_strike_and_buys_what_pays(users, passes):
    game = game_at(fuel_turn(), users, turn_time=timedelta(minutes=10))
    leave_list(game, 1, coal=3)
    leave_list(game, 2, coal=2)
    passes(minutes=11)
    assert (held(game), fresh(game).phase, seat(game, 0).strikes) == (Fuel(2, 3), "building", 1)


def test_the_log_and_the_news_have_one_line_for_each_buyer(users, ann):
    game = game_at(fuel_turn(), users)
    visit(ann, game).press("#play")
    leave_list(game, 1, coal=3)
    log = game.get_absolute_url() + "log/"
    assert "bob has bought 1 coal for 1 so far" in visit(ann, log).text(".log")
    leave_list(game, 2, coal=2)
    game = fresh(game)
    news = [str(line.sentence) for line in Reader(game, seat(game, 0)).news]
    assert sorted(line.split(" for ")[0] for line in news) == [
        "ann bought 2 coal and 3 oil",
        "bob bought 3 coal",
        "cem bought 2 coal",
    ]
    assert len(visit(ann, log).html.select(".log li")) == 3
    assert visit(users[1], game).text("#fuels .coal .is-new") == "\N{MINUS SIGN}7"


def test_against_bots_the_log_leads_back_to_before_a_list(users, ann):
    game = game_at(fuel_turn(), users, bots=["normal", "normal"])
    visit(ann, game).press("#play")
    while fresh(game).phase == "fuel":
        bot_turns.move_bot(game.pk)
    page = visit(ann, game.get_absolute_url() + "log/")
    assert "ann bought 2 coal and 3 oil" in page.text("#way-back")
    assert page.press("#go-back button").values(".turn .stepper input") == ["2", "3"]


def test_a_hint_is_one_token_after_which_the_turn_comes_back(users, ann):
    game = game_at(fuel_turn(waiting=[0]), users, bots=["normal", "normal"])
    visit(ann, game).press("#ask-hint").press("#play")
    assert (held(game).total, fresh(game).phase, awaited(game)) == (1, "fuel", [0])


def test_nobody_is_woken_when_nothing_is_left_that_they_could_buy(users, ann):
    game = game_at(fuel_turn(player(4, cities=CITIES[:3]), fuel=SCARCE - Fuel(coal=1)), users)
    visit(ann, game).press("#play")
    submit(game, Buy(1, Fuel(coal=1)), Buy(2, Fuel(coal=1)))
    assert (held(game), fresh(game).phase, seat(game, 0).problem) == (Fuel(coal=1), "building", None)
