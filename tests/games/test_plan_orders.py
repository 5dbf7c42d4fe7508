"""The lines of a round with their switches on: what they play, and when they ask instead."""

import pytest
from msgspec.structs import replace

from games.engines.power_grid import Bid, Build, Buy, Fuel, Offer, Pass
from tests.engines.positions import player, position, some_cities
from tests.games.test_planner import BUSY, MARKET, ME, save, waiting
from tests.pages import visit
from tests.tables import awaited, fresh, game_at, put, seat, submit

ALL = ["plant", "fuel", "build", "power"]


def played(game):
    return [move.data["type"] for move in game.moves.filter(player__seat=0, by="order")]


def reason(user, game):
    assert awaited(game) == [0]
    return visit(user, game).text("#plan-problem").removeprefix("Your plan was not played. ")


def test_a_whole_round_plays_itself(users, ann):
    game = waiting(users, waiting=[1, 0])
    page = save(visit(ann, game), wanted="16", limit_16="25", scrap="4", cities=["jacksonville", "tampa"])
    save(page, on=ALL)
    submit(game, Offer(1, 16, 16), Bid(1, 20), Pass(1), Pass(1), Buy(2, Fuel()), Buy(1, Fuel()))
    submit(game, Build(2, ()), Build(1, ()))
    assert played(game) == ["bid", "bid", "scrap", "buy", "build", "power"]
    me = fresh(game).view(0).me
    assert (me.plants, len(me.cities), me.money) == ((10, 13, 16), 3, 80 - 21 - 2 - 24 + 44)
    assert seat(game, 0).orders == {}


def test_ordering_cities_orders_the_power_too_unless_it_is_switched_off(users, ann):
    page = save(visit(ann, waiting(users, "building")), on="build")
    assert page.values("[name=on][checked]") == ["build", "power"]
    assert save(page, on="build").values("[name=on][checked]") == ["build"]


def test_planning_the_next_round_keeps_this_rounds_power(users, ann):
    game = waiting(users, "building", me=player(10, coal=2, cities=["savannah"]))
    save(visit(ann, game), on="build", cities="tampa")
    submit(game, Build(1, ()))
    save(visit(ann, game, plan="waiting"), on="power")
    submit(game, Build(2, ()))
    assert (played(game), seat(game, 0).orders["best_run_in"]) == (["build", "power"], [2, 3])


@pytest.mark.parametrize(("offers", "moves"), [("on", ["offer"]), ("", [])])
def test_offering_is_a_further_choice(users, ann, offers, moves):
    game = waiting(users)
    page = save(visit(ann, game), wanted=["20"])
    save(page, wanted=["20", "17"], on="plant", offers=offers)
    submit(game, Pass(1))
    assert played(game) == moves
    assert fresh(game).view(0).auction.plant == 17 if offers else reason(ann, game) == ""


def test_it_passes_on_a_plant_that_is_not_listed_and_asks_when_a_new_one_is_for_sale(users, ann):
    game = waiting(users)
    save(visit(ann, game), wanted="17", on="plant", offers="on")
    submit(game, Offer(1, 15, 15), Pass(2))
    assert (played(game), reason(ann, game)) == (["pass"], "Plant 19 has come up for sale.")
    assert visit(ann, game).text("#play") == "Offer plant 17 at 17"


def test_an_order_goes_by_the_page_on_which_it_was_given(users, ann):
    game = waiting(users, order=[1, 2, 0])
    old_page = visit(ann, game)
    submit(game, Offer(1, 15, 15), Pass(2), Pass(0))
    page = save(old_page, on="plant")
    assert "Plant 19 has come up for sale. As it stands, you will be asked." in page.text("#line-plant")
    assert not page.press("#renew-plant").html.select("#line-plant .warning")
    submit(game, Pass(2))
    assert played(game) == ["pass"]


def test_a_quick_auction_takes_the_list_or_asks_with_the_reason(users, ann):
    state = position("auction", ME, BUSY, player(5), player(6), seats=4, order=[1, 2, 3, 0], market=MARKET)
    game = game_at(state, users, quick_auctions=True)
    save(visit(ann, game), wanted="17", on="plant")
    visit(users[1], game).play(plant="15")
    assert awaited(game) == [2, 3]
    for user in users[2:4]:
        visit(user, game).press("#pass")
    visit(users[2], game).play(plant="16")
    assert "Plant 19 has come up" in visit(ann, game).text("#plan-problem")
    for user in (ann, users[3]):
        visit(user, game).press("#pass")
    assert (fresh(game).view(0).players[2].plants, seat(game, 0).problem) == ((5, 16), None)


