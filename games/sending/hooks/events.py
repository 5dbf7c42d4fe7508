"""What a webhook is told about a game, worked out at the moment of sending.

Others read along in a chat room, so even a player's own hook gets only a spectator's `Reader`.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from games.clocks.words import pace
from games.models import WITH_PLAYERS, Game, Player
from games.notifications.hooks import Event
from games.notifications.models import Hook, Notice
from games.reading.reader import Reader
from games.sending.items import places
from games.ui.lists import listed
from powergrid.web.links import absolute

Kind = Notice.Kind


def event_of(notice: Notice) -> Event | None:
    """None for what is no longer true."""
    if notice.kind == Kind.LEAGUE:
        return Event(**notice.content)
    game = Game.objects.prefetch_related(WITH_PLAYERS).filter(notices=notice).first()
    return WORDS[notice.kind](Reader(game, None), notice) if game else None


def trial(hook: Hook) -> Event:
    title = _("A test from %(site)s") % {"site": settings.SITE_NAME}
    return Event("test", title, [_("This webhook works."), hook.subject], "/", {})


def _call(reader: Reader, notice: Notice) -> Event | None:
    game, is_warning = reader.game, notice.kind == Kind.WARNING
    called = [
        player
        for player in game.players.all()
        if player.is_person and player.waiting_since and notice.user_id in (None, player.user_id)
    ]
    deadlines = [player.deadline for player in called if player.deadline and not game.paused_at]
    if not (game.is_running and called):
        return None
    if is_warning and not (deadlines and called[0].stage >= Player.Stage.WARNING_UNSENT):
        return None
    wording = (
        _("%(game)s: time is almost up for %(names)s") if is_warning else _("%(game)s waits for %(names)s")
    )
    return Event(
        "game.warning" if is_warning else "game.turn",
        wording % {"game": game, "names": listed(player.name for player in called)},
        [f"{reader.where} · {reader.activity}"],
        game.get_absolute_url(),
        {"game": _game(game), "round": game.round, "waiting_for": [_seat(player) for player in called]},
        min(deadlines, default=None),
    )


def _result(reader: Reader, notice: Notice) -> Event:
    game = reader.game
    ranked = sorted((player for player in game.players.all() if player.rank), key=lambda each: each.rank or 0)
    data = [{**_seat(player), "place": player.rank, "score": player.score} for player in ranked]
    title = _("%(game)s: %(outcome)s") % {"game": game, "outcome": reader.outcome}
    return Event(
        "game.ended", title, places(reader), game.get_absolute_url(), {"game": _game(game), "places": data}
    )


def _table(reader: Reader, notice: Notice) -> Event | None:
    game, players = reader.game, reader.game.players.all()
    if not (game.is_open and game.public):
        return None
    terms = [
        game.description,
        pace(game.turn_time) if game.turn_time else _("No clock"),
        _("%(taken)s of %(seats)s seats taken") % {"taken": len(players), "seats": game.seats},
    ]
    data = {
        "game": _game(game),
        "seats": game.seats,
        "players": [_seat(player) for player in players],
        "rated": game.rated,
        "turn_seconds": int(game.turn_time.total_seconds()) if game.turn_time else None,
    }
    title = _("New table: %(game)s") % {"game": game}
    return Event("table.opened", title, [" · ".join(terms)], game.get_absolute_url(), data)


def _game(game: Game) -> dict[str, Any]:
    url = absolute(game.get_absolute_url())
    return {"code": game.code, "name": game.name, "kind": game.kind, "board": game.board, "url": url}


def _seat(player: Player) -> dict[str, Any]:
    return {"seat": player.seat, "name": player.name}


WORDS: dict[str, Callable[[Reader, Notice], Event | None]] = {
    Kind.TURN: _call,
    Kind.WARNING: _call,
    Kind.RESULT: _result,
    Kind.TABLE: _table,
}
