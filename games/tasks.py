"""Every task is safe to run twice, and whatever is due is a row that the sweep finds."""

import logging
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from games import bot_turns, lobby, timeouts
from games.models import Game, Player

logger = logging.getLogger(__name__)

BATCH = 200
BOT_GRACE = timedelta(seconds=5)  # after this, a bot's own task counts as lost


@shared_task
def move_bot(game_id: int) -> None:
    bot_turns.move_bot(game_id)


@shared_task
def sweep() -> None:
    timeouts.beat()
    now = timezone.now()
    alarms = Player.objects.filter(alarm_at__lte=now).order_by("alarm_at")
    for game_id, code, seat in alarms.values_list("game", "game__code", "seat")[:BATCH]:
        try:
            timeouts.ring(game_id, seat)
        except Exception:  # one broken game must not stop the others' clocks
            logger.exception("Game %s: the alarm of seat %d failed.", code, seat)
    lost = list(
        Game.objects.filter(bot_due_at__lte=now - BOT_GRACE)
        .order_by("bot_due_at")
        .values_list("pk", flat=True)[:BATCH]
    )
    # To the back of the line, so that a game that keeps failing starves no other.
    Game.objects.filter(pk__in=lost, bot_due_at__isnull=False).update(bot_due_at=now)
    for game_id in lost:
        move_bot.delay(game_id)
    for game_id in Game.objects.filter(expires_at__lte=now).values_list("pk", flat=True)[:BATCH]:
        lobby.expire(game_id)
