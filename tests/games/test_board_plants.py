"""The boards' own rules of plants and auctions, at the table."""

import pytest

from games.catalog import GAMES
from games.engines.power_grid import Bid, Offer, Pass
from games.engines.power_grid.boards.manhattan import ManhattanFacts
from games.engines.power_grid.boards.middle_east import MiddleEastFacts
from games.engines.power_grid.plants import STEP_3
from games.history import prices
from games.history.models import PlantPrice
from games.models import Game
from tests.engines.positions import new_game, play, player, position
from tests.pages import visit
from tests.tables import awaited, fresh, game_at, seat, submit

NUCLEAR = [11, 15, 16, 18, 19, 20, 21, 22]
BARRED = "you need a city outside the nuclear-free regions"
MINES = [23, 24, 25, 26, 27, 29, 30, 31]


def save(page, **entered):
    return page.press("#save-plan", **entered)


def in_spain(*players, **fields):
    return position("auction", *players, board="spain-portugal", market=NUCLEAR, **fields)


def in_manhattan(*players, **fields):
    fields = {"market": [15, 16, 17, 18, 19, 21, 23, 24], "deck": [25, 26, 27]} | fields
    return position("auction", *players, board="manhattan", edition="recharged", **fields)


def deck_list(user, game):
    page = visit(user, game.get_absolute_url() + "aids/plants/")
    rows = page.html.select(".plant-row[id]")
    return page, {row["id"]: [int(n.text) for n in row.select(".plant-number")] for row in rows}


def test_a_barred_plant_says_why_and_cannot_be_offered(users, ann):
    page = visit(ann, game := game_at(in_spain(player(4)), users))
    assert BARRED in page.html.select_one("#plants .barred")["aria-label"]
    assert BARRED in page.text(".turn .why-barred")
    assert BARRED in page.play(plant="11").text("#dock .error")
    assert fresh(game).move_count == 0


def test_a_card_is_barred_only_for_the_reader_whom_it_bars(users, ann):
    game = game_at(in_spain(player(4), player(5, cities=["madrid"])), users)
    assert visit(ann, game).html.select("#plants .barred")
    assert not visit(users[1], game).html.select("#plants .barred")


@pytest.mark.parametrize("quick", [False, True])
def test_a_barred_player_is_not_asked_to_bid(users, ann, quick):
    rivals = player(5, cities=["madrid"]), player(6, cities=["toledo"])
    game = game_at(in_spain(player(4), *rivals, order=[1, 2, 0]), users, quick_auctions=quick)
    submit(game, Offer(1, 11, 11))
    page = visit(ann, game)
    assert awaited(game) == ([1, 2] if quick else [2])
    assert BARRED in page.text(".lot")
    assert "may not bid" in page.text("#player-0")
    assert not page.html.select("[name=order][value=maximum]")


def test_the_plan_leaves_a_barred_plant_out_of_its_sum(users, ann):
    page = visit(ann, game_at(in_spain(player(4), order=[1, 0, 2]), users))
    page = save(save(page, wanted="11"), wanted=["11", "15"])
    assert BARRED in page.text("#line-plant .note")
    assert "If you win 15" in page.text("#line-plant .sum-row")


def test_a_mine_needs_no_scrapping_and_is_never_offered_for_it(users, ann):
    state = position("auction", player(4, 5, 10, 11, 28), board="australia", market=MINES)
    page = visit(ann, game_at(state, users))
    assert page.text("#player-0 .chip.mine") == "28+1×6"
    mine = page.price(plant="23")
    assert "Earns 3 × the price of uranium" in mine.text(".about-plant")
    assert mine.values("[name=scrap]") == []
    assert page.price(plant="24").values("[name=scrap]") == ["4", "5", "10"]


def test_a_list_of_plants_ends_with_an_extra_purchase(users, ann):
    game = game_at(in_manhattan(player(4, 5, 6), player(7), player(8), order=[1, 0, 2]), users)
    page = save(save(visit(ann, game), wanted=["15", "16"]), on="plant", offers="on")
    assert "you are asked about a second plant" in page.text("#line-plant")
    assert page.text("#plants .extra") == "extra"
    submit(game, Pass(1), Pass(2))
    assert fresh(game).view(0).me.plants == (5, 6, 15)
    assert awaited(game) == [0]
    save(page)  # from a page that is older than the purchase
    assert "plant" not in seat(game, 0).orders
    turn = visit(ann, game)
    assert turn.text("#pass") == "Buy no more"
    turn.play(plant="16", scrap="5")
    submit(game, Pass(2))
    assert list(game.plants.values_list("card", "scrapped_round")) == [("15", None), ("16", None)]


def test_a_plant_is_scrapped_for_the_extra_one_and_not_for_the_next_on_the_list(users, ann):
    game = game_at(in_manhattan(player(4, 5, 6), player(7), player(8), order=[1, 0, 2]), users)
    save(visit(ann, game), wanted=["15", "16"])
    submit(game, Pass(1), Offer(0, 15, 1), Pass(2))
    assert visit(ann, game).text("#play") == "Scrap plant 4"


