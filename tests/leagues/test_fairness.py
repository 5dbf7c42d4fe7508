"""Points per game, walkovers, and the marks in a table."""

import csv
import io
from fractions import Fraction

import pytest

from games.actions.account_deletion import delete_account
from games.leagues import closing, reversals, rulings, running
from games.leagues.models import Season
from tests.leagues.seasons import (
    crowd,
    entrant,
    finish,
    finish_all,
    make_season,
    now,
    points,
    rule,
    start,
    table,
)
from tests.pages import visit


def spreadsheet(season):
    content = visit(None, f"{season.get_absolute_url()}standings.csv").response.content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def order(season):
    return [row.entrant.name for row in table(season).rows]


@pytest.mark.slow
def test_whoever_has_a_game_fewer_is_ranked_per_game_unless_the_season_began_otherwise(organiser):
    season = start(make_season(organiser, games_each=3, per_game=False), crowd(7))
    [short] = [row.entrant.name for row in table(season).rows if row.games == 2]
    rival = next(name for name in order(season) if name != short)
    finish_all(season, {short: 9, rival: 5})
    assert order(season)[:2] == [rival, short] and "Per game" not in visit(None, season).text()

    rule(organiser, season, "ranking")
    assert order(season)[:2] == [short, rival]
    page = visit(None, season)
    assert page.text(".standings tbody tr:first-child b") == "10.00" and "different numbers" in page.text()
    assert "The tables go by points per game" in page.text("#rulings")
    assert list(spreadsheet(season)[0].items())[-3:] == [("points", "20"), ("zone", ""), ("per_game", "10.0")]
    rule(organiser, season.rulings.get(), "reverse")
    assert order(season)[:2] == [rival, short]


@pytest.mark.slow
def test_a_late_substitute_gains_nothing_from_having_fewer_games(season, grounds, outsider):
    finish(season.fixtures.first(), {"bob": 9})
    rulings.substitute(entrant(season, "ann"), outsider, grounds, keeps_points=False)
    finish(season.fixtures.last(), {"fay": 9, "bob": 5})
    assert [(row.entrant.name, row.average) for row in table(season).rows[:2]] == [("bob", 8), ("fay", 5)]


@pytest.fixture
def pairs(organiser, users):
    """All four meet once. Dee has won the first round, and is playing the second."""
    season = start(make_season(organiser, table_sizes=[2], games_each=3, by_rounds=True), users[:4])
    for fixture in season.fixtures.filter(round=1):
        finish(fixture, {"dee": 9, "ann": 5, "bob": 3})
    return season


def test_all_rivals_of_a_withdrawn_player_win_by_walkover(pairs, organiser, users, sent):
    sent()
    rule(organiser, entrant(pairs, "dee"), "withdraw")
    assert [each.status for each in pairs.fixtures.filter(seats__entrant__user=users[3])] == ["walkover"] * 3
    told = [mail.to[0] for mail in sent(about="ruling") if "walkover" in mail.body]
    assert sorted(told) == [user.email for user in users[:3]]
    assert visit(None, "/leagues/winter/1/rulings/").text("#rulings").count("is a walkover for") == 3
    finish_all(pairs, {"ann": 5, "bob": 3})
    assert points(pairs) == {"ann": 24, "bob": 18, "cem": 12, "dee": 0}


@pytest.mark.slow
def test_walkovers_end_when_the_player_is_back(pairs, grounds, users):
    before = spreadsheet(pairs), list(pairs.fixtures.values_list("status", "game"))
    reversals.reverse(rulings.withdraw(entrant(pairs, "dee"), grounds), grounds)
    assert (spreadsheet(pairs), list(pairs.fixtures.values_list("status", "game"))) == before
    assert not users[3].players.exclude(bot="") and not pairs.rulings.standing()


@pytest.mark.slow
def test_a_deleted_account_gives_walkovers_until_a_substitute_comes(pairs, grounds, users):
    place = entrant(pairs, "dee")
    delete_account(users[3])
    running.sweep()
    assert pairs.fixtures.filter(status="walkover").count() == 3
    rulings.substitute(place, users[4], grounds, keeps_points=True)
    assert not pairs.fixtures.filter(status="walkover") and points(pairs)["eli"] == 8


@pytest.mark.slow
def test_a_substitute_without_the_results_ends_the_walkover_of_a_beaten_rival_too(pairs, grounds, users):
    place, before = entrant(pairs, "dee"), points(pairs)
    delete_account(users[3])
    running.sweep()
    rulings.substitute(place, users[4], grounds, keeps_points=False)
    running.sweep()
    assert not pairs.fixtures.filter(status="walkover")
    assert points(pairs) == {
        entrant(pairs, "eli").predecessors.get().name: before.pop("dee"),
        "eli": 0,
        **before,
    }


@pytest.mark.slow
def test_an_organiser_can_overrule_a_walkover(pairs, grounds, users):
    fixture = pairs.fixtures.get(round=1, seats__entrant__user=users[3])
    rulings.withdraw(entrant(pairs, "dee"), grounds)
    rulings.adjudicate(fixture, {0: 1, 1: 1}, grounds)
    assert pairs.fixtures.get(pk=fixture.pk).status == "adjudicated" and points(pairs)["dee"] == 5


@pytest.mark.slow
def test_a_withdrawn_player_is_marked_in_games_to_come(season, grounds):
    rulings.withdraw(entrant(season, "ann"), grounds)
    assert visit(None, "/leagues/winter/1/games/").text(".planned .gone") == "ann withdrawn"
    assert not visit(None, "/leagues/winter/1/cross-table/").html.select("tbody tr:last-child small")


@pytest.mark.slow
def test_finalists_keep_their_mark_after_a_penalty(users, grounds):
    season = start(make_season(games_each=1, finalists=2), users[:4])
    finish(season.fixtures.get(), {"dee": 9, "bob": 5, "cem": 3})
    rulings.penalise(entrant(season, "bob"), 6, grounds)
    marks = [("dee", "final"), ("cem", ""), ("ann", ""), ("bob", "final")]
    assert [(row["player"], row["zone"]) for row in spreadsheet(season)] == marks
    finish_all(season, {})
    closing.close(season)
    assert [(row["player"], row["zone"]) for row in spreadsheet(season)] == marks


@pytest.mark.slow
def test_a_void_makes_a_table_go_per_game(users, grounds):
    season = start(make_season(table_sizes=[2], games_each=3), users[:4])
    finish_all(season, {"ann": 9, "bob": 5, "cem": 3})
    assert not table(season).per_game
    rulings.void(
        season.fixtures.filter(seats__entrant__user=users[0]).get(seats__entrant__user=users[3]), grounds
    )
    assert [row.average for row in table(season).rows] == [8, 6, 4, Fraction(2)]
    assert order(season)[0] == "ann" and points(season)["bob"] > points(season)["ann"]
    Season.objects.update(per_game=False)
    assert order(now(season))[0] == "bob"
