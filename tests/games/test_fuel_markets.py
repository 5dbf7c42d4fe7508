"""Fuel on the boards that bend it: drawn, priced and explained."""

import pytest

from games.engines.power_grid import Buy, Fuel, power_grid
from games.engines.power_grid.boards import BOARDS
from games.engines.power_grid.boards.korea import KoreaFacts
from games.engines.power_grid.boards.middle_east import MiddleEastFacts
from games.engines.power_grid.boards.south_africa import SouthAfricaFacts
from games.engines.power_grid.fuel import NO_FUEL
from games.ui.power_grid.cards import running_cost
from games.ui.power_grid.fuel_market import market_rows, short_refill
from tests.engines.positions import finish_phase, new_game, player, position, some_cities, turn
from tests.pages import visit
from tests.tables import game_at, submit

KOREAN = player(8, 11, cities=some_cities(2, "korea"))  # 3 coal, or 1 uranium
RIVAL = player(10, cities=some_cities(3, "korea")[2:])


def korea(**fields):
    """Three coal cost 6 in the South, and 4 in the North."""
    return turn("fuel", KOREAN, RIVAL, RIVAL, board="korea", **fields)


def last_buy(game):
    return next(move.data for move in game.moves.reverse() if move.data["seat"] == 0)


def tables(game):
    return visit(None, game.get_absolute_url() + "aids/tables/")


@pytest.mark.parametrize("board", BOARDS)
def test_every_token_and_space_is_drawn(board):
    view = power_grid.view(new_game(board, BOARDS[board].editions[0]), 0)
    for row in market_rows(view).rows:
        for stock in row.stocks:
            assert sum(level.spaces for level in stock.levels) == len(stock.spaces)
            assert sum(level.tokens for level in stock.levels) == stock.left
            assert (stock.empty + stock.full + stock.barred).count("M") == len(stock.spaces)


def test_both_markets_are_drawn_with_their_own_news(users, ann):
    game = submit(game_at(korea(waiting=[1, 0]), users), Buy(1, Fuel(coal=3), "north"))
    page = visit(ann, game)
    assert page.text("#all-prices .garbage .unseen") == "Garbage (South): 7, 7, 8, 8 Garbage (North): 7, 8"
    assert [len(stock.select(".is-new")) for stock in page.html.select("li.coal .stock")] == [0, 1]
    assert "Uranium (North): not sold here" in page.text("li.uranium")
    assert "Refilled first: North" in tables(game).text()
    assert len(tables(game).html.select(".figures tbody tr")) == 7


def test_each_markets_refill_is_told_apart():
    state = position("power", board="korea", fuel=Fuel(coal=2), facts=KoreaFacts(Fuel(coal=2)))
    state.waiting = (0,)
    _, events = power_grid.apply(
        state, power_grid.load_move({"type": "power", "seat": 0, "plants": [], "fuel": {}})
    )
    coal = market_rows(power_grid.view(finish_phase(state), 0), events).rows[0]
    assert [stock.refilled for stock in coal.stocks] == [stock.left - 2 for stock in coal.stocks]


def test_the_market_that_is_refilled_second_goes_short_first():
    state = position("building", board="korea", fuel=Fuel(2), facts=KoreaFacts(Fuel(2)), supply=Fuel(2))
    assert [short_refill(at, "coal") for at in power_grid.view(state, 0).at_each_market()] == [0, None]


def test_the_turn_buys_at_the_cheaper_market_and_shows_both_prices(users, ann):
    page = visit(ann, game := game_at(korea(), users)).price(coal=3, uranium=0)
    assert page.text(".market-choice label") == "The cheaper North South costs 6 North costs 4"
    assert page.text("#play") == "Buy 3 fuel for 4 (North)"
    assert page.price(uranium=1).text(".market-choice label").endswith("North has too little")
    page.press("#play")
    assert last_buy(game)["market"] == "north"


def test_a_chosen_market_is_kept_and_comes_back_with_a_take_back(users, ann):
    visit(ann, game := game_at(korea(), users)).price(coal=3, uranium=0, market="south")
    page = visit(ann, game).press("#play")
    assert last_buy(game)["market"] == "south"
    assert page.press("#take-back").text("#play") == "Buy 3 fuel for 6 (South)"


