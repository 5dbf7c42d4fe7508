import json
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from accounts import tokens
from games.demo import scenes
from games.engines.protocol import Json
from games.leagues import demo
from games.models import Game
from powergrid.processes import prepare
from powergrid.web.links import absolute

SEED = 1  # the same positions each time; passwords and addresses are still random


class Command(BaseCommand):
    help = "Add sample players, games stopped in each phase, a finished game, open tables and leagues."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare.migrate()
        passwords = scenes.create_users()
        users = [{"username": user.username, "password": password} for user, password in passwords.items()]
        games = [_described(game) for game in scenes.create_games(list(passwords), Random(SEED))]
        first = demo.create_league(list(passwords), Random(SEED))
        more = (
            create(first, Random(SEED)) for create in (demo.create_cup, demo.create_league_between_seasons)
        )
        league, cup, between = (absolute(each.get_absolute_url()) for each in (first, *more))
        if options["json"]:
            for user, account in zip(users, passwords, strict=True):
                user["token"] = tokens.create(account, "Demo", can_play=True)
            self.stdout.write(
                json.dumps(
                    {"users": users, "games": games, "league": league, "cup": cup, "between_seasons": between}
                )
            )
            return
        self.stdout.write("Players and passwords (the first is to move in every game):")
        for user in users:
            self.stdout.write("  {username:12} {password}".format(**user))
        self.stdout.write("Games:")
        for game in games:
            self.stdout.write("  {url}  {phase:10} {board}".format(**game))
        self.stdout.write("A league, a cup, and a league between seasons, which the first player organises:")
        self.stdout.write(f"  {league}\n  {cup}\n  {between}")
        if not settings.SITE_URL_GIVEN:
            self.stdout.write("If the site is served at another address, set POWERGRID_URL for these links.")


def _described(game: Game) -> Json:
    return {
        "url": absolute(game.get_absolute_url()),
        "game": game.kind,
        "board": game.board,
        "phase": game.phase,
        "to_move": [player.name for player in game.players.all() if player.waiting_since],
    }
