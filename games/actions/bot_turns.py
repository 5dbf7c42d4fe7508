"""Let a bot make its move."""

import logging
import threading
from contextlib import suppress
from random import Random
from typing import Any

from games.actions import play
from games.bots import Bot
from games.models import Move, Player

logger = logging.getLogger(__name__)

# Threads share one interpreter: bots that thought at once would be no quicker, and pages would be slower.
_thinking = threading.Lock()


def think(bot: Bot, view: Any) -> Any:
    with _thinking:
        return bot(view, Random())


def move_bot(game_id: int) -> None:
    """One turn, each partial move of it thought out before the game is locked. Safe to run twice."""
    # One query, so that the decision and the state belong together.
    waiting = Player.objects.filter(game=game_id, game__bot_due_at__isnull=False, waiting_since__isnull=False)
    bots = waiting.exclude(bot="").select_related("game")
    with suppress(play.Stale):
        while (player := bots.first()) and player.game.entry.engine.is_partial(_move(player)):
            pass


def _move(player: Player) -> Any:
    entry, view = player.game.entry, player.game.view(player.seat)
    try:
        play.submit(player, player.decision, move := think(entry.bots[player.bot], view), Move.By.BOT)
    except play.Stale:
        raise
    except Exception:
        logger.exception("Game %s: the bot %r failed, and plays a safe move.", player.game.code, player.bot)
        play.submit(player, player.decision, move := entry.cautious(view, Random()), Move.By.BOT)
    return move
