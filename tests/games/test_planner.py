"""Your round: the sum, and how it becomes a draft."""

import pytest

from games.engines.power_grid import Build, Buy, Fuel, Offer, Pass, power_grid
from games.engines.power_grid.foresight import next_round
from games.engines.power_grid.orders import PowerGridOrders
from tests.engines.positions import play, player, position, some_cities, turn
from tests.pages import visit
from tests.tables import awaited, fresh, game_at, seat, submit

ME = player(4, 10, 13, cities=["savannah"], money=80)
BUSY = player(3, cities=["miami"], oil=2)  # a rival whose turns do not play themselves
MARKET = [15, 16, 17, 18, 19, 20, 21, 22]


def waiting(users, phase="auction", me=ME, rival=BUSY, **fields):
    """Ann, in seat 0, waits for Bob."""
    order = [1, 0, 2] if phase == "auction" else [2, 0, 1]
    return game_at(
        position(phase, me, rival, player(5), **{"order": order, "market": MARKET} | fields), users
    )


def save(page, **entered):
    return page.press("#save-plan", **entered)


def test_the_round_is_one_sum_that_is_stored_and_plays_nothing(users, ann):
    game = waiting(users)
    save(save(visit(ann, game), wanted="15"), limit_15="20", cities=["jacksonville", "tampa"])
    elsewhere = visit(ann, game)
    assert elsewhere.text("#planner .cash").replace("Cash left", "").split() == [
        "80",
        "60",  # the plant
        "58",  # 2 coal
        "34",  # 10 and 14 for the cities
        "78",
    ]
    assert "You can bid up to 54 and still do all this" in elsewhere.text(".verdict")
    assert elsewhere.text("#plan-foot dd") == "22 becomes 44 78 2nd becomes 1st"
    assert elsewhere.text(".capsule.chosen .sum").split() == ["10", "14"]
    assert elsewhere.text("#plants .card-tag") == "up to 20"
    assert (fresh(game).state, fresh(game).version) == (game.state, game.version)
    submit(game, Pass(1))
    assert awaited(game) == [0]


def test_the_sum_names_the_first_thing_that_the_money_does_not_reach(users, ann):
    page = save(visit(ann, waiting(users)), wanted="15", limit_15="55", cities=["jacksonville", "tampa"])
    assert page.text(".verdict") == "You are 1 short of building in Tampa."
    assert save(page, limit_15="79").text(".verdict") == "You are 1 short of the fuel."
    assert save(page, limit_15="90").text(".verdict") == "That is 10 more than you have."


def test_plants_keep_their_order_of_preference(users, ann):
    page = save(save(visit(ann, waiting(users)), wanted="17"), wanted=["15", "17"])
    assert page.values("[name=wanted][checked]") == ["17", "15"]
    assert page.press("#prefer-15").values("[name=wanted][checked]") == ["15", "17"]


def test_the_plants_to_run_follow_the_cities_until_they_are_chosen(users, ann):
    page = save(visit(ann, waiting(users, "fuel")))
    assert page.values("[name=running][checked]") == ["13"]
    page = save(page, cities=["jacksonville", "tampa"])
    assert page.values("[name=running][checked]") == ["10", "13"]
    page = save(save(page, running=["4"]), cities=["jacksonville"])
    assert page.values("[name=running][checked]") == ["4"]


@pytest.mark.parametrize(
    ("entered", "reason"),
    [
        ({"fuel_cap": "x"}, "whole number"),
        ({"limit_15": "-1"}, "whole number"),
        ({"cities": "atlantis"}, "no such city"),
        ({"wanted": "99"}, "no such plant"),
        ({"round": "7"}, "had moved on"),
    ],
)
def test_what_cannot_be_read_is_named_and_the_plan_stays(users, ann, entered, reason):
    page = save(visit(ann, game := waiting(users)), cities="tampa")
    stored = seat(game, 0).orders
    assert reason in save(page, **entered).text(".note.error")
    assert seat(game, 0).orders == stored


