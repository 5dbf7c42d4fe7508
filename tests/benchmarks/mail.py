"""What one player is mailed when many games start together, and they never move: up to the first timeout."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from django.core import mail
from django.db import connection
from django.db.models import Min
from django.test.utils import CaptureQueriesContext, override_settings
from django.utils import timezone

from games.actions import timeouts
from games.models import Game, Player
from games.notifications.models import Notice
from games.sending import delivery
from tests.benchmarks._scratch import scratch_site
from tests.tables import make_user, start_game

CLOCK = timedelta(hours=4)


def measure(games, now):
    Game.objects.all().delete()
    reader, rival = make_user(f"reader{games}"), make_user(f"rival{games}")
    for _ in range(games):
        start_game([reader, rival], turn_time=CLOCK)
    mail.outbox, queries, end = [], [], now[0] + CLOCK + timedelta(minutes=10)
    while now[0] < end:
        for game, seat in Player.objects.filter(alarm_at__lte=now[0]).values_list("game", "seat"):
            timeouts.ring(game, seat)
        rival.notices.all().delete()
        while Notice.objects.filter(due_at__lte=now[0]).exists():
            connection.queries_log.clear()
            with CaptureQueriesContext(connection) as captured:
                delivery.send_due()
            queries.append(len(captured))
        due = [Player.objects.aggregate(at=Min("alarm_at")), Notice.objects.aggregate(at=Min("due_at"))]
        now[0] = min(each["at"] or end for each in due)
    return {
        "mails": len(mail.outbox),
        "largest_kb": round(max(len(each.message().as_bytes()) for each in mail.outbox) / 1000, 1),
        "queries_for_the_turn_mail": queries[0],
        "queries": sum(queries),
    }


def run():
    now = [datetime(2030, 1, 7, 9, tzinfo=UTC)]
    with (
        scratch_site(),
        override_settings(EMAIL_DELIVERY_BACKEND="django.core.mail.backends.locmem.EmailBackend"),
        patch.object(timezone, "now", lambda: now[0]),
        patch("games.live.updates.nudge"),
    ):
        return {f"{games}_games": measure(games, now) for games in (10, 200)}
