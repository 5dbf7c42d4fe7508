"""Sample players and games, made through the site's own lobby and moves."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils.crypto import get_random_string

from accounts.models import User
from games import catalog
from games.actions import lobby, quick_match, talking
from games.actions.sitting import Sitting, locked
from games.engines.protocol import Settings
from games.models import Game, Move, Pace
from games.notifications.models import Notice

NAMES = ("amber", "brass", "copper", "dynamo", "ember", "filament")
SQLITE_POLL_SECONDS = 0.1  # a writer that waits for SQLite tries again this often
ATTEMPTS = 20
CLOCK = timedelta(days=7)


@dataclass(frozen=True)
class Scene:
    """A game to stop at the first position that fits."""

    name: str
    board: int  # its place among the game's boards
    players: int
    stop: Callable[[Any], bool]
    edition: str = "classic"
    kind: str = catalog.DEFAULT
    bot: str = ""  # who plays up to there, if not the stand-in
    options: tuple[str, ...] = ()  # those that are on


def _asks(task: str, from_round: int, money: int = 0) -> Callable[[Any], bool]:
    return lambda view: view.task == task and view.round >= from_round and (not money or view.money >= money)


SCENES = (
    Scene("First Light", 0, 4, _asks("offer", 1)),
    Scene("Coast to Coast", 0, 3, _asks("bid", 5, money=60)),
    Scene("Old Iron", 2, 2, _asks("scrap", 1)),
    Scene("Long Lines", 6, 6, _asks("buy", 4)),
    Scene("Kettle On", 1, 4, _asks("build", 7, money=80), "recharged"),
    Scene("Two Networks", 7, 3, _asks("build", 3, money=30)),
    Scene("Evening Peak", 3, 6, _asks("power", 6), "recharged"),
    Scene("Lunch Break", 4, 5, _asks("offer", 4), "recharged"),
    Scene("Rhine Run", 1, 3, lambda view: view.result is not None),
    Scene("Still Air", 0, 4, _asks("bid", 3), "base", "dunkelflaute"),
    Scene("Grey Skies", 0, 3, _asks("spend", 2), "carbon", "dunkelflaute"),
    Scene("Six Dice", 0, 2, _asks("place", 5), "base", "dunkelflaute"),
    Scene("Last Light", 0, 2, lambda view: view.phase == "over", "carbon", "dunkelflaute"),
    Scene("Two Markets", 17, 3, _asks("buy", 2), "recharged"),
    Scene("Shopping List", 18, 3, _asks("buy", 1), "recharged"),
    Scene("Outback", 22, 2, _asks("offer", 2), "recharged"),
    Scene("Uptown", 24, 2, _asks("build", 2), "recharged"),
    Scene("Border Talks", 1, 4, lambda view: view.regions, "recharged", options=("pick_regions",)),
)


def free_name(name: str) -> str:
    return next(
        n for n in (f"{name}{at or ''}" for at in range(10_000)) if not User.objects.named(n).exists()
    )


def create_users() -> dict[User, str]:
    """New accounts each time, so that no existing one changes hands. Returns their passwords."""
    users = {}
    for name in NAMES:
        free = free_name(name)
        password = get_random_string(12)
        user = User.objects.create_user(
            free, f"{free}-{get_random_string(4).lower()}@example.invalid", password
        )
        EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
        users[user] = password
    return users


@contextmanager
def unannounced(users: list[User]) -> Iterator[None]:
    """One transaction that sends no mail. Keep it to one game: on SQLite it holds up the running site."""
    with transaction.atomic():
        yield
        Notice.objects.filter(user__in=users).delete()
    time.sleep(SQLITE_POLL_SECONDS)


def create_games(users: list[User], chance: Random) -> list[Game]:
    games = []
    for scene in SCENES:
        with unannounced(users):
            games.append(stage(scene, users, chance))
    settings = Settings(board=catalog.GAMES[catalog.DEFAULT].engine.boards[1], players=5)
    with unannounced(users):
        table = lobby.create(users[1], settings, name="New Year Grid")
        lobby.join(table, users[2])
        lobby.invite(table, users[1], users[0].username)
        rival = games[1].players.get(user=users[1])
        talking.say(rival, f"Good luck, @{users[0]}! I have my eye on that plant.")
    with unannounced(users):
        _open_tables(users[3:])
    return games


def _open_tables(users: list[User]) -> None:
    """For the Play page: two more tables, and someone in each slow queue."""
    engine = catalog.GAMES[catalog.DEFAULT].engine
    live: dict[str, Any] = {"turn_time": timedelta(minutes=5), "rated": True, "min_reliability": 90}
    lobby.join(lobby.create(users[0], engine.usual_settings(4), name="Friday Night", **live), users[1])
    slow: dict[str, Any] = {
        "turn_time": timedelta(days=1),
        "rated": True,
        "quick_auctions": True,
        "min_rating": 1000,
    }
    settings = Settings(board=engine.boards[7], players=3, revision=engine.revision)
    lobby.create(users[2], settings, name="Rising Sun", **slow)
    for user, pace in zip(users, (Pace.DAY, Pace.THREE_DAYS), strict=False):
        quick_match.enter(user, pace, kind=catalog.DEFAULT, seats=4, boards=[], takes_bots=False)


def stage(scene: Scene, users: list[User], chance: Random, **options: Any) -> Game:
    """The first user gets the seat that is to move."""
    entry = catalog.GAMES[scene.kind]
    engine = entry.engine
    board = engine.boards[scene.board]
    offered = engine.editions_of(board)
    settings = Settings(
        board=board,
        edition=scene.edition if scene.edition in offered else offered[0],
        players=scene.players,
        options=dict.fromkeys(scene.options, True) | options,
        revision=engine.revision,
    )
    setup, moves, to_move, rolls = _rehearse(entry, settings, scene, chance)
    seated = users[1 : scene.players]
    seated.insert(to_move[0] if to_move else 0, users[0])
    game = lobby.create(
        seated[0],
        settings,
        kind=scene.kind,
        name=scene.name,
        setup=engine.dump(setup),
        turn_time=CLOCK,
        rated=True,
    )
    for user in seated[1:]:
        lobby.join(game, user)
    with locked(game.pk) as game:
        sitting = Sitting(game, Random(rolls))
        for move in moves:
            sitting.play(sitting.players[move.seat], move, Move.By.PERSON)
        sitting.save()
    return game


def _rehearse(
    entry: catalog.Entry, settings: Settings, scene: Scene, chance: Random
) -> tuple[Any, list[Any], tuple[int, ...], str]:
    """The set-up, the moves, who is then to move, and the seed that gives the same rolls again."""
    engine, bot = entry.engine, entry.bots[scene.bot or entry.stand_in]
    for _attempt in range(ATTEMPTS):
        setup = engine.deal(settings, chance)
        state = engine.start(settings, setup)
        moves: list[Any] = []
        dice = Random(rolls := repr(setup))
        while True:
            seats = engine.to_move(state)
            view = engine.view(state, seats[0] if seats else None)
            plays_itself = seats and entry.orders.only_move(view, reveal_cash=False)
            if scene.stop(view) and not plays_itself:
                return setup, moves, seats, rolls
            if not seats:
                break
            moves.append(bot(view, chance))
            state, _ = engine.apply(state, engine.settle(state, moves[-1], dice))
    raise RuntimeError(f"No game reached the position for {scene.name}.")
