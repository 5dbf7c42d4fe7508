"""Builders for leagues."""

from datetime import timedelta

from games.engines.power_grid import Build
from games.leagues import drawing, entering, running, standings
from games.leagues.models import Fixture, League, Season
from games.leagues.models.season import today
from games.leagues.seasons import fit_divisions
from tests.engines.positions import player, some_cities, turn
from tests.pages import visit
from tests.tables import fresh, make_user, put, submit


def make_season(organiser=None, slug="winter", **fields):
    league = League.objects.create(name=slug.title(), slug=slug)
    league.organisers.set([organiser] if organiser else [])
    usual = {"edition": "classic", "boards": ["usa"], "closes_on": today() + timedelta(days=30)}
    season = league.seasons.create(number=1, **usual | fields)
    fit_divisions(season)
    return season


def crowd(count, prefix="p"):
    return [make_user(f"{prefix}{number:02}") for number in range(count)]


def now(season):
    return Season.objects.get(pk=season.pk)


def start(season, users=()):
    entering.enter(season, users)
    drawing.draw(season)
    drawing.confirm(season, now(season).draws)
    while season.fixtures.filter(status="due").exists():
        running.sweep()
    return now(season)


def finish(fixture, money):
    """End a game so that money alone decides. `money` maps names to it, and the rest have none."""
    game = fresh(Fixture.objects.get(pk=fixture.pk).game)
    players = [
        player(50, cities=some_cities(21, game.board), money=money.get(each.name, 0))
        for each in game.players.all()
    ]
    to_move = next(each.seat for each in game.players.all() if not each.bot)
    put(game, turn("building", *players, seats=len(players), board=game.board, step=3, waiting=[to_move]))
    submit(game, Build(to_move, ()))
    running.sweep()


def finish_all(season, money):
    while fixture := season.fixtures.filter(status="running").first():
        finish(fixture, money)


def table(season, level=1):
    [found] = standings.tables(now(season), season.divisions.filter(level=level))
    return found


def points(season, level=1):
    return {row.entrant.name: row.points for row in table(season, level).rows}


def entrant(season, name):
    return season.entrants.get(user__username=name)


def preview(organiser, row, step, **entered):
    page = visit(organiser, f"/admin/leagues/{row._meta.model_name}/{row.pk}/{step}/")
    return page.press(".deed.main", **{"reason": "As <agreed>", **entered})


def rule(organiser, row, step, **entered):
    """Make a ruling through its pages. Returns the last, which may be a refusal."""
    page = preview(organiser, row, step, **entered)
    return page.press(".deed.main") if page.html.select("#preview") else page
