"""The table does what it says, and a turn is not thrown away by one tap."""

import pytest

from games.actions import seats
from games.engines.power_grid import Bid, Offer, Pass
from tests.engines.positions import play, player, position, turn
from tests.pages import visit
from tests.tables import fresh, game_at, seat, skip_to, start_game, submit


def moves(game):
    return fresh(game).moves.filter(by="person").count()


@pytest.mark.parametrize(
    ("state", "entered", "button"),
    [
        (turn("building", player(4)), {}, "Build nothing"),
        (turn("fuel", player(4, coal=2)), {}, "Buy nothing"),
        (position("power", player(4, coal=2, cities=["boston"])), {"plants": []}, "Power nothing, earn 10"),
        (play(position("auction", player(4, money=3), order=[2, 0, 1]), Offer(2, 3, 3)), {}, "Pass"),
    ],
)
def test_doing_nothing_is_never_the_yellow_button(users, ann, state, entered, button):
    page = visit(ann, game_at(state, users)).price(**entered)
    assert (page.text(".plays button"), page.text(".plays .primary")) == (button, "")


def test_building_nothing_with_cash_and_capacity_asks_once(users, ann):
    game = game_at(turn("building", player(10, cities=["savannah"])), users)
    page = visit(ann, game).press("#play")
    assert ("Jacksonville costs 10" in page.text("#doubt"), moves(game)) == (True, 0)
    assert not page.price(cities=["tampa"]).text("#doubt")
    page.price().press("#play")  # the question outlasts a refresh
    assert moves(game) == 1


@pytest.mark.parametrize("me", [player(4, cities=["savannah"]), player(10, cities=["savannah"], money=9)])
def test_without_capacity_or_cash_building_nothing_is_one_tap(users, ann, me):
    game = game_at(turn("building", me), users)
    visit(ann, game).press("#play")
    assert moves(game) == 1


def test_finishing_while_dice_fit_asks_once(users):
    game = skip_to(start_game(users[:2], kind="dunkelflaute"), lambda view: view.phase == "production")
    page = visit(users[0], game).press("#play")
    assert (page.text(".plays .primary"), page.text("#play")) == ("Place them for me", "Finish with 0 energy")
    page = page.press("#play")
    assert ("still fit" in page.text("#doubt"), fresh(game).view(0).task) == (True, "place")
    assert "Finish now?" not in page.press("#assist").text()


@pytest.mark.parametrize("last", ["no_plant", "maximum"])
def test_the_later_of_two_orders_wins(users, cem, last):
    page = visit(cem, game := submit(game_at(position("auction"), users), Offer(0, 5, 20)))
    orders = {
        "no_plant": lambda: page.press("#save-plan", on="plant"),
        "maximum": lambda: page.press("[name=order][value=maximum]", limit=30),
    }
    for kind in sorted(orders, key=lambda kind: kind == last):
        orders[kind]()
    submit(game, Pass(1))
    assert fresh(game).view(None).players[0].plants == ((5,) if last == "no_plant" else ())


def test_an_order_that_comes_too_late_overrules_nothing(users, cem):
    page = visit(cem, game := submit(game_at(position("auction", round=3), users), Offer(0, 5, 20)))
    page.press("[name=order][value=maximum]", limit=30)
    page.press("#save-plan", on="plant", round=2)
    assert list(seat(game, 2).orders) == ["maximum"]


@pytest.mark.parametrize(("bidding", "shown"), [("clockwise", "bob cem ann"), ("turn_order", "bob ann cem")])
def test_bidders_stand_in_the_order_in_which_they_bid(users, bidding, shown):
    state = play(position("auction", order=[1, 0, 2], options={"bidding": bidding}), Offer(1, 3, 3))
    assert visit(None, game_at(state, users)).text(".bidders .name") == shown


def test_a_hint_to_pass_highlights_pass(users, ann):
    state = play(position("auction", order=[2, 0, 1]), Offer(2, 3, 40))
    page = visit(ann, game_at(state, users, bots=["easy", "easy"])).press("#ask-hint")
    assert (page.text("#hint").startswith("Pass."), page.text(".plays .primary")) == (True, "Pass")


@pytest.fixture
def in_japan(users, ann):
    return visit(ann, game_at(turn("building", player(4, cities=["kobe"], money=99), board="japan"), users))


def test_a_ticked_city_can_become_the_second_network_and_stays_without_it(in_japan):
    page = in_japan.price(cities=["yokohama"])
    assert page.text("[name=special] [value=yokohama]") == "Yokohama: 10"
    page = page.price(special="yokohama")
    assert page.text("#play") == "Build 1 city for 10"
    assert page.price(special="").values(".chosen-cities [name=cities]") == ["yokohama"]


def test_a_city_chosen_as_the_second_network_goes_with_that_choice(in_japan):
    page = in_japan.price(special="tokyo").price()
    assert page.price(special="").text("#play") == page.price(cities=[]).text("#play") == "Build nothing"
    assert page.price(special="fukuoka").values(".chosen-cities [name=cities]") == ["fukuoka"]


def test_two_cities_in_japans_first_round_are_said_to_use_up_the_second_network(users, ann):
    page = visit(ann, game_at(turn("building", player(4), board="japan", round=1), users))
    assert "second network" not in page.price(cities=["tokyo"]).text(".dock")
    assert "uses up your second network" in page.price(cities=["tokyo", "kobe"]).text(".dock")


def test_russia_says_what_a_first_pass_costs_and_the_help_leads_to_its_rules(users, ann, bob):
    game = game_at(position("auction", board="russia"), users)
    page = visit(ann, game)
    assert "If you buy no plant, plant 3 leaves the market." in page.text(".dock")
    assert "lowest plant is replaced" in visit(ann, page.html.select_one("#phase-rules")["href"]).text(
        "#special"
    )
    page.press("#pass")
    assert 3 not in fresh(game).view(None).for_sale
    assert "leaves the market" not in visit(bob, game).text(".dock")


def test_changes_in_the_plant_market_are_one_line_of_news(users, cem):
    game = game_at(position("auction", board="russia"), users)
    submit(game, Pass(0), Offer(1, 4, 4), Pass(2))
    news = visit(cem, game).text("#news li:not(.seen)")
    assert "New in the plant market: 11" in news
    assert "New in the plant market: 10 and 11. Gone from it: 3" in visit(users[0], game).text("#news")


def test_a_fuel_row_counts_the_room_that_is_left(users, ann):
    page = visit(ann, game_at(turn("fuel", player(4, coal=2)), users))
    assert page.text(".fuel-row label small") == "Have 2 · room for 2 more"


def test_a_vote_to_end_shows_on_ones_own_turn(game, ann):
    seats.vote_to_end(seat(game, 1), vote=True)
    page = visit(ann, game)
    assert page.html.select("form.turn")
    assert "There is a vote to end this game." in page.text("#task")


@pytest.mark.parametrize(
    ("typed", "button"), [({"bid": "13"}, "Bid 13"), ({"limit": "20"}, "Bid 11, up to 20")]
)
def test_a_typed_bid_is_shown_before_it_is_played(game, cem, typed, button):
    submit(game, Offer(0, 4, 4), Bid(1, 10))
    page = visit(cem, game).press("#play", **typed)
    assert (page.text("#play"), moves(game)) == (button, 2)
    page.press("#play")
    assert moves(game) == 3


def test_without_scripts_a_page_that_waits_loads_itself_again_and_a_turn_does_not(game, ann, bob):
    refreshes = "noscript meta[http-equiv=refresh]"
    assert [bool(visit(user, game).html.select(refreshes)) for user in (ann, bob)] == [False, True]
