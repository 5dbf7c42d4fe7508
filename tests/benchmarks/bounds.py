"""What the dearest requests cost with very long games, very many games and a large season."""

import statistics
import time
import tracemalloc
from contextlib import contextmanager

from django.db import connection
from django.urls import reverse

from accounts.models import User
from games.actions import importing, lobby
from games.engines.record import write_record
from games.leagues import drawing, entering, running
from games.models import Game
from tests.benchmarks._scratch import scratch_site
from tests.history.long_games import long_record
from tests.leagues.seasons import make_season, now
from tests.pages import client_for, visit
from tests.tables import make_user

LONGEST, TIMES_AS_LONG, REPEATS = 19_600, 16, 9
HOME_GAMES, EXPORTED_GAMES, SEASON_PLAYERS = 200, (20, 200), 500


class Watch:
    """Counts queries, and finds the longest transaction in processor time."""

    def __init__(self):
        self.queries, self.began, self.longest = 0, 0, 0

    def __call__(self, execute, sql, params, many, context):
        self.queries += 1
        if sql.startswith("BEGIN"):
            self.began = time.process_time()
        result = execute(sql, params, many, context)
        if connection.in_atomic_block:
            self.longest = max(self.longest, time.process_time() - self.began)
        return result


@contextmanager
def measured():
    figures, watch, start = {}, Watch(), time.process_time()
    with connection.execute_wrapper(watch):
        yield figures
    figures |= {"ms": round(1000 * (time.process_time() - start), 1), "queries": watch.queries}
    if watch.longest:
        figures["longest_transaction_ms"] = round(1000 * watch.longest)


def request(client, path, status=200, **headers):
    with measured() as figures:
        response = client.get(path, headers=headers)
    assert response.status_code == status, path
    return figures | {"kb": round(len(response.content) / 1000)}


def median(samples):
    return sorted(samples, key=lambda each: each["ms"])[len(samples) // 2]


def long_games(user):
    usual = long_record(0)
    games, figures, client = {}, {}, client_for(None)
    for idle in (0, TIMES_AS_LONG * len(usual.moves), LONGEST):
        content = write_record(long_record(idle))
        with measured() as figures["import"]:
            game = importing.import_record(content, user)
        games[game.move_count] = game
    with measured() as figures["playing_on"]:
        importing.play_on(game, user, game.move_count - 1, 0)
    request(client, reverse("result", args=[importing.import_record(write_record(usual)).code]))  # warms up
    figures["first_result"] = {
        n: request(client, f"{game.get_absolute_url()}result/") for n, game in games.items()
    }
    for page in ("log/", "replay/?at=0", "replay/?at={middle}", "replay/?at={last}", "result/"):
        paths = {n: game.get_absolute_url() + page.format(middle=n // 2, last=n) for n, game in games.items()}
        turns = [{n: request(client, path) for n, path in paths.items()} for _ in range(REPEATS)]
        figures[page] = {n: median([turn[n] for turn in turns]) for n in games}
        for n, each in figures[page].items():
            each["ratio"] = round(statistics.median(t[n]["ms"] / t[len(usual.moves)]["ms"] for t in turns), 2)
    return figures


def home(user):
    for _ in range(HOME_GAMES):
        lobby.create_against_bots(user)
    page = visit(user, "/")
    again = page.html.select_one("#live")["hx-get"]
    return {
        "page": median([request(page.client, "/") for _ in range(REPEATS)]),
        "nothing_new": median([request(page.client, again, 204, hx_request="true") for _ in range(REPEATS)]),
    }


def your_data(user):
    content, figures, client = write_record(long_record(0)), {}, client_for(user)
    for count in EXPORTED_GAMES:
        for _ in range(count - user.players.count()):
            importing.import_record(content).players.filter(seat=0).update(user=user)
        with measured() as figures[count]:
            size = sum(map(len, client.get(reverse("export"))))
        tracemalloc.start()
        sum(map(len, client.get(reverse("export"))))
        figures[count] |= {"kb": size // 1000, "peak_memory_kb": tracemalloc.get_traced_memory()[1] // 1000}
        tracemalloc.stop()
    return figures


def season():
    users = User.objects.bulk_create(
        User(username=f"p{n}", folded_name=f"p{n}") for n in range(SEASON_PLAYERS)
    )
    season = make_season(users[0])
    entering.enter(season, users)
    drawing.draw(season)
    with measured() as figures:
        drawing.confirm(season, now(season).draws)
        while season.fixtures.filter(status="due").exists():
            running.sweep()
    return figures | {"games": Game.objects.filter(fixture__season=season).count()}


def run():
    with scratch_site():
        return {
            "long_games": long_games(make_user("ann")),
            "home": home(make_user("bob")),
            "your_data": your_data(make_user("cem")),
            "season": season(),
        }
