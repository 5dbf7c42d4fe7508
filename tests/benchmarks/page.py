"""What the game page costs: gzipped script, queries and server time, early and late in a six-player game."""

import gzip
import re
import statistics
import time
from datetime import timedelta
from pathlib import Path

from django.contrib.staticfiles import finders
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.benchmarks._scratch import scratch_site
from tests.tables import NAMES, make_user, skip_to, start_game

REQUESTS = 30


def measure(client, url):
    with CaptureQueriesContext(connection) as queries:
        page = client.get(url).content
    count, times = len(queries), []
    for _ in range(REQUESTS):
        start = time.process_time()
        client.get(url)
        times.append(time.process_time() - start)
    scripts = [
        Path(finders.find(path)).read_bytes()
        for path in re.findall(r'<script[^>]*src="/static/([^"]+)', page.decode())
    ]
    return {
        "queries": count,
        "script_kb": round(sum(len(gzip.compress(script)) for script in scripts) / 1000, 1),
        "html_kb": round(len(gzip.compress(page)) / 1000, 1),
        "cpu_ms": round(1000 * statistics.median(times), 1),
    }


def run():
    with scratch_site():
        users, client, figures = [make_user(name) for name in NAMES], Client(), {}
        game = start_game(users, turn_time=timedelta(days=2))
        client.force_login(users[0])
        for name, in_round in (("early", 1), ("late", 7)):
            game = skip_to(
                game,
                lambda view, at=in_round: view.round >= at and view.task == "build" and view.waiting[0] == 0,
            )
            figures[name] = {"moves": game.move_count, **measure(client, game.get_absolute_url())}
        figures["plain_page_cpu_ms"] = measure(client, "/accounts/password/change/")["cpu_ms"]
        return figures
