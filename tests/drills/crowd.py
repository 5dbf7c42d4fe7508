"""People who keep playing many games over HTTP, and note each move that they send."""

import http.client
import threading
from datetime import timedelta
from itertools import cycle

from games.models import Game, Move, Player
from tests.drills.visitors import sessions_for
from tests.servers import WAIT_SECONDS, until
from tests.tables import make_user, start_game
from tests.web import Table, fetch, plays

PAUSE = 0.1


def set_up_games(count, first=0):
    """Two people at each, and a bot at every other one."""
    games = {}
    for number in range(first, first + count):
        users = [make_user(f"player{number}{letter}") for letter in "ab"]
        game = start_game(users, ["easy"] * (number % 2), turn_time=timedelta(days=1))
        games[game.get_absolute_url()] = list(sessions_for(users).values())
    return games


def moves_in_person():
    moves = Move.objects.filter(by=Move.By.PERSON).select_related("game", "player")
    return sorted([move.game.get_absolute_url(), move.number, move.player.seat] for move in moves)


def waiting():
    """For whom each game waits, and since when; or None, if not for a person."""
    players = Player.objects.filter(waiting_since__isnull=False, bot="").select_related("game", "user")
    awaited = {
        player.game.get_absolute_url(): (player.name, player.waiting_since.timestamp()) for player in players
    }
    return {game.get_absolute_url(): awaited.get(game.get_absolute_url()) for game in Game.objects.all()}


class Crowd(threading.Thread):
    """Like a proxy, it turns to the next web process when one fails. It then presses again."""

    def __init__(self, webs, games):
        super().__init__(daemon=True)
        self.webs, self.games = list(webs), games
        self.acknowledged, self.failures, self.error = [], 0, None
        self.leaving = threading.Event()

    def run(self):
        seats = [
            (path, seat, session) for path, both in self.games.items() for seat, session in enumerate(both)
        ]
        try:
            for seat in cycle(seats):
                if self.leaving.wait(PAUSE):
                    return
                self.take_turn(*seat)
        except BaseException as error:
            self.error = error

    def take_turn(self, path, seat, session):
        table = Table(self.insist(session, path))
        while table.is_my_turn:
            post, before = table.next_post(), table.moves
            table = Table(self.insist(session, f"{path}move/", post))
            if plays(post):
                assert table.moves > before, post
                self.acknowledged.append([path, before + 1, seat])
                return

    def insist(self, session, path, post=None):
        def attempt():
            try:
                response = fetch(
                    self.webs[0], session, path, post, **({"HX-Request": "true"} if post else {})
                )
                if response.status == 200:
                    return response.text
            except (OSError, http.client.HTTPException):
                pass
            self.failures += 1
            self.webs.append(self.webs.pop(0))
            return None

        return until(attempt, f"an answer from {path}")

    def plays_on(self, moves=4):
        goal = len(self.acknowledged) + moves
        until(lambda: self.error or len(self.acknowledged) >= goal, "more moves")
        if self.error:
            raise self.error

    def plays_on_unharmed(self, moves=4):
        failures = self.failures
        self.plays_on(moves)
        assert self.failures == failures

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.leaving.set()
        self.join(WAIT_SECONDS)
        if self.error and not any(error):
            raise self.error
