"""Tell browsers and Celery, after the commit, that there is something new.

Both may fail without harm: browsers also poll, and the sweep finds whatever is due.
"""

import asyncio
from collections.abc import Iterable

from asgiref.sync import async_to_sync
from celery import current_app
from channels.layers import get_channel_layer
from django.db import transaction

PATIENCE = 1  # second; a frozen Redis must not hold up a move


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def announce(game_id: int | None, user_ids: Iterable[int | None]) -> None:
    """The message says only "changed". Each browser then fetches what it may see."""
    groups = [user_group(user_id) for user_id in set(user_ids) if user_id]
    groups += [game_group(game_id)] if game_id else []

    def push() -> None:
        async_to_sync(_send)(groups)

    transaction.on_commit(push, robust=True)


async def _send(groups: list[str]) -> None:
    layer = get_channel_layer()
    assert layer
    async with asyncio.timeout(PATIENCE):
        for group in groups:
            await layer.group_send(group, {"type": "changed"})


def nudge(task: str, *arguments: int) -> None:
    def send_task() -> None:
        current_app.send_task(task, arguments)

    transaction.on_commit(send_task, robust=True)
