"""A late six-player game on a real server: pages and moves against a minimal page, and with Redis frozen."""

import os
import time
from collections import defaultdict

from django.core.management.base import CommandError

from games.live.updates import SKIP_AFTER_FAILURE_SECONDS
from tests.benchmarks._cluster import percentile_ms, processor_time, production
from tests.benchmarks._games import described, late_game, script
from tests.web import Table, fetch

WARM_UP, MOVES, FROZEN = 5, 60, 5
MINIMAL = "/accounts/logout/"  # the frame, a sentence and a button
HTMX = {"HX-Request": "true"}


def set_up():
    game = late_game(6, in_round=6)
    return described(game, script(game, WARM_UP + MOVES + FROZEN))


class Stopwatch:
    def __init__(self, web):
        self.web, self.answers, self.work = web, defaultdict(list), defaultdict(list)

    def fetch(self, name, *request, **headers):
        start, worked = time.perf_counter(), processor_time(self.web)
        response = fetch(self.web, *request, **headers)
        self.answers[name].append(time.perf_counter() - start)
        self.work[name].append(processor_time(self.web) - worked)
        if response.status not in (200, 204):
            raise CommandError(f"The {name} got status {response.status}.")
        return response.text

    def take_turn(self, game, seat, form):
        """Each page is the first sight of a new position, so that no cache flatters it."""
        path, session, rival = game["path"], game["sessions"][seat], game["sessions"][seat - 1]
        self.fetch("minimal_page", session, MINIMAL)
        before = Table(self.fetch("game_page", session, path))
        after = Table(self.fetch("move", session, f"{path}move/", form, **HTMX))
        if after.moves <= before.moves:
            raise CommandError(f"A move was not played: {form}")
        self.fetch("rivals_update", rival, f"{path}?stamp=old", **HTMX)
        self.fetch("nothing_new", session, f"{path}?stamp={after.stamp}", **HTMX)

    def figures(self, name):
        medians = {
            kind: percentile_ms(times[name], 0.5)
            for kind, times in (("ms", self.answers), ("cpu_ms", self.work))
        }
        return medians | {
            "ratio": round(medians["ms"] / percentile_ms(self.answers["minimal_page"], 0.5), 1),
            "cpu_ratio": round(medians["cpu_ms"] / percentile_ms(self.work["minimal_page"], 0.5), 1),
        }


def run():
    with production(webs=1, workers=0, beats=0) as (site, redis):
        game, (cold, usual, frozen) = site.call(set_up), (Stopwatch(site.webs[0]) for _ in range(3))
        steps = game["steps"]
        for at, step in enumerate(steps[:-FROZEN]):
            (cold if at < WARM_UP else usual).take_turn(game, *step)
        redis.freeze()
        for step in steps[-FROZEN:]:
            frozen.take_turn(game, *step)
            time.sleep(SKIP_AFTER_FAILURE_SECONDS)  # so that each of them tries Redis
        return {
            "after_moves": game["moves"],
            "moves": len(usual.answers["move"]),
            **{name: usual.figures(name) for name in usual.answers},
            "slowest_move_with_redis_frozen_ms": percentile_ms(frozen.answers["move"], 1),
            "load_average": round(os.getloadavg()[0], 1),
        }
