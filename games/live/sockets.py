"""The sockets through which pages learn that they should refetch, and who else is at the table."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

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
from games.live.presence import OpenPage
from games.models import Game

logger = logging.getLogger(__name__)

RECHECK_ACCESS_SECONDS = 300  # in case the news of its end was lost
LEAST_BEAT_SECONDS = 5  # a page that says "here" more often is not heard
CONNECT_AGAIN = 1012  # a close code: the browser opens a new socket, as whoever it is by then


class _Session(SessionStore):
    """Only read: the session of a socket may be out of date, and only a page can renew its cookie."""

    key_salt = SessionStore().key_salt  # it would follow the class's name

    def flush(self) -> None:
        pass

    def cycle_key(self) -> None:
        pass


class Access(NamedTuple):
    user_id: int | None = None
    game_id: int | None = None

    @property
    def groups(self) -> list[str]:
        own = [updates.user_group(self.user_id)] if self.user_id else []
        return [*own, updates.game_group(self.game_id)] if self.game_id else own


@database_sync_to_async
def access_for(session_key: str | None, code: str | None) -> Access:
    request = HttpRequest()
    request.session = _Session(session_key)
    user = get_user(request)
    if not code:
        return Access(user.pk)
    game_id = Game.objects.visible_to(user).filter(code=code).values_list("pk", flat=True).first()
    return Access(user.pk, game_id) if game_id else Access()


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
        self.access = await self.access_now()
        self.groups = groups = self.access.groups  # the base class leaves them on disconnect
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await (self.accept() if groups else self.close())

    async def access_now(self) -> Access:
        self.checked_at = time.monotonic()
        access: Access = await access_for(self.session_key, self.scope["url_route"]["kwargs"].get("code"))
        return access

    async def changed(self, message: dict[str, Any]) -> None:
        """Whoever has lost access hears this once more, so that their page finds out."""
        if message.get("id") == self.last_news:  # a player's socket is in the game's group and their own
            return
        self.last_news = message.get("id", "")
        if not self.closed:
            version = message.get("version") if message.get("game") == self.access.game_id else None
            await self.send(f"changed {version}" if version else "changed")
        if message.get("check") or time.monotonic() > self.checked_at + RECHECK_ACCESS_SECONDS:
            await self.check(message)

    async def check(self, message: dict[str, Any]) -> None:
        if await self.access_now() != self.access:
            await self.hang_up()

    async def signed_out(self, message: dict[str, Any]) -> None:
        if message["session"] == updates.session_mark(self.session_key):
            await self.hang_up()

    async def hang_up(self) -> None:
        if not self.closed:
            self.closed = True
            await self.close(CONNECT_AGAIN)


class ChangesAndCompany(Changes):
    """A page that says "here" counts as open, and at a table hears "present" with the others' seats."""

    page: OpenPage | None = None
    heard_at = -math.inf
    seats: list[int] | None = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        user_id, game_id = self.access
        if text_data == "here" and user_id and time.monotonic() > self.heard_at + LEAST_BEAT_SECONDS:
            self.heard_at = time.monotonic()
            self.page = self.page or OpenPage(user_id, game_id)
            await self.note(self.page.renew)
            await self.look({})  # which also finds those whose lease has run out

    async def check(self, message: dict[str, Any]) -> None:
        await super().check(message)
        if self.page and message["type"] == "check" and not self.closed:
            await self.note(self.page.follow_preference)

    async def disconnect(self, code: int) -> None:
        if self.page:
            await self.note(self.page.leave)

    async def note(self, change: Callable[[], bool]) -> None:
        with suppress(DatabaseError):  # the next "here" mends it, and the news matters more
            if await database_sync_to_async(change)() and self.access.game_id:
                await self.channel_layer.group_send(updates.game_group(self.access.game_id), {"type": "look"})

    async def look(self, message: dict[str, Any]) -> None:
        """Each socket asks for itself, so that no list can overtake a newer one. Only a change is sent."""
        if self.page and self.page.game_id and not self.closed:
            seats = await database_sync_to_async(self.page.company)()
            if seats != self.seats:
                self.seats = seats
                await self.send(" ".join(["present", *map(str, seats)]))


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


routes: list[Any] = [
    re_path(r"^live/(?:(?P<code>[a-z0-9]+)/)?$", ChangesAndCompany.as_asgi(), name="live"),  # type: ignore[arg-type]
    re_path("", refuse, name="unknown"),  # type: ignore[arg-type]
]
application = AllowedHostsOriginValidator(CookieMiddleware(URLRouter(routes)))
