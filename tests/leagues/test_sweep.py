"""The leagues' sweep follows the work that is due."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import seats
from games.leagues import running
from games.leagues.models import Chore, Season
from games.leagues.models.season import today
from tests.leagues.seasons import finish, make_season, start
from tests.pages import visit


def queries():
    with CaptureQueriesContext(connection) as made:
        running.sweep()
    return [each["sql"] for each in made]


def test_with_nothing_due_it_reads_no_game(season):
    running.sweep()
    idle = queries()
    assert len(idle) == 3 and not any("games_game" in sql for sql in idle)
    [about_fixtures] = [sql for sql in idle if "leagues_fixture" in sql]
    assert """"status" = 'due'""" in about_fixtures


@pytest.mark.slow
def test_an_ended_game_costs_the_same_however_many_run_elsewhere(users):
    def cost(slug):
        season = start(make_season(slug=slug, games_each=2), users[:3])
        running.sweep()
        seats.cancel(season.fixtures.first().game)
        made = queries()
        assert season.fixtures.first().status == "undecided" and not Chore.objects.exists()
        return len(made)

    assert cost("first") == cost("second") == cost("third")


@pytest.mark.slow
def test_a_deleted_game_is_noticed(season):
    running.sweep()
    season.fixtures.first().game.delete()
    running.sweep()
    assert season.fixtures.first().status == "undecided"


@pytest.mark.parametrize("way", ["form", "query"])
def test_a_later_closing_date_starts_the_next_round(season, organiser, later, way):
    later(days=31)
    finish(season.fixtures.first(), {})
    assert season.fixtures.last().status == "planned"
    day = today() + timedelta(days=9)
    if way == "form":
        visit(organiser, f"/admin/leagues/season/{season.pk}/change/").press("[name=_save]", closes_on=day)
    else:
        Season.objects.update(closes_on=day)
    running.sweep()
    assert season.fixtures.last().status == "running"
