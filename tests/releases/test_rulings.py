"""Seasons and rulings that an earlier release stored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.leagues import closing, reversals, rulings, running
from games.leagues.models import Entrant, Ruling
from games.refused import Refused
from tests.leagues.seasons import entrant, finish, finish_all, make_season, points, start, table

pytestmark = pytest.mark.slow


def upgrade():
    """Forgets what the release did not store, and migrates."""
    Ruling.objects.update(before=None)
    Ruling.objects.filter(penalty=0).update(entrant=None)
    Entrant.objects.update(zone="", successor=None, results_stand=False)
    migration = import_module("games.leagues.migrations.0008_earlier_rulings")
    migration.carry_over(apps, SimpleNamespace(connection=connection))


def test_a_closed_season_keeps_its_zones(users):
    season = start(make_season(games_each=1, table_sizes=[3], division_count=2, finalists=2), users)
    finish_all(season, {user.username: at for at, user in enumerate(users)})
    closing.close(season)
    upgrade()
    zones = [[row.zone for row in table(season, level).rows] for level in (1, 2)]
    assert zones == [["final", "final", "down"], ["up", "", ""]]


def test_earlier_rulings_can_be_reversed_unless_a_fact_is_lost(users):
    season, grounds = start(make_season(games_each=2), users[:4]), rulings.Grounds(users[5], "So")
    finish(first := season.fixtures.first(), {"ann": 9, "bob": 5, "cem": 3})
    made = [
        rulings.void(first, grounds),
        rulings.penalise(entrant(season, "ann"), 4, grounds),
        rulings.withdraw(entrant(season, "bob"), grounds),
    ]
    substitution = rulings.substitute(entrant(season, "dee"), users[4], grounds, keeps_points=False)
    upgrade()
    for ruling in made:
        reversals.reverse(ruling, grounds)
    with pytest.raises(Refused, match="from before"):
        reversals.reverse(substitution, grounds)
    assert points(season) == {"ann": 10, "bob": 6, "cem": 3, "eli": 0, "dee": 1}
    assert not users[1].players.exclude(bot="") and not table(season).per_game


def test_the_wins_of_someone_who_was_withdrawn_before_stand(users):
    season = start(make_season(games_each=3, table_sizes=[2]), users[:4])
    finish_all(season, {"dee": 9})
    season.entrants.filter(user=users[3]).update(status="withdrawn")
    upgrade()
    running.sweep()
    assert points(season)["dee"] == 24
