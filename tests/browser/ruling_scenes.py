"""For the rulings' browser test. This runs in the site's own process, through `Site.call`."""

from games.leagues import running, waiting
from tests.drills.visitors import sessions_for
from tests.leagues.seasons import crowd, make_season, start
from tests.tables import make_user, skip_to


def season_under_way():
    """Seven play three games each, so one has only two. Returns the organiser's session, and the desk."""
    organiser = make_user("referee")
    season = start(make_season(organiser, slug="rulings", games_each=3, finalists=2), crowd(7, "lineman"))
    for fixture in season.fixtures.all()[:2]:
        skip_to(fixture.game)
    running.sweep()
    waiting.join(season, make_user("latecomer"))
    [session] = sessions_for([organiser]).values()
    return session, season.desk_url
