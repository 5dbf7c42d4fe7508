"""The boards' own rules of building and powering, at the table."""

from datetime import timedelta
from itertools import combinations

import pytest

from games.engines.power_grid import Build, power_grid
from games.engines.power_grid.boards import latest_rules
from games.engines.power_grid.boards.australia import AustraliaFacts
from games.engines.power_grid.boards.india import IndiaFacts
from games.engines.power_grid.prices import cheapest_order, next_houses, price_houses
from games.ui.power_grid.way_to_end import cheapest_way, price_of
from tests.engines.positions import player, position, some_cities, turn
from tests.pages import visit
from tests.tables import awaited, fresh, game_at, seat, submit

INDIAN = some_cities(12, "india")
AUSTRALIAN = some_cities(3, "australia")
MINER = player(13, 23, cities=AUSTRALIAN[:1])
PAYS_5 = AustraliaFacts(uranium=4)


def save(page, **entered):
    return page.press("#save-plan", **entered)


def log(user, game):
    return visit(user, game.get_absolute_url() + "log/").text()


@pytest.mark.parametrize(
    ("board", "held", "city", "said"),
    [
        ("bremen", "seehausen", "groepelingen", "9 + 8 toll from Seehausen + 8 house"),
        ("manhattan", "space-1", "space-2", "Next to Space 1: nothing to cross"),
        ("manhattan", "space-1", "space-10", "1 × 5 to cross from Space 1 + 35 house"),
        ("uk-ireland", "dublin", "leeds", "20 to start on this island + 10 house"),
        ("australia", "darwin", "hobart", "20, the most that a route costs, + 10 house"),
        ("south-africa", "durban-north", "namibia", "93 from Durban North + 0 house"),
        ("spain-portugal", "porto", "lisboa", "Nuclear-free"),
    ],
)
def test_the_list_says_how_a_price_is_made_up(users, ann, board, held, city, said):
    state = turn("building", player(13, cities=[held]), board=board, edition="recharged")
    assert said in visit(ann, game_at(state, users)).text(f"[id^=row-{city}-]")


def test_a_nuclear_free_city_is_nothing_to_a_player_who_may_bid_already(users, ann):
    state = turn("building", player(13, cities=["madrid"]), board="spain-portugal")
    assert "Nuclear-free" not in visit(ann, game_at(state, users)).text(".turn")


def test_the_way_to_the_end_counts_the_toll_of_each_last_district():
    state = turn("building", player(13, cities=["seehausen"]), board="bremen")
    view = power_grid.view(state, 0)
    rules, network = view.rules, view.network
    cities = [house.city for house in next_houses(rules, network, network.grid.neighbours)]
    orders = (cheapest_order(rules, network, three) for three in combinations(cities, 3))
    best = min(price_of(price_houses(rules, network, order)) for order in orders)
    assert price_of(cheapest_way(rules, network, 4)) == best


def test_the_way_to_the_end_goes_on_to_built_cities_of_the_other_island():
    rules = latest_rules("uk-ireland", "classic")
    home = [city for city, island in rules.island_of.items() if island == rules.island_of["dublin"]]
    abroad = [city for city in rules.island_of if city not in home]
    state = turn(
        "building", player(13, cities=home), player(4, cities=abroad[1:]), board="uk-ireland", step=2
    )
    way = cheapest_way(rules, power_grid.view(state, 0).network, len(home) + 3)
    assert (len(way), way[0].city) == (3, abroad[0])


def test_filling_the_last_empty_city_is_said_to_start_step_2(users, ann):
    rules = latest_rules("uk-ireland", "classic")
    region = next(each for each in rules.map.regions if any(city.id == "dublin" for city in each.cities))
    last, mine, *others = [city.id for city in region.cities]
    rivals = player(4, cities=others[:3]), player(5, cities=others[3:])
    state = turn("building", player(13, cities=[mine]), *rivals, board="uk-ireland", regions=[region.id])
    assert "starts Step 2" in visit(ann, game_at(state, users)).price(cities=last).text("#dock")


def in_india(phase, built, **fields):
    me = player(13, 18, 10, coal=2, cities=INDIAN[:2], money=99)
    return turn(phase, me, board="india", facts=IndiaFacts(6, built), **fields)


