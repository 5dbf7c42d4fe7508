"""Games for the browser tests. These run in the site's own process, through `Site.call`."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils.crypto import get_random_string

from games.actions import lobby
from games.demo import scenes
from games.engines.power_grid import Offer, power_grid
from games.history.models import PROVISIONAL_GAMES, Rating
from games.models import Game
from tests.drills.visitors import sessions_for
from tests.engines.positions import play, player, position, turn
from tests.tables import game_at, make_user, open_table, play_on, start_game

TASKS = ("offer", "bid", "scrap", "buy", "build", "power", None)


def newcomers(count, length=6):
    names = (get_random_string(length, "abcdefghijkmnopqrstuvwxyz") for _ in range(count))
    return [make_user(name) for name in names]


def described(users, **games):
    paths = {name: game.get_absolute_url() for name, game in games.items()}
    return {"sessions": list(sessions_for(users).values()), **paths}


def every_phase(board, players):
    """The first user is to move in each, from round 4 on, with names as long as they come."""
    users, games = newcomers(players, length=30), {}
    edition = "recharged" if players == 6 else "classic"
    for task in TASKS:
        scene = scenes.Scene(
            "A table with a name that is as long as a name can be, or so",
            power_grid.boards.index(board),
            players,
            lambda view, task=task: view.task == task and view.round >= 4,
            edition,
        )
        with transaction.atomic():
            games[task or "over"] = scenes.stage(scene, users, Random(1), open_money=players == 6)
    return described(users, **games)


def other_pages():
    users = newcomers(6)
    games = scenes.create_games(users, Random(1))
    table = open_table(users[0], seats=5)
    users[0].holidays.create(first_day=users[0].today, last_day=users[0].today + timedelta(days=2))
    lobby.add_bot(table, users[0], "easy")
    return described(users, game=games[1], table=table) | {
        "profile": users[1].get_absolute_url(),
        "invitation": f"/invitations/{table.invitation_token}/",
    }


def positions():
    users = newcomers(3)
    me = player(5, 10, coal=2, oil=2, cities=["savannah"], money=80)
    states = {
        "offer": position("auction", me),
        "buy": turn("fuel", player(5, 10, cities=["savannah"])),
        "build": turn("building", me),
        "power": position(
            "power",
            player(5, 10, coal=4, oil=2, cities=["savannah", "tampa", "miami"]),
            player(4, coal=2, cities=["boston"]),
        ),
        "scrap": position("auction", player(7, 10, 13, oil=5), waiting=[0]),
    }
    return described(users, **{name: game_at(state, users) for name, state in states.items()})


def finished_game():
    users = newcomers(4, length=30)
    game = scenes.stage(scenes.Scene("Done", 1, 4, lambda view: view.result), users, Random(1))
    Rating.objects.filter(user__in=users).update(games=PROVISIONAL_GAMES)
    return described(users, game=game, profile=users[0])


def six_at_a_table():
    users = newcomers(6)
    return described(users, game=start_game(users, turn_time=timedelta(minutes=5)))


def use_setup(path, setup):
    Game.objects.filter(code=path.split("/")[2]).update(setup=setup)


def play_some(path, moves):
    play_on(Game.objects.get(code=path.split("/")[2]), until=lambda game: game.move_count >= moves)


def position_of(path):
    return power_grid.position(Game.objects.get(code=path.split("/")[2]).load_state())


def planning():
    """The first user waits in `auction` with a full hand of plants, and is to bid in `bid`."""
    users = newcomers(3)
    me = player(7, 20, 23, cities=["savannah", "atlanta"], money=128)
    state = position("auction", me, order=[1, 0, 2], market=[19, 26, 28, 32, 35, 36, 37, 46])
    return described(users, auction=game_at(state, users), bid=game_at(play(state, Offer(1, 32, 40)), users))
