"""Two people at a table with a live clock. These run in the site's own process, through `Site.call`."""

from datetime import timedelta

from django.utils import timezone

from games.actions.sitting import locked, publish
from games.engines.power_grid import Offer, Pass
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.plan import BuildPlan, FuelPlan, Orders
from games.models import Game
from tests.browser.scenes import described, newcomers
from tests.engines.positions import play, player, position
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


def auctions():
    """The first user has a plan for later, and is to offer, is to bid, or waits for a rival's bid."""
    users = newcomers(3)
    me = player(7, 20, 23, cities=["savannah", "atlanta"], money=128)
    state = position("auction", me, order=[1, 0, 2], market=[19, 26, 28, 32, 35, 36, 37, 46])
    offered = play(state, Offer(1, 32, 40))
    states = {"offer": play(state, Pass(1)), "bid": play(offered, Pass(2)), "waiting": offered}
    games = {name: game_at(state, users, turn_time=timedelta(minutes=5)) for name, state in states.items()}
    cities = BuildPlan(state.round, ("jacksonville", "tampa", "raleigh"), 70)
    plan = Orders(fuel=FuelPlan(state.round, NO_FUEL, 30, (20, 23)), build=cities, best_run_in=(state.round,))
    users[0].players.update(orders=plan.dump())
    return described(users, **games)


def leave_seconds(path, seconds):
    """As if whoever is to move had thought until so little was left."""
    with locked(Game.objects.get(code=path.split("/")[2]).pk) as game:
        deadline = timezone.now() + timedelta(seconds=seconds)
        game.players.exclude(deadline=None).update(deadline=deadline, alarm_at=deadline)
        publish(game)
