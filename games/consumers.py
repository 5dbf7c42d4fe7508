"""The sockets through which pages learn that they should refetch."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.urls import re_path

from games import live
from games.models import Game


class Changes(AsyncWebsocketConsumer):
    """Follows the user's own games and, if the address names one, a game that they may see."""

    async def connect(self) -> None:
        user: Any = self.scope["user"]
        groups = [live.user_group(user.pk)] if user.is_authenticated else []
        if code := self.scope["url_route"]["kwargs"].get("code"):
            game_id = (
                await Game.objects.visible_to(user).filter(code=code).values_list("pk", flat=True).afirst()
            )
            groups = [*groups, live.game_group(game_id)] if game_id else []
        self.groups = groups  # the base class leaves them on disconnect
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await (self.accept() if groups else self.close())

    async def changed(self, message: dict[str, Any]) -> None:
        await self.send("changed")


class Unknown(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_routes: list[Any] = [
    re_path(r"^live/(?:(?P<code>[a-z0-9]+)/)?$", Changes.as_asgi()),  # type: ignore[arg-type]
    re_path("", Unknown.as_asgi()),  # type: ignore[arg-type]
]
sockets = AllowedHostsOriginValidator(AuthMiddlewareStack(URLRouter(_routes)))
