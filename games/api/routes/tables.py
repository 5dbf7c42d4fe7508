"""What can be done at an open table."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from ninja import Router, Status

from games.actions import lobby
from games.api import limits
from games.api.request import TokenRequest
from games.api.routes.access import Entered, Id, playing, read, show
from games.api.routes.opening import Name
from games.models import Game

router = Router(tags=["Tables"])


class Invitee(Entered):
    name: Name


class NewBot(Entered):
    level: Id


@router.post("games/{slug:code}/join", **playing())
def join(request: TokenRequest, code: str) -> dict[str, Any]:
    """Takes a seat at a table that is public, or that invites you."""
    lobby.join(read(request, code).game, request.user)
    return show(request, read(request, code))


@router.post("invitations/{slug:key}/join", **playing())
def join_by_link(request: TokenRequest, key: str) -> dict[str, Any]:
    """Takes a seat by a table's link. `key` is that link's last part."""
    game = get_object_or_404(Game, invitation_token=key)
    with transaction.atomic():
        lobby.follow_link(game, request.user)
        lobby.join(game, request.user)
    return show(request, read(request, game.code))


@router.post("games/{slug:code}/leave", **playing(None, status=204))
def leave(request: TokenRequest, code: str) -> Status[None]:
    """Leaves an open table, or declines its invitation."""
    lobby.leave(read(request, code).game, request.user)
    return Status(204, None)


@router.post("games/{slug:code}/invitations", **playing())
def invite(request: TokenRequest, code: str, invitee: Invitee) -> dict[str, Any]:
    """Invites a player to your open table."""
    game = read(request, code).game
    limits.count_hourly(request, "invitation")
    lobby.invite(game, request.user, invitee.name.removeprefix("@"))
    return show(request, read(request, code))


@router.post("games/{slug:code}/bots", **playing())
def add_bot(request: TokenRequest, code: str, bot: NewBot) -> dict[str, Any]:
    """For the host: seats one of the site's bots."""
    lobby.add_bot(read(request, code).game, request.user, bot.level)
    return show(request, read(request, code))


@router.post("games/{slug:code}/start", **playing())
def start(request: TokenRequest, code: str) -> dict[str, Any]:
    """For the host: starts with those who are seated."""
    lobby.start(read(request, code).game, request.user)
    return show(request, read(request, code))


@router.post("games/{slug:code}/cancel", **playing())
def cancel(request: TokenRequest, code: str) -> dict[str, Any]:
    """For the host: calls an open table off."""
    lobby.cancel(read(request, code).game, request.user)
    return show(request, read(request, code))
