"""The sockets through which pages learn that they should refetch."""

import logging
import time
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.urls import re_path
from redis import RedisError

from games.live import updates
from games.models import Game

logger = logging.getLogger(__name__)

RECHECK_ACCESS_SECONDS = 300  # in case the news of its end was lost
CONNECT_AGAIN = 1012  # a close code: the browser opens a new socket, as whoever it is by then


class _Session(SessionStore):
    """Only read: the session of a socket may be out of date, and only a page can renew its cookie."""

    key_salt = SessionStore().key_salt  # it would follow the class's name

    def flush(self) -> None:
        pass

    def cycle_key(self) -> None:
        pass


@database_sync_to_async
def groups_for(session_key: str | None, code: str | None) -> list[str]:
    request = HttpRequest()
    request.session = _Session(session_key)
    user = get_user(request)
    groups = [updates.user_group(user.pk)] if user.pk else []
    if not code:
        return groups
    game_id = Game.objects.visible_to(user).filter(code=code).values_list("pk", flat=True).first()
    return [*groups, updates.game_group(game_id)] if game_id else []


class Changes(AsyncWebsocketConsumer):
    """Follows the user's own games and, if the address names one, a game that they may see."""

    closed = False
    last_news = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except (RedisError, DatabaseError) as error:
            logger.warning("The socket at %s was dropped: %r", scope["path"], error)
            with suppress(RuntimeError, OSError):  # it may be closed already
                await send({"type": "websocket.close", "code": CONNECT_AGAIN})

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class visits the database's thread for each message, where all sockets would queue.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        self.session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        self.groups = groups = await self.allowed_groups()  # the base class leaves them on disconnect
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await (self.accept() if groups else self.close())

    async def allowed_groups(self) -> list[str]:
        self.checked_at = time.monotonic()
        groups: list[str] = await groups_for(self.session_key, self.scope["url_route"]["kwargs"].get("code"))
        return groups

    async def changed(self, message: dict[str, Any]) -> None:
        """Whoever has lost access hears this once more, so that their page finds out."""
        if message.get("id") == self.last_news:  # a player's socket is in the game's group and their own
            return
        self.last_news = message.get("id", "")
        if not self.closed:
            await self.send("changed")
        if message.get("check") or time.monotonic() > self.checked_at + RECHECK_ACCESS_SECONDS:
            await self.check(message)

    async def check(self, message: dict[str, Any]) -> None:
        if await self.allowed_groups() != self.groups:
            await self.hang_up()

    async def signed_out(self, message: dict[str, Any]) -> None:
        if message["session"] == updates.session_mark(self.session_key):
            await self.hang_up()

    async def hang_up(self) -> None:
        if not self.closed:
            self.closed = True
            await self.close(CONNECT_AGAIN)


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


routes: list[Any] = [
    re_path(r"^live/(?:(?P<code>[a-z0-9]+)/)?$", Changes.as_asgi(), name="live"),  # type: ignore[arg-type]
    re_path("", refuse, name="unknown"),  # type: ignore[arg-type]
]
application = AllowedHostsOriginValidator(CookieMiddleware(URLRouter(routes)))