@pytest.mark.parametrize(
    ("entered", "reason"),
    [
        ({"market": "west"}, "no such fuel market"),
        ({"market": "north", "uranium": 1}, "not that much uranium"),
        ({"coal": 3, "uranium": 1}, "No one market has all that"),
    ],
)
def test_a_purchase_that_no_market_allows_is_refused(users, ann, entered, reason):
    page = visit(ann, game_at(korea(fuel=Fuel(coal=2, uranium=2)), users))
    assert reason in page.press("#play", **entered).text("#dock .error")


@pytest.mark.parametrize(("chosen", "bought"), [("", "south"), ("north", "north")])
def test_an_order_names_its_market_or_takes_the_cheaper_when_it_is_played(users, ann, chosen, bought):
    game = game_at(korea(waiting=[1, 0, 2]), users)
    page = visit(ann, game).press("#save-plan", on="fuel", running="8", market=chosen, fuel_cap=20)
    assert "South costs 6 North costs 4" in page.text("#line-fuel")
    submit(game, Buy(1, Fuel(coal=4), "north"))
    assert last_buy(game) == {"type": "buy", "seat": 0, "fuel": {"coal": 3}, "market": bought}


def test_a_plants_running_cost_is_that_of_the_cheaper_market():
    view = power_grid.view(korea(), 0)
    assert (running_cost(view, 8), running_cost(view, 11)) == (4, 14)


def test_tokens_over_the_ceiling_are_drawn_but_not_offered(users, ann):
    state = turn("fuel", player(4, 7), board="india", fuel=Fuel(coal=14, oil=3))
    page = visit(ann, game_at(state, users))
    assert page.text("#all-prices .oil .unseen") == "Oil: (not for sale yet: 8, 8, 8)"
    assert len(page.html.select("#all-prices .coal .barred .token")) == 13
    assert page.text("li.oil .next-prices") == page.text(".fuel-row.oil .tokens") == "all over 3"
    assert page.text("#fuels .fuel-note") == "In Step 1, no token over 3 can be bought."


def test_the_store_is_drawn_sold_and_counted_for_the_refill(users, ann):
    fields = {"fuel": Fuel(coal=1), "supply": NO_FUEL, "facts": SouthAfricaFacts(store=9)}
    game = game_at(turn("fuel", player(8), board="south-africa", **fields), users)
    page = visit(ann, game).price(coal=3)
    assert page.text("#play") == "Buy 3 fuel for 24"
    assert page.text("li.coal .stock small") == "1 + 9 in store"
    assert len(page.html.select(".in-store .token")) == 9
    assert "sells at 8" in page.text(".fuel-row.coal")
    assert not page.html.select(".coal .refill.short")


def test_oil_that_has_slid_is_drawn_at_its_prices(users, ann):
    state = turn("fuel", player(7), board="middle-east", fuel=Fuel(oil=20), facts=MiddleEastFacts(oil_gap=9))
    page = visit(ann, game_at(state, users))
    assert [len(level.select(".token")) for level in page.html.select(".oil .level")] == [8, 3, 3, 3, 3]
    assert "has slid" in page.text(".fuel-row.oil")


def test_garbage_can_be_free_with_a_house_in_vienna(users, ann):
    state = turn("fuel", player(6, cities=["wien"]), board="central-europe", fuel=Fuel(garbage=24))
    page = visit(ann, game := game_at(state, users))
    assert (page.text("#play"), page.text(".garbage .level.stocked")[0]) == ("Buy 1 fuel for 0", "0")
    assert "Vienna" in page.text(".fuel-row.garbage")
    assert "Vienna" not in visit(users[1], game).text("#fuels")


def test_fuel_is_planned_at_the_prices_of_a_step_that_is_sure_to_come(users, ann):
    me = player(8, 23, cities=some_cities(1, "australia"))
    prices = []
    for due in (False, True):
        state = position("auction", me, board="australia", order=[1, 0, 2], step=2, step_3_due=due)
        page = visit(ann, game_at(state, users))
        prices.append(int(page.text("#line-fuel .sum-row > :nth-child(2)")[1:]))
    assert prices[1] == prices[0] + 3 * 2
    assert "surcharge" in page.text("#line-fuel")
    assert page.values("[name=running]") == ["8"]  # a mine is never run


@pytest.mark.parametrize("board", ["australia", "bremen"])
def test_a_fuel_that_a_board_lacks_is_not_offered(users, ann, board):
    game = game_at(turn("fuel", player(33.5), board=board, options={"flux_generator": True}), users)
    assert not visit(ann, game).html.select("#fuels .uranium, .fuel-row.uranium")
    assert "There is no uranium to buy" in tables(game).text()
