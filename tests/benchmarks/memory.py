"""30 people use the one-process site for 50,000 requests, while its resident memory is read."""

import re
import sys
import tempfile
from collections import Counter
from datetime import timedelta
from pathlib import Path
from random import Random

from django.conf import settings
from django.core.management.base import CommandError
from django.http import QueryDict
from websockets.sync.client import connect

from accounts.models import User
from games.actions import play
from games.catalog import DEFAULT, ENGINES, GAMES
from games.engines.protocol import Settings
from games.models import Game
from games.ui.turn import Circumstances
from tests.benchmarks._cluster import memory_mb
from tests.benchmarks._games import session_of
from tests.sites import Site
from tests.tables import make_user, skip_to, start_game
from tests.web import fetch, headers_for

REQUESTS, READINGS = 50_000, 25
TABLES, PEOPLE_AT_A_TABLE = 10, 3
HTMX = {"HX-Request": "true"}
# What else someone opens at a turn, and how often.
BROWSING = {
    "/": 0.4,
    "{path}log/": 0.06,
    "{path}chat/": 0.06,
    "{path}seats/": 0.02,
    "{path}replay/?at={earlier}": 0.06,
    "/games/": 0.04,
    "/history/?page=1": 0.02,
    "/history/leaderboard/": 0.01,
    "/players/{name}/": 0.02,
    "/rules/": 0.01,
}


def deal(table, number):
    """A game on any board, with a bot at every other one. A table's first is under way already."""
    chance, names = Random(number), [f"table{table}seat{at}" for at in range(PEOPLE_AT_A_TABLE)]
    users = [
        User.objects.named(name).first() or make_user(name, language=chance.choice(settings.LANGUAGES)[0])
        for name in names
    ]
    kind = chance.choice([DEFAULT, DEFAULT, *GAMES])
    engine, bots = ENGINES[kind], [chance.choice(GAMES[kind].levels)] * (number % 2)
    board = chance.choice(engine.boards)
    edition, players = chance.choice(engine.editions_of(board)), len(users + bots)
    rules = Settings(board=board, edition=edition, players=players, revision=engine.revision)
    setup = engine.deal(rules, chance)
    game = start_game(users, bots, board, edition, setup=setup, kind=kind, turn_time=timedelta(days=1))
    if number < TABLES:
        game = skip_to(game, lambda view: view.round > table)
    sessions = [session_of(user) for user in users]
    return {"code": game.code, "path": game.get_absolute_url(), "names": names, "sessions": sessions}


def next_turn(code):
    """The form that a bot would send for whoever is awaited."""
    game = Game.objects.get(code=code)
    to_move = game.entry.engine.to_move(game.load_state())  # a bot may move before the players are read
    if not (player := game.players.filter(seat__in=to_move, waiting_since__isnull=False, bot="").first()):
        return {"is_over": not game.is_running}
    view, ui = game.view(player.seat), game.entry.ui
    move = game.entry.bots["easy"](view, Random(game.move_count))
    entries = ui.entries(move) or QueryDict()
    turn = ui.turn(view, entries, Circumstances())
    turn.ask()
    return {
        "seat": player.seat,
        "moves": game.move_count,
        "draft": [("decision", player.decision), *((name, v) for name, vs in entries.lists() for v in vs)],
        "button": turn.quote if turn.is_ready and turn.move == move else "pass",
    }


def play_for(code, seat, decision):
    """Placing dice takes more than one form, so that move is made directly. Returns whether it was."""
    player = Game.objects.get(code=code).players.get(seat=seat)
    if player.decision != decision or not player.waiting_since:
        return False
    game = player.game
    play.submit(player, decision, game.entry.bots["easy"](game.view(seat), Random(game.move_count)))
    return True


class Club:
    def __init__(self, site):
        self.site, self.chance, self.counts = site, Random(0), Counter()
        self.tables = [site.call(deal, table, table) for table in range(TABLES)]

    def ask(self, session, path, form=None, **headers):
        self.counts["requests"] += 1
        response = fetch(self.site, session, path, form, **headers)
        if response.status >= 400:
            raise CommandError(f"{path} got status {response.status}.")
        return response.text

    def poll(self, session, path, shown):
        """As a page does when its socket opens, and every minute."""
        if stamp := re.search(r'name="stamp" value="(.*?)"', shown):
            self.ask(session, f"{path}?stamp={stamp[1]}", **HTMX)

    def visit(self, number):
        table = self.tables[number]
        turn = self.site.call(next_turn, table["code"])
        if "seat" in turn:
            self.take_turn(table, turn)
            decision = dict(turn["draft"])["decision"]
            self.counts["played_directly"] += self.site.call(play_for, table["code"], turn["seat"], decision)
        elif turn["is_over"]:
            for session in table["sessions"]:
                self.ask(session, f"{table['path']}result/")
            self.ask(table["sessions"][0], f"{table['path']}review/", {"seat": 0})
            self.tables[number] = self.site.call(deal, number, TABLES + self.counts["games_finished"])
            self.counts["games_finished"] += 1

    def take_turn(self, table, turn):
        path, session, button = table["path"], table["sessions"][turn["seat"]], turn["button"]
        values = {"earlier": self.chance.randint(0, turn["moves"]), "name": table["names"][0], "path": path}
        for page, share in BROWSING.items():
            if self.chance.random() < share:
                self.ask(session, page.format(**values))
        shown = self.ask(session, path)
        address = f"ws://127.0.0.1:{self.site.port}/live/{table['code']}/"
        cookie = {"Cookie": headers_for(self.site, session)["Cookie"]}
        with connect(address, origin=self.site.url, additional_headers=cookie, proxy=None) as socket:
            socket.send("here")
            self.poll(session, path, shown)
            self.ask(session, f"{path}move/", turn["draft"], **HTMX)
            move = [*turn["draft"], ("doubted", button), ("play", button)]
            self.poll(session, path, self.ask(session, f"{path}move/", move, **HTMX))
        self.counts["turns"] += 1
        if self.chance.random() < 0.03:
            self.ask(session, f"{path}chat/", {"text": f"That was move {turn['moves']}."}, **HTMX)
        rival = table["sessions"][turn["seat"] - 1]
        self.ask(rival, self.chance.choice([path, path, "/"]) + "?stamp=old", **HTMX)


def run(requests=REQUESTS):
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        club, readings = Club(site), {}
        for goal in range(0, requests + 1, requests // READINGS):
            while club.counts["requests"] < goal:
                club.visit(club.chance.randrange(TABLES))
            readings[goal] = memory_mb(site, "VmRSS")
            print(f"{goal} requests: {readings[goal]} MB, {dict(club.counts)}", file=sys.stderr, flush=True)
        return {**club.counts, "resident_mb": readings, "peak_mb": memory_mb(site, "VmHWM")}
