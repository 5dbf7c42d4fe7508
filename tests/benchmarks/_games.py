"""Many games in mid-play, and the forms that people would send in them."""

from copy import copy
from datetime import timedelta
from random import Random

from django.db import transaction
from django.http import QueryDict
from django.test import Client

from accounts.models import User
from games.actions import play
from games.engines.power_grid import Settings, power_grid
from games.models import Game, Move, Player
from games.models.game import new_code, new_token
from games.ui.turn import Circumstances
from tests.tables import awaited, fresh, make_user, seat, skip_to, start_game, submit


def late_game(players, in_round, seed=0):
    users = [make_user(f"deal{seed}seat{at}") for at in range(players)]
    setup = power_grid.deal(Settings(board="usa", players=players), Random(seed), range(players))
    game = start_game(users, setup=setup, turn_time=timedelta(days=2))
    return skip_to(game, lambda view: view.round >= in_round)


def script(game, length, first=0):
    """The seat and the form of each move that a bot would go on with, from the `first` after now."""
    steps, chance, entry = [], Random(0), game.entry
    for _ in range(first):
        game = submit(game, entry.bots["easy"](game.view(awaited(game)[0]), chance))
    with transaction.atomic():
        while len(steps) < length and game.is_running:
            player = seat(game, awaited(game)[0])
            view = game.view(player.seat)
            move = entry.bots["easy"](view, chance)
            entries = entry.ui.entries(move) or QueryDict()
            turn = entry.ui.turn(view, entries, Circumstances(orders=player.orders))
            turn.ask()  # a doubt is answered beforehand
            button = turn.quote if turn.is_ready and turn.move == move else "pass"
            form = [(name, value) for name, values in entries.lists() for value in values]
            steps.append(
                (player.seat, [*form, ("decision", player.decision), ("doubted", button), ("play", button)])
            )
            chosen = turn.confirmed(button)
            play.submit(player, player.decision, chosen.move, orders=chosen.orders)
            game = fresh(game)
        transaction.set_rollback(True)
    return steps


def copies(game, count, *, with_log=True):
    """The same position at other tables. With a log, they have other people too."""
    game, players = fresh(game), list(game.players.all())
    games = Game.objects.bulk_create(
        [_changed(game, code=new_code(), invitation_token=new_token()) for _ in range(count)], 500
    )
    seats = [_changed(player, game_id=each.pk) for each in games for player in players]
    if with_log:
        names = [f"game{player.game_id}seat{player.seat}" for player in seats]
        users = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
        for player, user in zip(seats, users, strict=True):
            player.user = user
    placed = {(player.game_id, player.seat): player.pk for player in Player.objects.bulk_create(seats, 500)}
    moves = list(game.moves.select_related("player")) if with_log else []
    Move.objects.bulk_create(
        (
            _changed(move, game_id=each.pk, player_id=placed[each.pk, move.player.seat])
            for each in games
            for move in moves
        ),
        500,
    )
    return games


def _changed(row, **fields):
    row = copy(row)
    row._state.fields_cache = {}
    vars(row).update(id=None, **fields)
    return row


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def described(game, steps):
    sessions = [session_of(player.user) for player in Player.objects.filter(game=game).select_related("user")]
    return {
        "path": game.get_absolute_url(),
        "sessions": sessions,
        "moves": fresh(game).move_count,
        "steps": steps,
    }