def test_the_plan_is_the_draft_of_each_turn(users, ann):
    game = waiting(users, waiting=[1, 0])
    save(visit(ann, game), wanted="16", limit_16="25", scrap="10", cities=["jacksonville", "tampa"])
    submit(game, Offer(1, 16, 16))
    page = visit(ann, game)
    assert (page.text("#play"), page.values("[name=scrap][checked]")) == ("Bid 17, up to 25", ["10"])
    assert "You can bid up to" in page.text("#round-sum")
    assert page.price(bid="60").text("#play") == "Bid 60"
    assert "short of building in Tampa" in page.price(bid="60").text("#dock .warning")
    page.press("#play")
    submit(game, Pass(1), Pass(1), Buy(2, Fuel()))
    assert fresh(game).view(0).me.plants == (4, 13, 16)
    assert visit(ann, game).press("#play").html.select(".is-brief #planner")  # it leads on to the cities
    submit(game, Buy(1, Fuel()), Build(2, ()))
    assert visit(ann, game).text("#play") == "Build 2 for 24, then power 3"


@pytest.mark.parametrize(
    ("phase", "entered", "button"),
    [
        ("fuel", {"coal": "5"}, "Buy 5 fuel for 7"),
        ("building", {"cities": "tampa"}, "Build 1 for 14, then power 1"),
    ],
)
def test_a_draft_of_fuel_or_cities_survives_a_reload(users, ann, phase, entered, button):
    game = game_at(turn(phase, ME), users)
    visit(ann, game).price(**entered)
    assert (visit(ann, game).text("#play"), fresh(game).move_count) == (button, game.move_count)


@pytest.mark.parametrize(
    ("state", "quick"),
    [
        (position("auction", ME, market=MARKET), False),
        (play(position("auction", ME, market=MARKET, order=[2, 0, 1]), Offer(2, 15, 15)), False),
        (play(position("auction", ME, market=MARKET, order=[2, 0, 1]), Offer(2, 15, 15)), True),
        (turn("fuel", ME), False),
        (turn("building", ME), False),
        (position("power", player(10, coal=2, cities=["boston"]), BUSY), False),
    ],
    ids=["offer", "bid", "quick bid", "buy", "build", "power"],
)
def test_planning_on_ones_own_turn_never_plays_it(users, ann, state, quick):
    game = game_at(state, users, quick_auctions=quick)
    page = visit(ann, game, plan=f"turn-{seat(game, 0).decision}")
    wanted = page.values("[name=wanted]")[:1]
    page = save(page, on=["plant", "fuel", "build", "power"], wanted=wanted, offers="on", cities="tampa")
    assert page.values("#planner [name=cities][checked]") == ["tampa"]
    assert (fresh(game).move_count, 0 in awaited(game)) == (game.move_count, True)


def test_a_turn_that_comes_closes_the_planner(users, ann):
    submit(game := waiting(users), Pass(1))
    assert visit(ann, game, plan="waiting").html.select("form.turn")


def test_one_button_builds_and_orders_the_best_run(users, ann):
    game = game_at(turn("building", player(10, 13, coal=2, cities=["savannah"]), BUSY, seats=2), users)
    page = visit(ann, game).price(cities=["jacksonville", "tampa"])
    assert "50 − 24 + 44 = 70 Elektro next round" in page.text("#then")
    page = page.press("#play")
    assert "Done for round 2" in page.text("h1")
    assert "Will power 3 cities with 10 and 13" in page.text(".coming")
    assert page.text(".total") == "Elektro for round 3 70"
    assert submit(game, Build(1, ())).view(0).money == 70


