"""Let a bot make its move."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from games.actions import play
from games.bots import Bot, ask, is_slow
from games.engines.protocol import Event
from games.live import updates
from games.models import Move, Player
from games.reading.log import events_seen

logger = logging.getLogger(__name__)

# Threads share one interpreter: bots that thought at once would be no quicker, and pages would be slower.
_thinking = threading.Lock()
_thinking_slowly = threading.Lock()  # a second one, so that no quick bot waits for a slow one


def think(bot: Bot, view: Any, log: Callable[[], Sequence[Event]] = list) -> Any:
    with _thinking_slowly if is_slow(bot) else _thinking:
        return ask(bot, view, Random(), log)


def move_bot(game_id: int) -> None:
    """One turn of a quick bot. If only slow ones are to move, the game is passed on to their queue."""
    awaited = _awaited(game_id)
    if quick := next((player for player in awaited if not _is_slow(player)), None):
        _play_turn(quick)
    elif awaited:
        updates.nudge("games.tasks.move_slow_bot", game_id)


def move_slow_bot(game_id: int) -> None:
    if slow := next(filter(_is_slow, _awaited(game_id)), None):
        _play_turn(slow)


def _awaited(game_id: int) -> list[Player]:
    """One query, so that the decision and the state belong together."""
    waiting = Player.objects.filter(game=game_id, game__bot_due_at__isnull=False, waiting_since__isnull=False)
    return list(waiting.exclude(bot="").select_related("game"))


def _is_slow(player: Player) -> bool:
    bot = player.game.entry.bots.get(player.bot)
    return bot is not None and is_slow(bot)


def _play_turn(player: Player | None) -> None:
    """Each partial move is thought out before the game is locked. Safe to run twice."""
    with suppress(play.Stale):
        while player and player.game.entry.engine.is_partial(_move(player)):
            player = next((each for each in _awaited(player.game_id) if each == player), None)


def _move(player: Player) -> Any:
    entry, view = player.game.entry, player.game.view(player.seat)
    try:
        move = think(entry.bots[player.bot], view, partial(events_seen, player.game, player.seat))
        play.submit(player, player.decision, move, Move.By.BOT)
    except play.Stale:
        raise
    except Exception:
        logger.exception("Game %s: the bot %r failed, and plays a safe move.", player.game.code, player.bot)
        play.submit(player, player.decision, move := entry.cautious(view, Random()), Move.By.BOT)
    return move
