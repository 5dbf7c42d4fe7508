"""Games of Dunkelflaute for the browser tests. These run in the site's own process, through `Site.call`."""

from random import Random

from django.db import transaction
from msgspec.structs import replace

from games.demo import scenes
from games.engines.dunkelflaute import Finish, dunkelflaute
from games.engines.dunkelflaute.state import Visit
from tests.browser.scenes import described, newcomers
from tests.dunkelflaute.positions import placing
from tests.tables import put, start_game, submit

NAME = "A table with a name that is as long as a name can be, or so"


def every_phase(players, name_length=30):
    """The first user is to move in each but the last two, with a full park."""
    users, games = newcomers(players, length=name_length), {}
    edition = "carbon" if players == 4 else "base"
    stops = {
        task: lambda view, task=task: view.task == task and view.round >= 6 and any(view.claims)
        for task in ("bid", "remove", "spend", "place")
    }
    stops |= {"roll": stops["bid"], "waiting": stops["place"], "over": lambda view: view.places}
    for name, stop in stops.items():
        with transaction.atomic():
            scene = scenes.Scene(NAME, 0, players, stop, edition, dunkelflaute.key, bot="easy")
            games[name] = scenes.stage(scene, users, Random(1))
    submit(games["waiting"], Finish(games["waiting"].players.get(user=users[0]).seat))
    state = games["roll"].load_state()
    put(
        games["roll"],
        replace(state, phase="overtime", visits=tuple(Visit(p.park, p.houses) for p in state.players)),
    )
    return described(users, **games)


def a_hand():
    users = newcomers(2)
    state = placing(["nuclear-plant", "gas-turbine", "rooftop-solar", "battery-bank"], (1, 1, 4, 5), houses=8)
    return described(users, game=put(start_game(users, kind=dunkelflaute.key), state))


def someone():
    return described(newcomers(1))
