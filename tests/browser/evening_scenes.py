"""Two people at a table with a live clock. These run in the site's own process, through `Site.call`."""

from datetime import timedelta

from django.utils import timezone

from games.actions.sitting import locked, publish
from games.models import Game
from tests.browser.scenes import described, newcomers
from tests.engines.positions import player, position
from tests.tables import game_at, start_game

LIVE = {"turn_time": timedelta(minutes=1)}


def evening():
    """The first user is to move, and in `build` two bots build next."""
    users = newcomers(2)
    builders = [
        player(5, 10, cities=[city], money=80) for city in ("savannah", "boston", "chicago", "denver")
    ]
    building = position("building", *builders, waiting=[0, 3, 2, 1])
    return described(
        users,
        auction=start_game(users, ["easy"], **LIVE),
        build=game_at(building, users, ["easy", "easy"], **LIVE),
        planning=game_at(
            position("auction", player(7, 20, 23, cities=["savannah"]), seats=2, order=[1, 0]), users, **LIVE
        ),
        dice=start_game(users, kind="dunkelflaute", **LIVE),
    )


def leave_seconds(path, seconds):
    """As if whoever is to move had thought until so little was left."""
    with locked(Game.objects.get(code=path.split("/")[2]).pk) as game:
        deadline = timezone.now() + timedelta(seconds=seconds)
        game.players.exclude(deadline=None).update(deadline=deadline, alarm_at=deadline)
        publish(game)
