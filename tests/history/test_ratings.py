import re
from itertools import accumulate, product
from unittest.mock import patch

import pytest
from django.core.management import call_command
from openskill.models import PlackettLuce

from games.actions import account_deletion, seats
from games.engines.power_grid import Offer
from games.history import prices, ratings
from games.history.models import PlantPrice, Rating, RatingChange
from tests.history.endings import finish
from tests.pages import visit
from tests.tables import seat, skip_to, start_game, submit


def rebuild_ratings():
    with patch("powergrid.processes.prepare.migrate"):  # the tests' database is up to date
        call_command("rebuild_ratings")


def points(users):
    return [user.ratings.get().points for user in users]


def openskills(*ranks):
    model = PlackettLuce()
    return [team[0].mu for team in model.rate([[model.rating()] for _ in ranks], ranks=list(ranks))]


def test_without_ties_ratings_are_openskills(users):
    finish(users, [30, 10, 20], rated=True)
    assert [user.ratings.get().mu for user in users[:3]] == openskills(1, 3, 2)


def test_a_shared_place_gets_the_mean_of_its_orders(users):
    finish(users, [30, 10, 30], rated=True)
    first, second, third = openskills(1, 2, 3)
    shared = (first + second) / 2
    assert [user.ratings.get().mu for user in users[:3]] == pytest.approx([shared, third, shared])


@pytest.mark.parametrize("players", range(2, 7))
def test_among_equals_a_better_place_never_gains_less(players):
    newcomer = ratings.NEW["mu"], ratings.NEW["sigma"]
    for steps in product((0, 1), repeat=players - 1):  # every pattern of ties
        places = list(accumulate(steps, initial=1))
        gained = [ratings.points(*skill) for skill in ratings.skills_after([newcomer] * players, places)]
        assert gained == sorted(gained, reverse=True), places
        assert len(set(zip(places, gained, strict=True))) == len(set(places))


def test_the_leaver_is_rated_last_and_the_substitute_not_at_all(users, ann, bob, cem, outsider):
    game = start_game(users[:3], rated=True)
    seats.replace(seat(game, 1), outsider)
    ann_is_ahead = seat(skip_to(game), 0).rank < seat(game, 2).rank
    expected = openskills(1, 3, 2) if ann_is_ahead else openskills(2, 3, 1)
    for _ in range(2):
        assert [user.ratings.get().mu for user in (ann, bob, cem)] == expected
        assert not outsider.ratings.exists()
        rebuild_ratings()
    told = visit(ann, f"{game.get_absolute_url()}result/").text("#ratings")
    assert re.search(r"bob \d+ \(-\d+\), last for leaving", told)
    assert [user.rating_changes.count() for user in (bob, outsider)] == [1, 0]


def test_whoever_abandons_is_placed_last(users):
    game = finish(users, [10, 30, 20], resigning=[1], rated=True)
    assert [(player.place, player.rank) for player in game.players.all()] == [(3, 2), (1, 3), (2, 1)]
    assert min(points(users[:3])) == points(users[:3])[1]


def test_unrated_games_and_games_with_a_bot_rate_nobody(users):
    finish(users, [30, 10])
    assert not finish(users, [30, 10, 5], bots=["easy"], rated=True).rated
    assert not Rating.objects.exists()


def test_a_game_is_rated_once(users, ann):
    game = finish(users, [30, 10], rated=True)
    ratings.rate(game, list(game.players.all()))
    assert ann.ratings.get().games == 1


def test_a_rebuild_gives_the_same_values_even_after_an_account_is_deleted(later, users, bob):
    for at in range(6):  # all at one moment, so that the order cannot come from the time
        finish(users[at % 3 :], [at, 3, 5 - at], rated=True)
    account_deletion.delete_account(bob)

    def figures():
        return list(Rating.objects.order_by("user").values_list()), list(RatingChange.objects.values_list())

    before = figures()
    Rating.objects.update(mu=1, points=1, games=1)
    RatingChange.objects.update(after=0)
    rebuild_ratings()
    assert figures() == before