def test_a_build_that_brings_an_outage_is_priced_with_it(users, ann):
    page = visit(ann, game := game_at(in_india("building", 6), users))
    assert "6 of 6" in page.text("#gauge")
    assert "would cost you 6" in page.text("#board-note")
    page = page.price(cities=INDIAN[2])
    assert "This build brings an outage" in page.text("#dock .warning")
    assert "for 35" in page.text("#then summary")
    assert "Run no plant" not in page.text("#then select")
    promised = int(page.text("#then summary b").split()[0])
    assert "Outage: 7 built" in page.press("#play").text("#gauge")
    assert submit(game, Build(1, ()), Build(2, ())).view(0).money == promised
    assert "Outage: 7 houses were built" in log(ann, game)


@pytest.mark.parametrize(("built", "is_asked"), [(5, True), (6, False)])
def test_an_order_brings_an_outage_only_if_its_plan_showed_one(users, ann, built, is_asked):
    game = game_at(in_india("building", built, order=[2, 0, 1]), users)
    page = save(visit(ann, game), cities=INDIAN[2], on="build")
    assert ("This build brings an outage" in page.text("#line-build")) != is_asked
    submit(game, Build(1, (INDIAN[11],) if is_asked else ()))
    assert awaited(game) == [0 if is_asked else 2]
    assert ("lower everyone’s income" in visit(ann, game).text()) == is_asked


def test_powering_too_few_is_refused_before_it_is_confirmed(users, ann):
    page = visit(ann, game_at(in_india("power", 7), users))
    assert page.text("#play") == "Power 2 cities, earn 27"
    assert "as many cities as you can: 2" in page.price(plants="13").text("#dock .error")


@pytest.mark.parametrize(("entered", "income"), [({}, 37), ({"hold_back": "on"}, 22)])
def test_the_power_turn_sells_or_holds_back(users, ann, entered, income):
    game = game_at(position("power", MINER, board="australia", facts=PAYS_5), users)
    page = visit(ann, game).price(**entered)
    assert "pays 5" in page.text("#gauge")
    assert page.values(".turn [name=plants]") == ["13"]
    assert page.text("#play") == f"Power 1 city, earn {income}"
    page.press("#play")
    assert fresh(game).view(0).money == 50 + income
    assert ("held back their uranium" if entered else "sold uranium for 15") in log(ann, game)


def test_a_sale_is_priced_after_those_who_sell_first(users, ann):
    state = position("power", MINER, player(11, 28), board="australia", facts=PAYS_5)
    assert "brings 12, or up to 15" in visit(ann, game_at(state, users)).text(".hold-back")


@pytest.mark.parametrize(("entered", "money"), [({}, 87), ({"hold_back": "on"}, 72)])
def test_build_then_power_orders_the_sale_too(users, ann, entered, money):
    game = game_at(turn("building", MINER, board="australia", facts=PAYS_5), users)
    page = visit(ann, game).price(**entered)
    assert page.text("#then summary b") == f"{money} Elektro"
    assert str(money) in page.press("#play").text("#last-move .total")
    assert submit(game, Build(1, ()), Build(2, ())).view(0).money == money
    assert "hold_back_in" not in seat(game, 0).orders


def test_the_plan_holds_back_for_its_round(users, ann):
    game = game_at(turn("building", MINER, board="australia", facts=PAYS_5, order=[2, 0, 1]), users)
    page = visit(ann, game)
    assert page.text("#line-power .cash").split()[-1] == "87"
    page = save(page, on="build", hold_back="on")
    assert page.text("#line-power .cash").split()[-1] == "72"
    assert submit(game, Build(1, ()), Build(2, ())).view(0).money == 72


def test_a_timeout_sells_nothing_that_was_held_back(users, ann, passes):
    state = turn("building", MINER, board="australia", waiting=[0], facts=PAYS_5)
    game = game_at(state, users, turn_time=timedelta(minutes=10))
    visit(ann, game).play(run="ask", hold_back="on")
    passes(minutes=11)
    assert "ann held back their uranium" in log(ann, game)
