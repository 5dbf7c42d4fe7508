"""The sentences of the result page: who won by what, and each kind of turning point."""

from dataclasses import replace
from random import Random

import pytest

from games.bots.power_grid.random_moves import random_move
from games.engines.power_grid import Bid, Build, Buy, Fuel, Offer, Pass, Power, Scrap, power_grid
from games.engines.study import Chances
from games.ui.chance_chart import ChanceChart
from games.ui.power_grid import panels
from games.ui.power_grid.story import story
from games.ui.power_grid.turning_points import word_turning_point
from games.ui.protocol import Decision, Seat
from tests.bots.games import turns
from tests.engines.positions import cost, offered, play, player, position, some_cities, turn

SEATS = [Seat(0, "ann", "red", is_you=True), Seat(1, "bob", "blue"), Seat(2, "cem", "green")]
WATCHED = [replace(seat, is_you=False) for seat in SEATS]
CITIES = some_cities(17)


def holding(cities, money=10, plants=(50, 44, 46), coal=3):
    """These plants power 18 cities, or 11 without coal."""
    return player(*plants, cities=CITIES[:cities], money=money, coal=coal)


def last_turn(ann):
    return turn("building", ann, holding(17, money=20), holding(3), step=3, waiting=[0])


def told(ann, seats=SEATS):
    state = last_turn(ann)
    end = power_grid.open_view(play(state, Build(0, ())))
    views = {number: power_grid.view(state, number) for number in range(3)}
    return " ".join(story(end, panels.result_rows(end, seats), views)["story"])


@pytest.mark.parametrize(
    ("ann", "sentences"),
    [
        (holding(17, money=16), "You and bob both powered 17 cities. bob had 4 Elektro more."),
        (holding(17, money=21), "You and bob both powered 17 cities. You had 1 Elektro more."),
        (
            holding(17, money=20),
            "ann and bob each powered 17 cities, and are level on money and cities held.",
        ),
        (holding(17, coal=2), "and you only 11. You had plants for 18, but fuel for only 11."),
        (
            holding(17, plants=(50, 46)),
            "bob powered 17 cities, and you only 13. Your plants could power only 13.",
        ),
        (holding(16, money=200), "You had the money and the fuel for a 17th city, but stopped at 16."),
        (player(50, 44, 46, cities=some_cities(18), coal=3), "You powered 18 cities, and bob only 17. bob "),
    ],
)
def test_the_story_names_what_decided(ann, sentences):
    assert sentences in told(ann)


def test_the_money_that_was_missing_is_what_the_engine_would_have_charged():
    rich = last_turn(holding(16, money=200))
    price = min(cost(rich, Build(0, (house.city,))) for house in power_grid.view(rich, 0).choices.houses)
    assert told(holding(16, money=price - 5)).endswith("You were 5 Elektro short of a 17th city.")
    assert told(holding(16, money=price - 1), WATCHED).endswith("ann was 1 Elektro short of a 17th city.")


def test_the_story_leaves_out_whoever_left():
    seats = [
        replace(SEATS[0], place=1),
        replace(SEATS[1], place=3, has_left=True),
        replace(SEATS[2], place=2),
    ]
    sentences = told(holding(12), seats)
    assert sentences.startswith("You powered 12 cities, and cem only 3.")
    assert sentences.endswith("bob left the game, and is placed last.")


def worded(state, played, other, *sequel, seats=SEATS, was_better=False):
    view, events = power_grid.view(state, played.seat), []
    for move in (played, *sequel):
        state, more = power_grid.apply(state, move)
        events += more
    return word_turning_point(Decision(view, played, other, was_better, events), seats)


