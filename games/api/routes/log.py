"""A game's log. Its moves would tell too much while it runs, such as a rival's dice."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from ninja import Query, Router

from games.api import errors, limits, shapes
from games.api.kinds import WIRES
from games.api.request import ApiRequest
from games.api.routes import cursors
from games.api.routes.access import public, read
from games.api.routes.paging import address_with
from games.engines.protocol import Json
from games.models import Move
from games.reading.reader import Reader

MOVES_A_PAGE = 250
MOVES_A_REQUEST = 50  # towards the rate limit

router = Router(tags=["Playing"])
AFTER: Any = Query("", description="The `cursor` of an earlier answer.")  # type: ignore[type-arg]


@router.get("games/{slug:code}/log", **public(shapes.Log, 409))
def get_log(request: ApiRequest, code: str, after: cursors.Cursor = AFTER) -> Json:
    """What has happened, oldest first. 409 if the move at `after` has been taken back."""
    reader = read(request, code)
    game = reader.game
    found = _moves_after(game.moves.filter(number__lte=game.move_count), after)
    page = found[:MOVES_A_PAGE]
    limits.count(request, len(page) // MOVES_A_REQUEST)
    cursor = _cursor(page[-1]) if page else after
    return {
        "game": game.kind,
        "entries": [entry for move in page for entry in _entries(reader, move)],
        "cursor": cursor,
        "next": address_with(request, after=cursor) if len(found) > len(page) else None,
    }


def _moves_after(moves: QuerySet[Move], cursor: str) -> list[Move]:
    """A page and one more. The cursor's own move comes in the same query, so no take-back slips between."""
    moves = moves.only("game", "number", "events", "made_at")
    if not cursor:
        return list(moves[: MOVES_A_PAGE + 1])
    made_at, number = cursors.read(cursor)
    found = list(moves.filter(number__gte=number)[: MOVES_A_PAGE + 2])
    if not found or (found[0].made_at, found[0].number) != (made_at, number):
        raise errors.Problem(409, "taken_back", _("A move was taken back. Read the log from its beginning."))
    return found[1:]


def _cursor(move: Move) -> str:
    return cursors.write(move.made_at, move.number)


def _entries(reader: Reader, move: Move) -> list[Json]:
    game = reader.game
    return [
        {
            "move": move.number,
            "round": event.round,
            "seat": event.seat,
            "kind": event.kind,
            "text": str(reader.ui.sentence(event, reader.view, reader.seats)),
            **WIRES[game.kind].details(event),
        }
        for event in move.load_events()
        if event.visible_to(reader.seat, game.round)
    ]
