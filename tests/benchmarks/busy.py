"""A page's time in the one-process site: idle, and while hard bots think without a pause."""

import statistics
import sys
import threading
import time

from django.test import Client

from games.actions import bot_turns
from powergrid.processes.embedded import THREAD_SWITCH_SECONDS, WORKER_THREADS
from tests.benchmarks._scratch import scratch_site
from tests.tables import NAMES, awaited, make_user, play_on, start_game

REQUESTS = 60


def median_ms(client, url):
    times = []
    for _ in range(REQUESTS):
        start = time.perf_counter()
        client.get(url)
        times.append(time.perf_counter() - start)
    return round(1000 * statistics.median(times), 1)


def run():
    with scratch_site():
        game = start_game([make_user(name) for name in NAMES[:4]])
        game = play_on(game, until=lambda game: game.round == 5)
        view, done = game.view(awaited(game)[0]), threading.Event()

        def think():
            while not done.is_set():
                bot_turns.think(game.entry.bots["hard"], view)

        sys.setswitchinterval(THREAD_SWITCH_SECONDS)
        idle = median_ms(Client(), game.get_absolute_url())
        for _ in range(WORKER_THREADS):
            threading.Thread(target=think, daemon=True).start()
        busy = median_ms(Client(), game.get_absolute_url())
        done.set()
        return {"idle_ms": idle, "busy_ms": busy, "ratio": round(busy / idle, 1)}
