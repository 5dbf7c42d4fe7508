import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer

CENTURY_SECONDS = 100 * 365 * 24 * 60 * 60


class EmbeddedChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, made safe for the worker's threads, with groups that do not expire."""

    def __init__(self, **config: Any) -> None:
        super().__init__(group_expiry=CENTURY_SECONDS, **config)
        self.loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.loop and self.loop.is_running():  # else no socket is open
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self.loop)
