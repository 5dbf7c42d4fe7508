"""A late six-player game on a real server: pages and moves against a minimal page, and with Redis frozen."""

import os
import time
from collections import defaultdict
from statistics import median

from django.core.management.base import CommandError

from games.live.updates import SKIP_AFTER_FAILURE_SECONDS
from tests.benchmarks._cluster import percentile_ms, processor_time, production
from tests.benchmarks._games import described, late_game, script
from tests.web import OpenTable, Table, fetch

WARM_UP, MOVES, FROZEN = 5, 60, 5
MINIMAL = "/accounts/logout/"  # the frame, a sentence and a button
GZIP = {"Accept-Encoding": "gzip"}


def set_up():
    game = late_game(6, in_round=6)
    return described(game, script(game, WARM_UP + MOVES + FROZEN))


class Stopwatch:
    def __init__(self, web):
        self.web, self.answers, self.work, self.sizes = web, *(defaultdict(list) for _ in range(3))

    def fetch(self, name, *request, **headers):
        start, worked = time.perf_counter(), processor_time(self.web)
        response = fetch(self.web, *request, **GZIP, **headers)
        self.answers[name].append(time.perf_counter() - start)
        self.work[name].append(processor_time(self.web) - worked)
        self.sizes[name].append(response.size)
        if response.status not in (200, 204):
            raise CommandError(f"The {name} got status {response.status}.")
        return response.text

    def take_turn(self, game, tables, seat, form):
        """Whoever is to move opens the page, and so sees that position first. The others keep theirs open."""
        path, sessions = game["path"], game["sessions"]
        self.fetch("minimal_page", sessions[seat], MINIMAL)
        own = tables[seat] = OpenTable(self.fetch("game_page", sessions[seat], path))
        before = Table(own.text).moves
        for rival, table in enumerate(tables):
            if Table(table.text).moves < before:
                table.show(
                    self.fetch("rivals_update", sessions[rival], f"{path}?{table.refresh}", **table.headers)
                )
            if Table(table.text).moves != before:
                raise CommandError("A rival got the old board.")
        if (
            Table(own.show(self.fetch("move", sessions[seat], f"{path}move/", form, **own.headers))).moves
            <= before
        ):
            raise CommandError(f"A move was not played: {form}")
        self.fetch("nothing_new", sessions[seat], f"{path}?{own.refresh}", **own.headers)

    def figures(self, name):
        medians = {
            kind: percentile_ms(times[name], 0.5)
            for kind, times in (("ms", self.answers), ("cpu_ms", self.work))
        }
        return medians | {
            "kb": round(median(self.sizes[name]) / 1000, 1),
            "ratio": round(medians["ms"] / percentile_ms(self.answers["minimal_page"], 0.5), 1),
            "cpu_ratio": round(medians["cpu_ms"] / percentile_ms(self.work["minimal_page"], 0.5), 2),
        }


def run():
    with production(webs=1, workers=0, beats=0) as (site, redis):
        game, (cold, usual, frozen) = site.call(set_up), (Stopwatch(site.webs[0]) for _ in range(3))
        steps = game["steps"]
        tables = [OpenTable(fetch(site.webs[0], session, game["path"]).text) for session in game["sessions"]]
        for at, step in enumerate(steps[:-FROZEN]):
            (cold if at < WARM_UP else usual).take_turn(game, tables, *step)
        redis.freeze()
        for step in steps[-FROZEN:]:
            frozen.take_turn(game, tables, *step)
            time.sleep(SKIP_AFTER_FAILURE_SECONDS)  # so that each of them tries Redis
        return {
            "after_moves": game["moves"],
            "moves": len(usual.answers["move"]),
            **{name: usual.figures(name) for name in usual.answers},
            "slowest_move_with_redis_frozen_ms": percentile_ms(frozen.answers["move"], 1),
            "load_average": round(os.getloadavg()[0], 1),
        }
