"""What the API costs: memory once it is loaded, and each kind of request in a four-player game."""

import gzip
import statistics
import time
import tracemalloc
from datetime import timedelta
from importlib import import_module

from django.conf import settings
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext, override_settings

from games.api import door
from tests.api.caller import Caller
from tests.benchmarks._games import copies
from tests.benchmarks._scratch import scratch_site
from tests.tables import NAMES, make_user, skip_to, start_game

REQUESTS = 15


def loading_mb():
    import_module(settings.ROOT_URLCONF)
    tracemalloc.start()
    import_module(door.URLCONF)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return round(size / 1e6, 1)


def measure(ask):
    times = []
    for _ in range(REQUESTS):
        connection.queries_log.clear()
        with transaction.atomic():
            with CaptureQueriesContext(connection) as queries:
                start = time.process_time()
                answer = ask()
                times.append(time.process_time() - start)
            transaction.set_rollback(True)
        assert answer.status_code == 200, answer.content
    return {
        "queries": len(queries),
        "gzipped_kb": round(len(gzip.compress(answer.content)) / 1000, 1),
        "cpu_ms": round(1000 * statistics.median(times), 1),
    }


def run():
    figures = {"loading_mb": loading_mb()}
    with scratch_site(), override_settings(API_REQUESTS_A_MINUTE={"user": 10_000}):
        users = [make_user(name) for name in NAMES[:4]]
        game = skip_to(
            start_game(users, turn_time=timedelta(days=2)),
            lambda view: view.round >= 5 and view.task == "build" and view.waiting[0] == 0,
        )
        copies(skip_to(start_game(users)), 19)
        caller = Caller(users[0])
        seen = caller.game(game)
        return figures | {
            "waiting_games": measure(lambda: caller.get("games", waiting=True)),
            "game": measure(lambda: caller.get(f"games/{game.code}")),
            "move": measure(lambda: caller.move(game, seen["choices"][-1]["move"], seen["decision"])),
            "records": measure(lambda: caller.get("records")),
        }
