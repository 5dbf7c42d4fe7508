"""The sweep's cost on PostgreSQL at 10,000 and 100,000 running games, with nothing due and with 50 alarms."""

import statistics
import time
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import tasks
from games.models import Game, Heartbeat, Player
from games.notifications.models import Notice
from tests.benchmarks._cluster import production
from tests.benchmarks._games import copies, late_game

SIZES, DUE = (10_000, 100_000), 50


def grow_to(size):
    """Every game has a clock, and one in ten a notice that is not due yet."""
    model = Game.objects.order_by("pk").first() or late_game(2, in_round=2)
    model.players.update(user=None)  # real seats belong to many people, and no index is so lopsided
    tomorrow = timezone.now() + timedelta(days=1)
    while missing := min(size - Game.objects.count(), 5000):
        games = copies(model, missing, with_log=False)
        Notice.objects.bulk_create(Notice(kind="turn", game=game, due_at=tomorrow) for game in games[::10])
    Notice.objects.update(due_at=tomorrow)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def timed(due):
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
    ringing = Player.objects.filter(alarm_at__isnull=False, stage=Player.Stage.RUNNING)
    Player.objects.filter(pk__in=ringing.values("pk")[:due]).update(alarm_at=timezone.now())
    connection.queries_log.clear()
    with CaptureQueriesContext(connection) as queries:
        start = time.perf_counter()
        tasks.sweep()
        tasks.send_mail()
        return 1000 * (time.perf_counter() - start), len(queries)


def measure(due, repeats):
    times, queries = zip(*(timed(due) for _ in range(repeats)), strict=True)
    return {"ms": round(statistics.median(times), 1), "queries": max(queries)}


def run():
    with production(webs=1, workers=0, beats=0) as (site, _):
        figures = {}
        for size in SIZES:
            site.call(grow_to, size)
            figures[str(size)] = {
                "nothing_due": site.call(measure, 0, 25),
                f"{DUE}_due": site.call(measure, DUE, 5),
            }
        return figures
