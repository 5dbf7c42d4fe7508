"""The leagues' sweep follows the work that is due."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import seats
from games.leagues import drawing, entering, launching, reversals, rulings, running
from games.leagues.models import Chore, Season
from games.leagues.models.season import today
from games.leagues.seasons import locked
from games.models import Game
from games.notifications.models import Notice
from tests.leagues.seasons import finish, make_season, now, preview, start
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


@pytest.mark.slow
def test_deciding_all_games_and_reversing_it_make_no_query_for_each(organiser, users, grounds, later):
    seasons = [start(make_season(organiser, f"of-{n}", games_each=n), users[:3]) for n in (1, 5)]
    later(days=31)
    running.sweep()
    assert "can never be resumed: Division 1 · Game 1" in preview(organiser, seasons[1], "settle").text(
        "#lasting"
    )
    costs = []
    for season in seasons:
        with CaptureQueriesContext(connection) as made:
            rulings.settle_all(season, grounds, by_position=True)
            reversals.reverse(season.rulings.get(kind="settled"), grounds)
        costs.append(len(made))
    assert costs[0] == costs[1]


@pytest.mark.slow
def test_games_decided_at_once_end_over_several_sweeps_unless_reversed(
    users, grounds, later, monkeypatch, sent
):
    season = start(make_season(games_each=3), users[:3])
    later(days=31)
    sent()
    rulings.settle_all(season, grounds, by_position=False)
    assert [mail.body.count("is void") for mail in sent(about="ruling")] == [3, 3, 3]
    reversals.reverse(season.rulings.get(fixture__number=3), grounds)
    monkeypatch.setattr(running, "ENDING_SECONDS", -1)
    for still_running in (2, 1, 1):
        running.sweep()
        assert Game.objects.filter(status="running").count() == still_running
    assert season.fixtures.get(game__status="running").status == "running" and not Chore.objects.exists()


def test_starting_a_season_takes_few_queries_a_game(users):
    season = make_season(games_each=12)
    entering.enter(season, users[:4])
    drawing.draw(season)
    with locked(season.pk) as season:
        drawing.start(season)
    with CaptureQueriesContext(connection) as made:
        launching.start_due()
    assert season.fixtures.filter(status="running", game__status="running").count() == 12
    assert Notice.objects.filter(kind="start").count() == 48
    assert len(made) <= 20 + 5 * 12


def test_a_game_that_cannot_start_holds_up_no_other(users, monkeypatch, caplog):
    def plan(season, fixture, playing):
        assert fixture.number != 2
        return usual(season, fixture, playing)

    usual, season = launching._plan, make_season(games_each=3)
    monkeypatch.setattr(launching, "_plan", plan)
    entering.enter(season, users[:4])
    drawing.draw(season)
    drawing.confirm(season, now(season).draws)
    assert list(season.fixtures.values_list("status", flat=True)) == ["running", "due", "running"]
    assert Game.objects.count() == 2 and caplog.text.count("could not be started") == 1
