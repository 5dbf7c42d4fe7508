"""For the league's browser test. These run in the site's own process, through `Site.call`."""

import time
from random import Random

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.actions import bot_turns, play, seats
from games.demo.scenes import SQLITE_POLL_SECONDS
from games.models import Game, Player
from tests.drills.visitors import sessions_for
from tests.tables import make_user


def accounts(names):
    users = [make_user(name, is_staff=name == "steward", is_superuser=name == "steward") for name in names]
    return dict(zip(names, sessions_for(users).values(), strict=True))


def play_games(league, resigning=None):
    """Each awaited player submits what a bot would choose, until no game of the league is running."""
    chance, games = Random(1), Game.objects.filter(name__startswith=league)
    if resigning:
        seats.resign(Player.objects.filter(user=User.objects.get(username=resigning), game__in=games)[0])
    while game := games.filter(status="running").first():
        with transaction.atomic():  # some moves at a time, since each commit waits for the disk
            for _move in range(50):
                _move_in(game, chance)
        time.sleep(SQLITE_POLL_SECONDS)


def _move_in(game, chance):
    player = Player.objects.filter(game=game, waiting_since__isnull=False).select_related("game").first()
    if player and player.bot:
        bot_turns.move_bot(game.pk)  # the site's worker does not hear from this process
    elif player:
        play.submit(player, player.decision, game.entry.bots["easy"](player.game.view(player.seat), chance))


def results(league):
    """From the games alone: of the league's own rows, only each game's division is read."""
    games = Game.objects.filter(name__startswith=league).annotate(level=F("fixture__division__level"))
    return [
        (game.level, [(each.name, each.place, each.score, bool(each.absence)) for each in game.players.all()])
        for game in games
    ]