def test_fuel_and_cities_ask_when_the_auction_went_otherwise(users, ann):
    game = waiting(users, waiting=[1, 0])
    save(save(visit(ann, game), wanted="16", cities="tampa"), on=ALL)
    submit(game, Offer(1, 16, 30), Pass(0), Buy(2, Fuel()))
    assert reason(ann, game) == "Your plants are not the ones that you planned with."


@pytest.mark.parametrize(("bought", "moves"), [(2, ["buy"]), (12, [])])
def test_fuel_is_bought_up_to_its_price(users, ann, bought, moves):
    game = waiting(users, "fuel", rival=player(20, 31, money=90))
    save(visit(ann, game), running=["4", "10"], on="fuel")
    submit(game, Buy(1, Fuel(coal=bought)))
    assert played(game) == moves
    assert moves or reason(ann, game) == "It now costs 21, and your limit was 8."


def test_a_limit_does_not_rise_by_itself_under_an_order(users, ann):
    game = waiting(users, "fuel", order=[0, 2, 1], rival=player(20, 31, money=90))
    save(visit(ann, game), running=["4", "10"], on="fuel")
    submit(game, Buy(1, Fuel(coal=12)))
    page = save(visit(ann, game), on=["fuel", "power"])
    assert "your limit was 8" in page.text("#line-fuel")
    assert page.press("#renew-fuel").html.select_one("#fuel-cap")["placeholder"] == "26"


@pytest.mark.parametrize(
    ("entered", "built"),
    [({"build_cap": "40"}, 3), ({"build_cap": "24"}, 1), ({"build_cap": "40", "if_taken": "ask"}, 1)],
)
def test_the_next_cheapest_stands_in_for_a_city_that_is_taken(users, ann, entered, built):
    game = waiting(users, "building")
    save(visit(ann, game), cities=["jacksonville", "tampa"], on="build", **entered)
    submit(game, Build(1, ("tampa",)))
    assert len(fresh(game).view(0).me.cities) == built
    assert built == 3 or reason(ann, game)


def test_where_a_network_starts_is_never_left_to_the_site(users, ann):
    game = waiting(users, "building", me=player(4))
    save(visit(ann, game), cities="tampa", on="build", build_cap="50")
    submit(game, Build(1, ("tampa",)))
    assert "Tampa" in reason(ann, game)


@pytest.mark.parametrize(
    ("held", "change", "why"),
    [
        (3, {"step_3_due": True}, "Step 3 has come."),
        (12, {}, "The end of the game has come near."),
        (16, {}, "This has become the last round."),
    ],
)
def test_a_new_step_or_the_end_brings_the_turn_back(users, ann, held, change, why):
    game = waiting(users, "building", rival=player(50, cities=some_cities(held), money=200), step=2)
    save(visit(ann, game), cities="tampa", on="build")
    put(game, replace(game.load_state(), **change))
    submit(game, Build(1, ("seattle",)))
    assert reason(ann, game) == why


def test_a_plan_that_needs_a_step_that_has_not_begun_is_not_played(users, ann):
    game = waiting(users, "building", rival=player(3, cities=some_cities(5)))
    page = save(save(visit(ann, game), step="2"), cities=some_cities(1), on="build")
    assert "you will be asked" in page.text("#line-build .warning")
    submit(game, Build(1, ()))
    assert reason(ann, game) == "You planned for Step 2, which has not begun."


def test_an_order_given_since_a_move_that_is_taken_back_stays_as_a_sketch(users, ann):
    game = game_at(position("auction", ME, market=MARKET), users)
    visit(ann, game).play(plant="15")
    save(visit(ann, game, plan="waiting"), wanted="15", limit_15="30", on="plant", offers="on")
    visit(ann, game).press("#take-back")
    line = seat(game, 0).orders["plant"]
    assert (awaited(game), line["on"], line["maxima"]) == ([0], False, [[15, 30]])


