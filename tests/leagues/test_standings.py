import csv
import io
from fractions import Fraction

import pytest

from accounts.models import User
from games.actions import seats
from games.leagues import running, standings
from games.leagues.models import Seat
from tests.leagues.seasons import crowd, finish, make_season, points, start, table
from tests.pages import visit


def results(season, *games):
    """Store results as (place, score) by name, one game after another."""
    for fixture, game in zip(season.fixtures.all(), games, strict=False):
        season.fixtures.filter(pk=fixture.pk).update(status="played")
        for name, (place, score) in zip(("ann", "bob", "cem", "dee"), game, strict=True):
            Seat.objects.filter(fixture=fixture, entrant__user__username=name).update(
                place=place, score=score
            )
    return [(row.place, row.entrant.name) for row in table(season).rows]


def test_a_result_flows_in_by_itself(season):
    finish(season.fixtures.first(), {"cem": 30, "ann": 20, "dee": 10})
    assert points(season) == {"cem": 10, "ann": 6, "dee": 3, "bob": 1}


@pytest.mark.parametrize(
    ("money", "expected"),
    [
        ({"ann": 9, "bob": 9, "cem": 5}, [8, 8, 3, 1]),
        ({"ann": 9}, [10, *[Fraction(10, 3)] * 3]),
        ({}, [5, 5, 5, 5]),
    ],
)
def test_shared_places_split_their_points(season, money, expected):
    finish(season.fixtures.first(), money)
    assert list(points(season).values()) == expected


def test_whoever_abandons_scores_nothing_even_if_the_bot_wins(season, ann):
    fixture = season.fixtures.first()
    seats.resign(fixture.game.players.get(user=ann))
    finish(fixture, {"ann": 99, "bob": 30, "cem": 20})
    assert points(season) == {"bob": 10, "cem": 6, "dee": 3, "ann": 0}
    assert (table(season).rows[-1].played, table(season).rows[-1].share) == (1, 0)


def test_whoever_lost_the_seat_to_an_outsider_scores_nothing(season, ann, outsider):
    fixture = season.fixtures.first()
    seats.replace(fixture.game.players.get(user=ann), outsider)
    finish(fixture, {"fay": 99})
    assert points(season)["ann"] == 0


@pytest.mark.parametrize(
    ("scale", "games", "order"),
    [
        # All on equal points, in the reverse of the seeding, and against the later tie-breakers.
        (
            [1, 1, 1, 1],
            [[(4, 9), (3, 9), (2, 9), (1, 9)], [(4, 9), (3, 1), (2, 1), (1, 9)]],
            "dee cem bob ann",
        ),
        (
            [1, 1, 1, 1],
            [[(2, 9), (4, 9), (3, 9), (1, 9)], [(2, 9), (1, 9), (3, 9), (4, 1)]],
            "bob dee ann cem",
        ),
        # Points before wins.
        (
            [4, 3, 2, 0],
            [[(1, 9), (2, 9), (3, 9), (4, 9)], [(4, 9), (2, 9), (1, 9), (3, 9)]],
            "cem bob ann dee",
        ),
    ],
)
def test_ties_go_by_wins_seconds_thirds_and_share(season, scale, games, order):
    season.points = {"4": scale}
    season.save()
    assert results(season, *games) == list(enumerate(order.split(), 1))


def test_the_share_is_of_each_games_winner(season):
    results(season, [(1, 20), (2, 10), (3, 5), (4, 0)], [(2, 9), (1, 12), (3, 6), (4, 0)])
    assert {row.entrant.name: row.share for row in table(season).rows} == {
        "ann": Fraction(7, 8),
        "bob": Fraction(3, 4),
        "cem": Fraction(3, 8),
        "dee": 0,
    }


def test_those_whom_nothing_parts_share_a_place(season):
    order = results(season, [(1, 9), (2, 9), (3, 9), (4, 9)], [(2, 9), (1, 9), (3, 9), (4, 9)])
    assert order == [(1, "ann"), (1, "bob"), (3, "cem"), (4, "dee")]


def test_the_cross_table_counts_who_was_ahead(season):
    finish(season.fixtures.first(), {"cem": 30, "ann": 20})
    rows = {row.entrant.name: cells for row, cells in standings.cross_table(table(season))}
    assert [met and (met.ahead, met.behind, met.to_come) for met in rows["bob"]] == [
        (0, 1, 1),
        (0, 1, 1),
        None,
        (0, 0, 1),
    ]


def test_zones_take_at_most_half_of_a_division(db):
    season = start(make_season(division_count=3, movers=2, games_each=1, table_sizes=[3, 4]), crowd(11))
    for fixture in season.fixtures.all():
        finish(fixture, {})
    assert [[row.zone for row in table(season, level).rows] for level in (1, 2, 3)] == [
        ["", "", "down", "down"],
        ["up", "up", "", "down"],
        ["up", "", ""],
    ]


def test_a_result_outlives_its_game(season):
    finish(fixture := season.fixtures.first(), {"ann": 9})
    fixture.game.delete()
    running.sweep()
    assert points(season)["ann"] == 10
    assert "+10" in visit(None, "/leagues/winter/1/games/").text()


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-2+3", "@cmd", "＝1", " =1", "\t1"])
def test_a_name_stays_text_in_the_spreadsheet(season, name):
    finish(season.fixtures.first(), {"ann": 9})
    User.objects.filter(username="ann").update(username=name)
    season.divisions.update(name=name)
    content = visit(None, "/leagues/winter/1/standings.csv").response.content
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert (rows[0]["division"], rows[0]["player"], rows[0]["points"]) == (f"'{name}", f"'{name}", "10")
    assert (rows[1]["player"], rows[1]["place"], rows[1]["points"]) == ("bob", "2", "3.33")
