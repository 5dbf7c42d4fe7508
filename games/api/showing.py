"""A stored game as one reader gets it."""

from typing import Any, cast

from django.urls import reverse

from games.api import shapes
from games.api.kinds import WIRES
from games.models import Game, Player
from games.reading.reader import Reader
from powergrid.web.links import absolute


def summary(reader: Reader) -> shapes.GameSummary:
    game, player, players = reader.game, reader.player, reader.game.players.all()
    return {
        "code": game.code,
        "name": game.name,
        "url": absolute(game.get_absolute_url()),
        "game": cast(shapes.Kind, game.kind),
        "board": game.board,
        "edition": game.edition,
        "options": game.options,
        "status": cast(Any, str(game.status)),
        "public": game.public,
        "rated": game.rated and not (game.is_open and any(each.is_program for each in players)),
        "seats": game.seats,
        "players": [seat(game, each) for each in players],
        "host": next((each.seat for each in players if game.host_id and each.user_id == game.host_id), None),
        "min_rating": game.min_rating,
        "min_reliability": game.min_reliability,
        "turn_seconds": int(game.turn_time.total_seconds()) if game.turn_time else None,
        "bank_seconds": int(game.time_bank.total_seconds()) if game.time_bank else None,
        "rests_at_weekends": game.rests_at_weekends,
        "moves_are_final": game.moves_are_final,
        "quick_auctions": game.quick_auctions,
        "paused": game.paused_at is not None,
        "round": game.round,
        "created_at": game.created_at,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "seat": reader.seat,
        "decision": player.decision if player else None,
        "waiting": reader.is_awaited,
        "deadline": reader.deadline if reader.is_awaited else None,
    }


def whole(reader: Reader, *, can_play: bool) -> dict[str, Any]:
    """The link lets others in, which a token that only reads must not be able to do."""
    game, wire = reader.game, WIRES[reader.game.kind]
    may_invite = can_play and game.is_open and reader.player
    return {
        **summary(reader),
        "invitation": absolute(reverse("invitation", args=[game.invitation_token])) if may_invite else None,
        "view": wire.view(reader.view) if game.state else None,
        "choices": wire.choices(reader.view) if reader.is_awaited else [],
    }


def seat(game: Game, player: Player) -> shapes.Seat:
    user = player.user
    return {
        "seat": player.seat,
        "name": player.name,
        "user": user.username if user and user.has_profile else None,
        "colour": str(player.colour),
        "is_bot": player.is_program,
        "site_bot": player.bot or None,
        "absence": cast(Any, str(player.absence) or None),
        "awaited": player.waiting_since is not None,
        "score": player.score if game.status == Game.Status.FINISHED else None,
        "place": player.rank,
    }
