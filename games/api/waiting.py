"""Long polls that hold neither a thread nor a database connection.

An operation with nothing to tell calls `hold`. Its answer is then dropped here, on the event loop, and the
request is made again at each piece of news for its user, until it has something or its time is up.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from redis import RedisError

from games.api import errors
from games.live import updates

logger = logging.getLogger(__name__)

MAX_SECONDS = 50  # proxies commonly give up after 60
MAX_FOR_A_USER = 10  # at once, in one process
LOOK_ANYWAY_SECONDS = 10  # news can be lost
LEAST_PAUSE_SECONDS = 0.05  # so that a run of bots' moves costs few looks
SCOPE_KEY = "powergrid.wait"


class NotYet(Exception):
    """There is nothing to tell, and the request will be made again."""


@dataclass
class Wait:
    """What one request's operation and the event loop tell each other."""

    user_id: int = 0
    seconds: int = 0
    is_held: bool = False
    is_repeat: bool = False
    is_over: bool = False


def _wait_of(request: HttpRequest) -> Wait | None:
    wait: Wait | None = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
    return wait


def is_repeat(request: HttpRequest) -> bool:
    return bool((wait := _wait_of(request)) and wait.is_repeat)


def hold(request: HttpRequest, seconds: int) -> None:
    """Raises `NotYet`, until the request has waited so long."""
    if (wait := _wait_of(request)) and seconds and request.user.pk and not wait.is_over:
        wait.user_id, wait.seconds, wait.is_held = request.user.pk, seconds, True
        raise NotYet


class Waiting:
    """Stands before the pages. It also refuses a bad length, which `BodyLimit` would do with a page."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.waits: Counter[int] = Counter()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not scope["path"].startswith(settings.API_PATH):
            await self.application(scope, receive, send)
            return
        headers = dict(scope["headers"])
        length = int(headers.get(b"content-length", 0))
        if b"transfer-encoding" in headers:
            await _respond(send, errors.of_status(411).response())
        elif length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            await _respond(send, errors.of_status(413).response())
        elif scope["method"] != "GET" or length:
            await self.application(scope, receive, send)
        elif not await self.look(scope, wait := Wait(), send):
            await self.keep_waiting(scope, wait, receive, send)

    async def look(self, scope: dict[str, Any], wait: Wait, send: Any) -> bool:
        """Make the request once. True if it has been answered."""

        async def no_body() -> dict[str, Any]:
            return {"type": "http.request"}

        async def send_unless_held(message: dict[str, Any]) -> None:
            if not wait.is_held:
                await send(message)

        wait.is_held = False
        await self.application(scope | {SCOPE_KEY: wait}, no_body, send_unless_held)
        wait.is_repeat = True
        return not wait.is_held

    async def keep_waiting(self, scope: dict[str, Any], wait: Wait, receive: Any, send: Any) -> None:
        if self.waits[wait.user_id] >= MAX_FOR_A_USER:
            message = _("You can have %(limit)d requests waiting at once.") % {"limit": MAX_FOR_A_USER}
            await _respond(send, errors.Problem(429, "too_many_waits", message, retry_after=5).response())
            return
        self.waits[wait.user_id] += 1
        clock, woken = asyncio.get_running_loop().time, asyncio.Event()
        ends_at, departure = clock() + wait.seconds, asyncio.create_task(_departure(receive, woken))
        try:
            async with _news_for(wait.user_id, woken):
                # The first look is for whatever came before the news was listened to.
                while not departure.done() and not await self.look(scope, wait, send):
                    await asyncio.sleep(LEAST_PAUSE_SECONDS)
                    with suppress(TimeoutError):
                        async with asyncio.timeout(min(ends_at - clock(), LOOK_ANYWAY_SECONDS)):
                            await woken.wait()
                    woken.clear()
                    wait.is_over = clock() >= ends_at
        except asyncio.CancelledError:  # the server is stopping, and would log it as a fault
            if wait.is_held:
                await _respond(send, errors.of_status(503).response())
        finally:
            departure.cancel()
            self.waits -= Counter([wait.user_id])


async def _departure(receive: Any, woken: asyncio.Event) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    woken.set()


@asynccontextmanager
async def _news_for(user_id: int, woken: asyncio.Event) -> AsyncIterator[None]:
    """Without Redis there is no news, and the wait falls back on looking now and then."""
    layer, group = get_channel_layer(), updates.user_group(user_id)
    assert layer

    async def listen(channel: str) -> None:
        while True:
            await layer.receive(channel)
            woken.set()

    async def leave(channel: str) -> None:
        with suppress(RedisError):
            await layer.group_discard(group, channel)

    async with AsyncExitStack() as stack:
        try:
            channel = await layer.new_channel()
            stack.callback(asyncio.create_task(listen(channel)).cancel)
            stack.push_async_callback(leave, channel)
            await layer.group_add(group, channel)
        except RedisError as error:
            logger.warning("A waiting request gets no news: %r", error)
        yield


async def _respond(send: Any, response: HttpResponse) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
