"""Tell browsers and Celery, after the commit, that there is something new.

Both may fail without harm: browsers also poll, and the sweep finds whatever is due.
"""

import asyncio
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from celery import current_app
from channels.layers import get_channel_layer
from django.db import transaction
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)

SEND_TIMEOUT_SECONDS = 1  # a frozen Redis must not hold up a move
SKIP_AFTER_FAILURE_SECONDS = 2  # so that a request waits for a dead Redis only once
_skipping_until = 0.0


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def session_mark(session_key: str | None) -> str:
    """Names a session in a message, without the key that would open it."""
    return salted_hmac("socket", session_key or "", algorithm="sha256").hexdigest()


def announce(game_id: int | None, user_ids: Iterable[int | None], version: int | None = None) -> None:
    """The message says only "changed", and the game's version if that is new. Browsers fetch the rest.

    News for users alone may be that they have lost a seat or an invitation, so their sockets check.
    """
    groups = [user_group(user_id) for user_id in set(user_ids) if user_id]
    groups += [game_group(game_id)] if game_id else []
    news = {"id": secrets.token_hex(8), "game": game_id, "version": version, "check": game_id is None}
    _push(groups, {"type": "changed", **news})


def check_sockets(user_id: int) -> None:
    _push([user_group(user_id)], {"type": "check"})


def close_sockets(user_id: int, session_key: str | None) -> None:
    _push([user_group(user_id)], {"type": "signed_out", "session": session_mark(session_key)})


def nudge(task: str, *arguments: int) -> None:
    _after_commit(lambda: current_app.send_task(task, arguments), f"The task {task}{list(arguments)}")


def _push(groups: list[str], message: dict[str, Any]) -> None:
    _after_commit(
        lambda: asyncio.run_coroutine_threadsafe(_send(groups, message), _sending_loop()).result(),
        f"The update for {', '.join(groups[-1:])}",
    )


@cache
def _sending_loop() -> asyncio.AbstractEventLoop:
    """A connection to Redis belongs to one loop, and `async_to_sync` would make a new one for each move."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="updates", daemon=True).start()
    return loop


async def _send(groups: list[str], message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer
    async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
        for group in groups:
            await layer.group_send(group, message)


def _after_commit(send: Callable[[], object], what: str) -> None:
    def try_to_send() -> None:
        global _skipping_until
        if time.monotonic() < _skipping_until:
            return
        try:
            send()
        except Exception as error:  # whatever it is, the change is saved and must be acknowledged
            _skipping_until = time.monotonic() + SKIP_AFTER_FAILURE_SECONDS
            logger.warning("%s was not sent: %r", what, error)

    transaction.on_commit(try_to_send)
