"""Builders for users and stored games."""

from random import Random

from allauth.account.models import EmailAddress
from msgspec.structs import asdict, replace

from accounts import guests
from accounts.models import User
from games.actions import lobby, play
from games.actions.sitting import Sitting, locked
from games.catalog import ENGINES
from games.engines.power_grid import Settings
from games.models import Game, Move

NAMES = ("ann", "bob", "cem", "dee", "eli", "fay")
PASSWORD = "correct horse battery"


def make_user(name, **fields):
    user = User.objects.create_user(name, fields.pop("email", f"{name}@example.org"), PASSWORD, **fields)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


def make_guest(name="gus"):
    return guests.create(name)


def open_table(host, seats=3, board="usa", regions=(), **fields):
    return lobby.create(host, Settings(board=board, players=seats, regions=regions), **fields)


def start_game(
    users, bots=(), board=None, edition=None, options=None, setup=None, kind="powergrid", **fields
):
    """The users sit in this order, then the bots, and that is the turn order too."""
    engine = ENGINES[kind]
    usual = engine.usual_settings(len(users) + len(bots))
    settings = replace(
        usual, board=board or usual.board, edition=edition or usual.edition, options=options or {}
    )
    setup = setup or engine.deal(settings, Random(0), range(settings.players))
    game = lobby.create(users[0], settings, kind=kind, setup=engine.dump(setup), **fields)
    for user in users[1:]:
        lobby.follow_link(game, user)
        lobby.join(game, user)
    for level in bots:
        lobby.add_bot(game, users[0], level)
    return fresh(game)


def game_at(state, users, bots=(), **fields):
    """A stored game in a position from tests.engines.positions."""
    seated = users[: len(state.players) - len(bots)]
    game = start_game(seated, bots, state.board, state.edition, asdict(state.options), **fields)
    return put(game, state)


def put(game, state):
    with locked(game.pk) as game:
        sitting = Sitting(game)
        sitting.state = state
        sitting.save()
    return fresh(game)


def fresh(game):
    return Game.objects.get(pk=game.pk)


def seat(game, number):
    return game.players.get(seat=number)


def submit(game, *moves):
    for move in moves:
        player = seat(game, move.seat)
        play.submit(player, player.decision, move)
    return fresh(game)


def awaited(game):
    return list(game.players.filter(waiting_since__isnull=False).values_list("seat", flat=True))


def play_on(game, until=lambda game: False, bot="easy"):
    """Make a bot's moves for whoever is awaited, as if in person."""
    chance = Random(0)
    while (game := fresh(game)).is_running and not until(game):
        submit(game, game.entry.bots[bot](game.view(awaited(game)[0]), chance))
    return game


def skip_to(game, until=lambda view: False):
    """Like `play_on`, but in one sitting, which is far quicker. `until` gets a spectator's view."""
    chance, bot = Random(0), game.entry.bots["easy"]
    with locked(game.pk) as game:
        sitting = Sitting(game, Random(0))
        while (seats := sitting.awaited()) and not until(sitting.engine.view(sitting.state, None)):
            player = sitting.players[seats[0]]
            sitting.play(player, bot(sitting.view(player), chance), Move.By.PERSON)
            sitting.follow_orders()
        sitting.save()
    return fresh(game)
