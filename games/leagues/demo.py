"""Sample leagues: one in mid-season, one between seasons, and a cup."""

from datetime import timedelta
from random import Random
from typing import Any

from django.db.models import F
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from accounts.models import User
from games import catalog
from games.actions.sitting import Sitting, locked
from games.demo import scenes
from games.leagues import closing, drawing, entering, launching, rulings, running, waiting
from games.leagues.calendar import keeping
from games.leagues.models import Fixture, League, Season
from games.leagues.models.season import today
from games.leagues.seasons import locked as locked_season
from games.models import Game, Move, Player

MORE_NAMES = ("gauss", "henry", "ion", "joule", "kelvin", "lumen", "maxwell", "newton")
LATECOMER = "oersted"
MOVES_SO_FAR = (20, 120)


def create_league(users: list[User], chance: Random) -> League:
    """Two divisions of seven, on a calendar. The first user plays in it, and organises it."""
    players = [*users, *(User.objects.create_user(scenes.free_name(name)) for name in MORE_NAMES)]
    about = "Four games each at tables of four, so all rivals meet twice. Newcomers are welcome."
    season = _start_season("Winter League", about, players, division_count=2, finalists=3)
    for fixture in season.fixtures.all():
        _play(fixture, players, chance, None if fixture.number <= 4 else chance.randint(*MOVES_SO_FAR))
    with scenes.unannounced(players):
        rulings.penalise(season.entrants.get(user=players[-1]), 2, rulings.Grounds(users[0], "Slow play"))
        _put_on_calendar(season, division_size=7)
    waiting.join(season, User.objects.create_user(scenes.free_name(LATECOMER)))
    _let_a_game_stall(season, but=users[0])
    season.league.announcements.create(
        title="Halfway there", text="The top three of division 1 will play the final."
    )
    return season.league


def create_cup(league: League, chance: Random) -> League:
    """For twelve of the league's players, in its semifinals."""
    players = _players_of(league)[:12]
    about = "Eight go on from the heats, and four play the final."
    season = _start_season(
        "Volt Cup", about, players, format="cup", games_each=1, semifinalists=8, finalists=4
    )
    for fixture in season.fixtures.all():
        _play(fixture, players, chance)
    for fixture in season.fixtures.filter(division=None):
        _play(fixture, players, chance, None if fixture.number == 1 else chance.randint(*MOVES_SO_FAR))
    return season.league


def create_league_between_seasons(league: League, chance: Random) -> League:
    """Four of the league's players are asked whether they play again."""
    players = _players_of(league)[:4]
    season = _start_season("Monthly Match", "One game a month. It runs by itself.", players, games_each=1)
    _play(season.fixtures.get(), players, chance)
    with scenes.unannounced(players):
        _put_on_calendar(season, signup_days=7, season_days=21, break_days=3)
        entering.sign_up(closing.close(season), players[1])
    return season.league


def _players_of(league: League) -> list[User]:
    return list(User.objects.filter(entrants__season__league=league).order_by("pk"))


def _start_season(name: str, about: str, players: list[User], **settings: Any) -> Season:
    slug = slugify(name)
    if League.objects.filter(slug=slug).exists():
        slug += f"-{get_random_string(4).lower()}"
    league = League.objects.create(name=name, slug=slug, about=about)
    league.organisers.add(players[0])
    entry = catalog.GAMES[catalog.DEFAULT]
    season = league.seasons.create(
        number=1,
        edition=next(iter(entry.ui.editions())),
        boards=list(entry.engine.boards[:3]),
        turn_time=scenes.CLOCK,
        closes_on=today() + timedelta(weeks=8),
        **settings,
    )
    with scenes.unannounced(players):
        entering.enter(season, players)
        drawing.draw(season)
        season.refresh_from_db()
        drawing.confirm(season, season.draws)
        _go_on(season)
    return season


def _put_on_calendar(season: Season, **settings: int) -> None:
    with keeping.changing(season.league) as calendar:
        for name, value in settings.items():
            setattr(calendar, name, value)


def _let_a_game_stall(season: Season, but: User) -> None:
    """So that the desk has a silent player and a late game to show."""
    awaited = Player.objects.filter(game__fixture__season=season, waiting_since__isnull=False)
    for player in awaited.exclude(user=but).order_by("game__move_count")[:1]:
        awaited.filter(pk=player.pk).update(strikes=2)
        Game.objects.filter(pk=player.game_id).update(started_at=F("started_at") - timedelta(weeks=3))


def _play(fixture: Fixture, players: list[User], chance: Random, moves: int | None = None) -> None:
    assert fixture.game_id
    with scenes.unannounced(players):
        with locked(fixture.game_id) as game:
            sitting, bot = Sitting(game), game.entry.bots[game.entry.levels[0]]
            while (seats := sitting.awaited()) and (moves is None or game.move_count < moves):
                player = sitting.players[seats[0]]
                sitting.play(player, bot(sitting.view(player), chance), Move.By.PERSON)
            sitting.save()
        _go_on(fixture.season)


def _go_on(season: Season) -> None:
    with locked_season(season.pk) as season:
        running.collect(season)
    while season.fixtures.filter(status=Fixture.Status.DUE).exists():
        launching.start_due()