def test_the_leaderboard_leaves_out_provisional_ratings(users):
    for _ in range(4):
        finish(users, [10, 20, 30], rated=True)
    assert not visit(None, "/history/leaderboard/").text("tbody")
    finish(users, [10, 20], rated=True)
    assert visit(None, "/history/leaderboard/").text("tbody th") == "bob ann"


def test_a_profile_adds_up_the_games_that_its_reader_may_see(users, ann, bob, outsider):
    finish(users, [30, 20, 10], rated=True)
    finish(users, [10, 20], board="france", rated=True)
    finish(users, [10, 20], board="italy", public=False)
    page = visit(outsider, "/players/ann/")
    assert page.text(".totals dd") == "2 1 1.5"
    assert page.text("#boards tbody th, #boards td") == "France 1 0 2.0 USA 1 1 1.0"
    assert page.text("#rivals tbody th, #rivals td") == "bob 2 1 1 cem 1 1 0"
    assert page.text(".numbers td").split()[-1] == str(ann.ratings.get().points)
    assert [visit(user, "/players/ann/").text(".totals dd").split()[0] for user in (ann, bob)] == ["3", "3"]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"player": "ANN"}, "C B A"),
        ({"player": "ann", "board": "france"}, "B"),
        ({"player": "ann", "result": "won"}, "A"),
        ({"player": "ann", "result": "lost", "opponent": "cem"}, "C"),
        ({"player": "", "kind": "powergrid"}, "D C B A"),
        ({"opponent": "dee"}, "D"),
    ],
)
def test_history_is_filtered(later, users, outsider, query, names):
    games = [
        ("A", users, [30, 20], "usa"),
        ("B", users, [10, 20], "france"),
        ("C", users, [1, 2, 3], "usa"),
        ("D", users[3:], [1, 2], "usa"),
    ]
    for name, seated, monies, board in games:
        finish(seated, monies, board=board, name=name)
        later(hours=1)
    finish(users, [1, 2], name="Private", public=False)
    start_game(users[:2], name="Running")
    assert visit(outsider, "/history/", **query).text(".past > :first-child > b") == names


def test_a_name_that_nobody_can_have_is_not_found(db):
    assert visit(None, "/players/a%00b/").status == 404


def test_history_starts_at_your_own_games_and_has_pages(users, ann, monkeypatch):
    monkeypatch.setattr("games.views.history.GAMES_A_PAGE", 2)
    for name in "ABC":
        finish(users, [1, 2], name=name, public=False)
    assert "Older games" in visit(ann, "/history/").text()
    assert visit(ann, "/history/", player="ann", page="2").text(".past > :first-child > b") == "A"
    assert "Nobody is called" in visit(ann, "/history/", player="zed", page="x").text()


def test_plant_prices_come_from_peoples_purchases_and_show_once_there_are_enough(
    played, users, bob, monkeypatch
):
    monkeypatch.setattr(prices, "LEAST_SALES", 2)
    finished = played()
    first = finished.plants.first()
    game = start_game(users[:2])
    submit(game, Offer(0, int(first.card), int(first.card)))
    assert not visit(bob, game).text("#usual")
    played()
    percent = 100 * (first.player.rank == 1)
    assert (
        visit(bob, game).text("#usual")
        == f"Usually sells for {first.price} in round 1. {percent}% of its buyers win."
    )
    assert f"{first.card} {first.price} 2 {percent}% round 1" in visit(None, "/history/plants/").text(
        "tbody th, tbody td"
    )
    assert not visit(None, "/history/plants/", edition="recharged").text("tbody")
    before = set(PlantPrice.objects.values_list("card", "round", "sales", "paid", "wins"))
    prices.rebuild()
    assert set(PlantPrice.objects.values_list("card", "round", "sales", "paid", "wins")) == before