def test_a_board_without_steps_speaks_of_none(users, ann):
    game = game_at(in_manhattan(player(4), facts=ManhattanFacts(pile=(40, 42))), users)
    assert "Step" not in visit(ann, game).text(".top, .plants")
    assert "Step 2" not in visit(ann, game.get_absolute_url() + "aids/rules/").text(".sheet-body")
    rows = deck_list(ann, game)[1]
    assert rows["pile-0"] == [40, 42]
    assert not {40, 42, 20} & {*rows["unseen-plants"]}


def test_the_card_names_the_step_that_it_brings(users, ann):
    state = position("auction", player(4), board="middle-east", market=range_of(15, 8), deck=[30, STEP_3])
    page = visit(ann, game_at(state, users))
    assert "1 card before Step 2" in page.text("#plants")
    assert "Step 2 at" not in page.text(".track")
    facts = MiddleEastFacts(card="standing")
    state = position(
        "auction", player(4), board="middle-east", market=range_of(15, 7), deck=[30], facts=facts
    )
    assert visit(ann, game_at(state, users)).text("#plants .step-card") == "Step 2"


def range_of(first, count):
    return list(range(first, first + count))


def test_plants_that_come_in_order_are_shown_and_the_hidden_card_is_not(users, ann):
    game = game_at(new_game("china"), users)
    page = visit(ann, game)
    assert page.text("#plants .future .plant-number") == "8 10 12 13"
    assert "16 or more before Step 3" in page.text("#plants")
    sheet, rows = deck_list(ann, game)
    assert rows["in-deck"][:4] == [31, 32, 34, 35]
    assert "unseen-plants" not in rows
    assert sheet.text("#never-dealt") == "3, 4, 9, 11, 16, 18, 20, 24, 30, 33, 46"


def test_plants_set_aside_or_spared_are_not_said_to_be_removed(users, ann):
    rows = deck_list(ann, game_at(new_game("spain-portugal"), users))[1]
    assert rows["pile-0"] == [18, 22, 27]
    assert 18 not in rows["unseen-plants"]
    rows = deck_list(ann, game_at(new_game("quebec"), users))[1]
    assert (rows["next-plants"], rows["in-deck"]) == ([13, 18, 22], [27, 33, 37, 44, 50])


def test_only_a_plant_that_has_moved_up_is_marked_as_newly_for_sale(users, ann):
    state = position("auction", player(4), board="china", market=[10, 12, 13], order=[1, 0, 2])
    game = submit(game_at(state, users), Pass(1))
    assert not visit(ann, game).html.select("#plants .is-new")


def test_a_card_that_stands_in_has_prices_of_its_own(users, ann):
    for board, price in (("usa", 20), ("india", 30)):
        state = position("auction", player(4), board=board, market=range_of(19, 8), waiting=[0])
        game = game_at(state, users)
        game.plants.create(player=seat(game, 0), card="19", price=price, round=2, by_bot=False)
        Game.objects.filter(pk=game.pk).update(status=Game.Status.FINISHED)
        prices.count(fresh(game))
    counted = dict(PlantPrice.objects.values_list("card", "paid"))
    prices.rebuild()
    assert dict(PlantPrice.objects.values_list("card", "paid")) == counted == {"19": 20, "19 india": 30}
    assert GAMES["powergrid"].ui.cards()["19 india"] == "19 (India)"


def test_an_auction_shows_no_price_of_another_card(users, ann):
    PlantPrice.objects.create(kind="powergrid", edition="classic", card="19", round=2, sales=9, paid=180)
    for board, is_shown in (("usa", True), ("india", False)):
        state = position("auction", player(4), board=board, market=range_of(19, 8), order=[1, 0, 2])
        page = visit(ann, game_at(play(state, Offer(1, 19, 19)), users))
        assert bool(page.html.select("#usual")) == is_shown


@pytest.mark.parametrize("quick", [False, True])
def test_an_outdated_plan_does_not_wake_a_player_who_may_not_bid(users, quick):
    others = [player(plant, cities=[city]) for plant, city in ((4, "madrid"), (5, "toledo"), (7, "cuenca"))]
    state = position("auction", *others, player(6), board="spain-portugal", seats=4, market=[*range(8, 16)])
    game = game_at(state, users, quick_auctions=quick)
    save(visit(users[3], game), on="plant", wanted=["9"], limit_9="9", offers="on")
    visit(users[0], game).play(plant="8")
    for user in users[1:3]:
        visit(user, game).press("#pass")
    visit(users[1], game).play(plant="11")  # 12 has come up for sale since the plan was made
    visit(users[2], game).press("#pass")
    assert (fresh(game).view(1).me.plants, awaited(game)) == ((5, 11), [2])
    visit(users[2], game).press("#pass")
    assert seat(game, 3).problem["code"] == "new_plant"


def test_a_list_given_on_ones_turn_is_followed_in_the_next_after_a_rivals_extra_purchase(users, ann):
    game = game_at(in_manhattan(player(4), player(7), player(8)), users)
    planner = visit(ann, visit(ann, game).html.select_one("#open-plan")["href"])
    save(planner, on="plant", wanted=["16"], limit_16="20", offers="on")
    assert fresh(game).move_count == 0
    submit(game, Offer(0, 15, 1), Bid(1, 2), Pass(2), Pass(0))
    assert seat(game, 0).problem == {"code": "new_plant", "values": {"plant": 19}}
