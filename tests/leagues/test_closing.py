"""Who is honoured, and who moves, when a season closes."""

import pytest

from games.actions.account_deletion import delete_account
from games.leagues import closing, rulings
from tests.leagues.seasons import crowd, entrant, make_season, start, table
from tests.pages import visit


@pytest.fixture
def two_divisions(organiser):
    """p00 to p02 play one game in the first division, and p03 to p05 one in the second."""
    return start(make_season(organiser, division_count=2, table_sizes=[3], games_each=1, movers=1), crowd(6))


def decide(season, level, grounds):
    """In the order of the names."""
    fixture = season.fixtures.get(division__level=level)
    rulings.adjudicate(fixture, {seat.number: seat.entrant.user_id for seat in fixture.seats.all()}, grounds)


def trophy_holders(season):
    users = [each.user for each in season.entrants.filter(user__is_active=True)]
    return [user.username for user in users if visit(None, user.get_absolute_url()).html.select("#trophies")]


def test_when_a_leader_deletes_their_account_a_real_player_wins_and_goes_up(two_divisions, grounds):
    season = two_divisions
    for level in (1, 2):
        decide(season, level, grounds)
    for name in ("p00", "p03"):
        delete_account(entrant(season, name).user)
    following = closing.close(season)
    levels = dict(following.entrants.values_list("user__username", "division__level"))
    assert levels == {"p01": 1, "p04": 1, "p02": 2, "p05": 2}
    assert trophy_holders(season) == ["p01", "p04"]

    frozen = [(row.entrant.pk, row.place, row.zone) for row in table(season, 2).rows]
    delete_account(entrant(season, "p04").user)
    assert [(row.entrant.pk, row.place, row.zone) for row in table(season, 2).rows] == frozen


@pytest.mark.parametrize(("void", "holder"), [(1, "p03"), pytest.param(2, "p00", marks=pytest.mark.slow)])
def test_a_division_whose_games_are_all_void_gives_no_trophy(two_divisions, grounds, void, holder):
    season = two_divisions
    rulings.void(season.fixtures.get(division__level=void), grounds)
    decide(season, 3 - void, grounds)
    following = closing.close(season)
    assert trophy_holders(season) == [holder]
    assert following.entrants.count() == 6


@pytest.mark.slow
def test_nor_does_one_whose_games_everyone_abandoned(two_divisions, grounds):
    for fixture in two_divisions.fixtures.all():
        rulings.adjudicate(fixture, dict.fromkeys(range(3)), grounds)
    closing.close(two_divisions)
    assert trophy_holders(two_divisions) == []