def test_the_run_can_be_left_for_later_and_goes_back_with_the_build(users, ann):
    game = game_at(turn("building", player(10, 13, coal=2, cities=["savannah"]), BUSY, seats=2), users)
    page = visit(ann, game).play(cities="tampa").press("#take-back")
    assert "run" not in seat(game, 0).orders
    assert page.price(run="ask").text("#play") == "Build 1 city for 14"
    page.play(run="ask")
    submit(game, Build(1, ()))
    assert 0 in awaited(game)


def test_once_the_round_is_done_it_plans_the_next_under_its_rules(users, ann):
    rival = player(20, coal=3, cities=some_cities(7))
    game = game_at(turn("building", player(10, coal=2, cities=["seattle"]), rival), users)
    visit(ann, game).play(cities="portland")
    page = visit(ann, game, plan="waiting")
    assert page.text(".plan-cash").endswith("Round 3 70")
    assert some_cities(1)[0] in page.values("[name=cities]")  # Step 2 will have opened it


def test_the_forecast_is_what_the_rules_then_do():
    me, rival = player(10, coal=2, cities=["savannah"]), player(20, coal=3, cities=some_cities(7))
    state = position("building", me, rival, seats=2, waiting=[1], fuel=Fuel(coal=19, oil=4))
    forecast = next_round(power_grid.view(state, 0))
    state = play(state, Build(1, ()))
    for number in (0, 1):
        view = power_grid.view(state, number)
        state = play(state, PowerGridOrders().answer(view, {"best_run": True}))
    real = power_grid.view(state, 0)
    for field in ("round", "step", "order", "money", "fuel_prices", "me"):
        assert getattr(forecast, field) == getattr(real, field), field
    known = set(position("building", me, rival, seats=2).market)
    assert {*forecast.for_sale, *forecast.future} <= known & {*real.for_sale, *real.future}


def test_in_japans_first_round_the_next_is_priced_with_routes(users, ann):
    game = game_at(turn("building", player(4), board="japan", round=1), users)
    visit(ann, game).play(cities="tokyo")
    page = save(visit(ann, game, plan="waiting"), cities="osaka", on="build")
    price = int(page.text("#line-build .city-row .price"))
    assert price > 10
    assert save(page, special="osaka").text("#line-build .city-row .price") == "10"
    save(page)
    submit(game, Build(1, ()), Build(2, ()))
    assert seat(game, 0).orders["build"]["cap"] >= price


def test_prices_under_a_step_that_is_near(users, ann):
    far, near = (waiting(users, "fuel", rival=player(3, cities=some_cities(count))) for count in (3, 4))
    assert not visit(ann, far).html.select("#next-step")
    page = visit(ann, near)
    assert some_cities(1)[0] not in page.values("[name=cities]")
    assert some_cities(1)[0] in save(page, step="2").values("[name=cities]")


def test_after_the_last_build_there_is_nothing_to_plan(users, ann):
    game = game_at(turn("building", player(50, cities=some_cities(16), money=200), step=2), users)
    page = visit(ann, game).play(cities="seattle")
    assert not page.html.select("#open-plan") and not visit(ann, game, plan="waiting").html.select("#planner")


@pytest.mark.parametrize(("money", "coal"), [(27, 2), (26, 2), (25, 0)])
def test_the_suggested_fuel_leaves_money_for_its_cities(users, ann, money, coal):
    """Jacksonville and Tampa cost 24. The third city needs a second plant, whose coal costs 2."""
    game = game_at(turn("fuel", player(4, 18, cities=["savannah"], money=money)), users)
    assert visit(ann, game).values("[name=coal]") == [str(coal)]


@pytest.mark.parametrize(("waiting", "most"), [([0, 1], "could reach 6"), ([0], "can power 3.")])
def test_the_warning_of_the_end_counts_a_rival_who_has_yet_to_build(users, ann, waiting, most):
    me, rival = player(44, cities=some_cities(16), money=200), player(50, cities=some_cities(3))
    game = game_at(position("building", me, rival, step=2, waiting=waiting), users)
    assert most in visit(ann, game).price(cities="seattle").text("#dock .warning")