def test_the_next_rounds_orders_outlast_taking_back_a_build(users, ann):
    game = waiting(users, "building", order=[2, 1, 0])
    visit(ann, game).play(cities="tampa")
    save(visit(ann, game, plan="waiting"), cities="miami", on=["fuel", "build"])
    planned = seat(game, 0).orders
    assert (planned["build"]["round"], planned["best_run_in"][-1]) == (3, 3)
    page = visit(ann, game).press("#take-back")
    assert "Miami" in page.text("#planned")
    page.play(cities="jacksonville")
    assert seat(game, 0).orders == planned
    visit(ann, game).client.post(f"{game.get_absolute_url()}orders/", {"withdraw": "build"})
    visit(ann, game).press("#take-back").play(cities="tampa")
    assert "build" not in seat(game, 0).orders


def test_whoever_bids_past_their_list_in_person_is_asked_again(users, ann):
    game = waiting(users)
    save(visit(ann, game), wanted="17", on="plant")
    submit(game, Pass(1), Offer(0, 15, 15), Bid(2, 16))
    assert (awaited(game), played(game)) == ([0], [])


def test_an_order_that_failed_under_the_first_release_is_not_listed_as_planned(users, ann):
    game = waiting(users, "building", order=[2, 1, 0])
    game.players.filter(seat=0).update(
        orders={"build": {"round": 2, "cities": ["tampa"], "cap": 9, "jump": None}},
        problem={"code": "over_cap", "values": {"price": 14, "cap": 9}},
    )
    assert (reason(ann, game), visit(ann, game).text("#planned")) == (
        "It now costs 14, and your limit was 9.",
        "",
    )


def test_looking_at_the_next_steps_prices_does_not_stop_cities_that_are_open_now(users, ann):
    game = waiting(users, "building", rival=player(3, cities=["boston", "new-york", "buffalo", "pittsburgh"]))
    save(visit(ann, game), step="2", cities="tampa", on="build")
    submit(game, Build(1, ()))
    assert "build" in played(game)


def test_a_page_left_open_does_not_bring_back_a_withdrawn_order(users, ann):
    game = waiting(users)
    left_open = save(visit(ann, game), wanted="16", limit_16="25", on="plant")
    save(visit(ann, game), on=[])
    assert save(left_open, on=["plant", "power"]).values("[name=on][checked]") == ["power"]


def test_a_list_that_has_run_out_does_not_become_an_order_to_buy_no_plant(users, ann):
    page = save(visit(ann, game := waiting(users)), wanted="16", limit_16="25", on="plant")
    assert not save(page, wanted=[]).values("[name=on][checked]")
    submit(game, Pass(1))
    assert awaited(game) == [0]


def test_the_scrap_for_a_second_choice_asks_before_it_loses_fuel(users, ann):
    game = waiting(users, me=player(4, 13, 14, coal=4, money=80), waiting=[1, 0])
    page = save(save(visit(ann, game), wanted="15"), wanted=["15", "18"])
    save(page, limit_15="20", limit_18="25", scrap="4", on="plant")
    submit(game, Offer(1, 18, 18), Pass(1))
    assert reason(ann, game) == "Scrapping plant 4 would lose you fuel."


def test_cities_ordered_before_a_plant_was_won_by_hand_hold_once_its_fuel_is_bought(users, ann):
    game = waiting(users, me=player(13, cities=["savannah"], money=80), waiting=[1, 0])
    save(visit(ann, game), cities="tampa", on="build")
    submit(game, Pass(1), Offer(0, 15, 15))
    while awaited(game) != [0]:
        submit(game, Buy(awaited(game)[0], Fuel()))
    page = visit(ann, game)
    assert "you will be asked" in page.text("#planned")
    assert "you will be asked" not in page.press("#play").text()
    while "build" not in played(game):
        (rival,), phase = awaited(game), fresh(game).phase
        assert rival != 0
        submit(game, Buy(rival, Fuel()) if phase == "fuel" else Build(rival, ()))


def test_the_bid_and_the_planner_give_one_limit_with_the_fuel_ordered_or_not(users, ann):
    game = waiting(users, me=player(13, cities=["savannah"], money=60), waiting=[1, 0])
    save(visit(ann, game), cities="tampa", on="fuel")
    submit(game, Offer(1, 15, 15))
    in_planner = visit(ann, game, plan=f"turn-{seat(game, 0).decision}")
    for said in (visit(ann, game).text("#round-sum"), in_planner.text(".verdict")):
        assert "You can bid up to 44 " in said  # 14 for Tampa, and 2 for coal
