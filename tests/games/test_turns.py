"""Each kind of turn, through its page."""

import pytest

from games.engines.power_grid import Fuel, Offer
from games.engines.power_grid.boards.japan import JapanFacts
from tests.engines.positions import play, player, position, some_cities, turn
from tests.pages import visit
from tests.tables import fresh, game_at, submit


@pytest.fixture
def at(users):
    """Ann's page in a position. The stored game is `at.game`."""

    def page(state):
        page.game = game_at(state, users)
        return visit(users[0], page.game)

    return page


def me(at):
    return fresh(at.game).load_state().players[0]


def scrapping(buyer):
    state = position("auction", buyer, market=[20, 22, 23, 24, 25, 26, 27, 28], waiting=[0])
    return play(state, Offer(0, 22, 22))


def test_the_status_says_round_step_phase_and_who_must_do_what(game, ann, bob):
    assert "Round 1 · Step 1 · Auction" in visit(None, game).text(".top")
    assert visit(ann, game).text("h1") == "Choose a plant"
    assert visit(bob, game).text("h1") == "ann is choosing a plant"
    assert not visit(bob, game).html.select("form.turn")


def test_another_plant_starts_at_its_own_minimum(game, ann):
    page = visit(ann, game).price(plant="3").price(bid="9")
    assert page.text("#play") == "Offer plant 3 at 9"
    assert page.price(plant="5").text("#play") == "Offer plant 5 at 5"


@pytest.mark.parametrize(
    ("bid", "reason"),
    [
        ("4", "at least 5"),
        ("51", "you have 50"),
        ("abc", "whole number"),
        ("", "whole number"),
        ("9" * 30, "whole number"),
    ],
)
def test_an_illegal_bid_gets_the_reason_and_stays_entered(game, bob, bid, reason):
    submit(game, Offer(0, 4, 4))
    page = visit(bob, game).press("#play", bid=bid)
    assert reason in page.text(".note.error")
    assert page.values("[name=bid]") == [bid]
    assert fresh(game).move_count == 1


@pytest.mark.parametrize("bid", ["7", " 7 ", "07", "7.0", "７"])
def test_ordinary_spellings_of_a_bid_are_one_bid(game, bob, bid):
    submit(game, Offer(0, 4, 4))
    visit(bob, game).play(bid=bid)
    assert fresh(game).load_state().auction.bid == 7


def test_the_engines_refusal_is_shown_where_the_preview_saw_none(game, ann):
    assert "Plant 9 is not for sale yet" in visit(ann, game).press("#play", plant="9", play="plant 9").text(
        ".note.error"
    )


def test_a_draft_that_was_not_priced_is_priced_and_not_played(at):
    page = at(turn("building", player(4))).press("#play", cities=["boston"])
    assert page.text("#play") == "Build 1 city for 10"
    assert me(at).cities == ()


def test_fuel_starts_at_the_cheapest_mix_that_runs_everything(at):
    page = at(turn("fuel", player(5, 7), fuel=Fuel(coal=3, oil=24)))
    assert (page.values("[name=coal]"), page.values("[name=oil]")) == (["0"], ["5"])
    assert page.text("#play") == "Buy 5 fuel for 7"
    page.press("#play")
    assert (me(at).fuel, me(at).money) == (Fuel(oil=5), 43)


def test_fuel_presets(at):
    page = at(turn("fuel", player(4)))
    assert page.press("#preset-fill").text("#play") == "Buy 4 fuel for 5"
    assert page.press("#preset-none").text("#play") == "Buy nothing"


def test_too_much_fuel_is_refused_and_kept(at):
    page = at(turn("fuel", player(4))).play(coal="5")
    assert "1 too many" in page.text(".note.error")
    assert page.values("[name=coal]") == ["5"]


def test_a_warning_of_too_little_fuel(at):
    page = at(turn("fuel", player(10, cities=some_cities(2))))
    assert not page.text(".note.warning")
    assert "only 0 of your 2 cities" in page.price(coal="1").text(".note.warning")


def test_cities_are_built_in_their_cheapest_order(at):
    page = at(turn("building", player(4, cities=["savannah"], money=90))).price(
        cities=["miami", "tampa", "jacksonville"]
    )
    assert page.values(".chosen-cities [name=cities]") == ["jacksonville", "tampa", "miami"]
    assert page.text("#play") == "Build 3 cities for 38"
    assert page.text(".routes text").split() == ["0", "4", "4"]
    page.press("#play")
    assert me(at).money == 52


def test_the_list_and_the_map_price_the_next_city(at):
    page = at(turn("building", player(4, cities=["savannah"], money=16)))
    assert page.text(".next-cities .price").split()[:3] == ["10", "14", "17"]
    assert page.text(".capsule.affordable .sum").split() == ["10", "14"]


def test_a_full_city_is_refused_and_stays_chosen(at):
    page = at(turn("building", player(4), player(5, cities=["boston"]))).play(cities=["boston"])
    assert "The next slot in Boston opens in Step 2" in page.text(".note.error")
    assert page.values("[name=cities][checked]") == ["boston"]


@pytest.mark.parametrize(
    ("held", "step", "warning"), [(6, 1, "starts Step 2"), (16, 2, "ends the game"), (5, 1, "")]
)
def test_a_warning_before_step_2_or_the_end(at, held, step, warning):
    page = at(turn("building", player(50, cities=some_cities(held), money=200), step=step))
    assert not page.text(".note.warning")
    shown = page.price(cities=["seattle"]).text(".note.warning")
    assert warning in shown
    assert bool(shown) == bool(warning)


