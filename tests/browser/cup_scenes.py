"""For the cup's browser test. These run in the site's own process, through `Site.call`."""

from games.leagues import rulings
from games.leagues.models import Season
from tests.drills.visitors import sessions_for
from tests.leagues import seasons
from tests.tables import make_user

NAMES = (  # noqa: SIM905
    "Amira Bastian Chloé Dmitri Eun-ji Farid Greta Hao Ilse Jonas Katya Lucien Minjun Noor Oskar Priya "
    "Quentin Rosa Sergei Tilda Umar Vera Wei Ximena Yann-with-a-long-name"
).split()


def draft():
    """Returns the organiser's session, and the address of the season's desk."""
    organiser = make_user("umpire")
    season = seasons.make_season(organiser, slug="open", games_each=2, table_sizes=[4, 5])
    return next(iter(sessions_for([organiser]).values())), season.desk_url


def _cup():
    return Season.objects.get(league__slug="open", number=1)


def start():
    seasons.start(_cup(), [make_user(name) for name in NAMES])


def finish(count):
    """Whoever has the earlier name wins."""
    for fixture in _cup().fixtures.filter(status="running")[:count]:
        seasons.finish(fixture, {name: 100 - at for at, name in enumerate(NAMES)})


def withdraw_a_semifinalist():
    cup = _cup()
    seat = cup.fixtures.knockouts().last().seats.last()
    rulings.withdraw(seat.entrant, rulings.Grounds(cup.league.organisers.get(), "Moving house"))
    return seat.entrant.name