def test_a_turning_point_in_an_auction_says_who_got_the_plant():
    start = position("auction", waiting=[1, 0])
    assert worded(play(start, Offer(1, 4, 9)), Pass(0), Bid(0, 10)) == (
        "You passed on plant 4 at 9. bob got it for 9. The expert would bid 10."
    )
    assert worded(play(start, Offer(1, 4, 9)), Bid(0, 12), Pass(0), Pass(1), was_better=True) == (
        "You bought plant 4 for 12. The plain move was to pass."
    )
    assert worded(play(start, Offer(1, 4, 9)), Bid(0, 12), Pass(0), Bid(1, 13), Pass(0)) == (
        "You bid 12 for plant 4. bob got it for 13. The expert would pass."
    )
    assert worded(start, Pass(1), Offer(1, 5, 5), Offer(0, 5, 30), seats=WATCHED) == (
        "bob chose no plant. The expert would offer plant 5 at 5. ann got it for 5."
    )
    assert worded(start, Offer(1, 4, 4), Pass(1), Pass(0)).startswith("bob bought plant 4 for 4. The expert")
    full = position("auction", player(7, 8, 9), market=[20, 21, 22, 23], waiting=[0])
    assert (
        worded(full, Offer(0, 20, 25), Pass(0))
        == "You bought plant 20 for 20. The expert would buy no plant."
    )
    assert worded(play(full, Offer(0, 20, 20)), Scrap(0, 9), Scrap(0, 7)) == (
        "You scrapped plant 9. The expert would scrap plant 7."
    )


def test_a_turning_point_in_fuel_or_building_says_what_it_came_to():
    assert worded(turn("fuel", player(20)), Buy(0, Fuel()), Buy(0, Fuel(coal=3))) == (
        "You bought no fuel. The expert would buy 3 coal for 3. "
        "That would be enough for 5 cities instead of 0."
    )
    one_run, two_runs = Buy(0, Fuel(coal=3)), Buy(0, Fuel(coal=6))
    assert worded(turn("fuel", player(20)), one_run, two_runs).endswith("and leave less for the others.")
    assert worded(turn("fuel", player(20)), two_runs, one_run).endswith("power as many, and save 6.")
    thrifty = turn("fuel", holding(11, coal=0)), Buy(0, Fuel(coal=3)), Buy(0, Fuel())
    assert worded(*thrifty).endswith("The expert would buy no fuel.")
    assert worded(*thrifty, was_better=True).endswith("enough for 11 cities instead of 18.")
    state = turn("building", holding(15, money=200), step=3)
    one, two = (Build(0, CITIES[15:end]) for end in (16, 17))
    extra = cost(state, two) - cost(state, one)
    assert f"for {extra} more. That would make 17 cities, and end the game." in worded(state, one, two)
    assert worded(state, two, one).endswith(f"and keep {extra}. That would make 16 cities instead of 17.")
    assert "That ended the game. The expert would leave out" in worded(state, two, one)
    assert worded(
        position("power", holding(12)), Power(0, (50,), Fuel()), Power(0, (46, 50), Fuel(coal=3))
    ) == ("You powered 6 cities on no fuel. The expert would power 12 cities on 3 coal.")


@pytest.mark.parametrize(
    "board",
    ["korea", *(pytest.param(each, marks=pytest.mark.slow) for each in ("japan", "india", "australia"))],
)
def test_any_two_moves_have_words_where_a_board_bends_them(board):
    chance = Random(0)
    for state, seat in turns("easy,easy,easy", board, offered(board, "recharged"))[::2]:
        played, other = (random_move(power_grid.view(state, seat), chance) for _ in range(2))
        text = worded(state, played, other)
        assert text.startswith(("You ", "bob ", "cem ")) and "The expert would " in text
        assert "%" not in text and "  " not in text


def test_the_chart_marks_each_turning_point_in_its_stretch():
    shares = [(0.5, 0.5), (0.6, 0.4), (0.3, 0.7), (0.2, 0.8), (0, 1)]
    chances = [Chances(10 * at, (at + 1) // 2, at % 2 == 1, each) for at, each in enumerate(shares)]
    chart = ChanceChart(chances, SEATS[:2], 0, [9, 10, 19])
    assert [(band.x, band.width, band.drop) for band in chart.bands] == [(0, 25, 0), (25, 25, 0), (25, 25, 1)]
    assert chart.lines[-1].spots == [(0, 50), (25, 40), (50, 70), (75, 80), (100, 100)]
    assert chart.summary == "bob was the favourite from round 1 on."