def test_a_second_network_is_offered_once(at):
    page = at(turn("building", player(4, cities=["tokyo"]), board="japan"))
    assert page.price(special="fukuoka").text("#play") == "Build 1 city for 10"
    page.play(special="fukuoka")
    assert fresh(at.game).view(0).me.jumped
    assert not at(
        turn("building", player(4, cities=["tokyo"]), board="japan", facts=JapanFacts((0,)))
    ).html.select("[name=special]")


def test_the_best_run_is_preselected(at):
    page = at(position("power", player(4, 10, 13, coal=4, cities=some_cities(3))))
    assert page.values("[name=plants][checked]") == ["10", "13"]
    assert page.text("#play") == "Power 3 cities, earn 44"
    assert "You could power 3 cities and earn 44" in page.price(plants=["13"]).text(".note.warning")


def test_the_hybrid_mix_can_be_changed(at):
    page = at(position("power", player(21, coal=2, oil=2, cities=some_cities(3))))
    assert page.text("[name=mix] option") == "2 coal 1 coal and 1 oil 2 oil"
    page.play(mix="0-2-0-0")
    assert me(at).fuel == Fuel(coal=2)


def test_scrapping_offers_each_way_to_drop_fuel(at):
    page = at(scrapping(player(5, 13, 29, coal=3, oil=3)))
    assert page.text("[value^='5/'] ~ .loss").split("Lose ")[1:] == [
        "1 coal and 3 oil ",
        "2 coal and 2 oil ",
        "3 coal and 1 oil",
    ]
    page.play(scrap="5/3-1-0-0")
    assert (me(at).plants, me(at).fuel) == ((13, 22, 29), Fuel(oil=2))


def test_the_table_shows_the_discount_and_the_next_back(at):
    page = at(position("auction", edition="recharged"))
    assert page.text("#plants .discount") == "from 1"
    assert "next is low" in page.text("#plants")
    assert page.price(plant="3").text("#play") == "Offer plant 3 at 1"


def test_plant_29_cannot_burn_the_oil(at):
    page = at(position("power", player(29, 35, coal=2, oil=2, cities=some_cities(4)))).price(plants=["29"])
    assert "This burns 1 coal" in page.text()
    assert "cannot lie that way" in page.press("#price", mix="0-1-0-0").text(".note.error")
    assert me(at).fuel == Fuel(coal=2, oil=2)


def test_scrapping_the_only_oil_plant_returns_its_oil(at):
    state = scrapping(player(7, 10, 13, oil=5))
    assert "Lose 5 oil" in at(state).text()
    visit(at.game.host, at.game).play(scrap="7/0-5-0-0")
    after = fresh(at.game).load_state()
    assert (after.players[0].fuel.oil, after.supply.oil) == (0, state.supply.oil + 5)


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("state", "entered"),
    [
        (scrapping(player(7, 10, 13)), {}),
        (play(position("auction", order=[2, 0, 1]), Offer(2, 3, 3)), {"bid": "4"}),
        (turn("building", player(4)), {"cities": ["boston"]}),
    ],
    ids=["scrap", "bid", "build"],
)
def test_a_doubled_move_applies_once_and_gets_a_note(at, state, entered, htmx):
    page = at(state).price(**entered)
    page.press("#play", htmx=htmx)
    once = fresh(at.game)
    second = page.press("#play", htmx=htmx)
    assert "played already" in second.text(".note")
    assert second.values("#stamp")[0].startswith(f"{once.version}.")
    assert (fresh(at.game).state, at.game.moves.filter(by="person").count()) == (once.state, 1)


@pytest.mark.parametrize("contested", [True, False])
def test_the_order_is_reset_after_the_first_auction(game, ann, bob, cem, contested):
    visit(ann, game).play(plant="3")
    visit(bob, game).press("#play" if contested else "#pass")
    visit(cem, game).press("#pass")
    if contested:
        visit(ann, game).press("#pass")
    visit(ann if contested else bob, game).play(plant="4")
    visit(cem, game).press("#pass")
    visit(cem, game).play(plant="5")
    assert visit(None, game).text("#players .name").split() == (
        ["cem", "ann", "bob"] if contested else ["cem", "bob", "ann"]
    )


def test_the_last_buyer_sees_the_price_before_anything_is_bought(at):
    page = at(position("auction", waiting=[0])).press("#play", plant="5")
    assert page.text("#play") == "Buy plant 5 for 5"
    assert me(at).plants == ()
    page.press("#play")
    assert (me(at).plants, me(at).money) == ((5,), 45)


@pytest.mark.parametrize("phase", ["fuel", "building"])
@pytest.mark.parametrize(("held", "warned"), [(12, False), (14, True)])
def test_a_warning_when_a_rival_may_end_the_game(at, phase, held, warned):
    page = at(turn(phase, player(4), player(5, cities=some_cities(held)), step=2))
    assert ("a rival is 3 cities from ending the game" in page.text(".note.warning")) == warned


def test_a_city_that_cannot_be_built_in_carries_the_reason(at):
    page = at(turn("building", player(4), board="japan"))
    assert page.html.select_one("#at-nagano")["data-why"] == "Nagano is not one of the starting cities."


def test_a_plant_that_can_run_is_drawn_with_its_fuel(at):
    page = at(position("power", player(8, 12, coal=5, cities=some_cities(4))))
    assert [len(plant.select(".coal")) for plant in page.html.select(".option .places")] == [3, 2]
