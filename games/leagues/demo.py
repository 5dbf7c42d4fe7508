"""A sample league in mid-season."""

from datetime import timedelta
from random import Random

from django.utils.crypto import get_random_string

from accounts.models import User
from games import catalog
from games.actions.sitting import Sitting, locked
from games.demo import scenes
from games.leagues import drawing, entering, running
from games.leagues.models import Fixture, League, Season
from games.leagues.models.season import today
from games.leagues.seasons import locked as locked_season
from games.models import Move

MORE_NAMES = ("gauss", "henry", "ion", "joule", "kelvin", "lumen", "maxwell", "newton")
MOVES_SO_FAR = (20, 120)


def create_league(users: list[User], chance: Random) -> League:
    """Two divisions of seven. The first user plays in it, and organises it."""
    players = [*users, *(User.objects.create_user(scenes.free_name(name)) for name in MORE_NAMES)]
    with scenes.unannounced(players):
        season = _start_season(players)
    for fixture in season.fixtures.all():
        with scenes.unannounced(players):
            _play(fixture, chance, moves=None if fixture.number <= 4 else chance.randint(*MOVES_SO_FAR))
    with scenes.unannounced(players), locked_season(season.pk) as season:
        running.collect(season)
        season.league.announcements.create(
            title="Halfway there", text="The top three of division 1 will play the final."
        )
    return season.league


def _start_season(players: list[User]) -> Season:
    taken = League.objects.filter(slug="winter-league").exists()
    league = League.objects.create(
        name="Winter League",
        slug="winter-league" + (f"-{get_random_string(4).lower()}" if taken else ""),
        about="Four games each at tables of four, so all rivals meet twice. Newcomers are welcome.",
    )
    league.organisers.add(players[0])
    entry = catalog.GAMES[catalog.DEFAULT]
    season = league.seasons.create(
        number=1,
        edition=next(iter(entry.ui.editions())),
        boards=list(entry.engine.boards[:3]),
        turn_time=scenes.CLOCK,
        division_count=2,
        finalists=3,
        closes_on=today() + timedelta(weeks=8),
    )
    entering.enter(season, players)
    drawing.draw(season)
    season.refresh_from_db()
    drawing.confirm(season, season.draws)
    while season.fixtures.filter(status=Fixture.Status.DUE).exists():
        running.start_due()
    return season


def _play(fixture: Fixture, chance: Random, moves: int | None) -> None:
    assert fixture.game_id
    with locked(fixture.game_id) as game:
        sitting, bot = Sitting(game), game.entry.bots[game.entry.levels[0]]
        while (seats := sitting.awaited()) and (moves is None or game.move_count < moves):
            player = sitting.players[seats[0]]
            sitting.play(player, bot(sitting.view(player), chance), Move.By.PERSON)
        sitting.save()
