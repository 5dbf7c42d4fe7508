from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from accounts.models import User
from games.api import errors, limits, shapes, showing
from games.api.kinds import kind_of
from games.api.request import ApiRequest
from games.api.routes import cursors
from games.api.routes.access import Folded, public, read
from games.api.routes.paging import address_with
from games.api.wire import doc
from games.engines.record import write_record
from games.history import records
from games.models import Game, Player
from powergrid.web.links import absolute

GAMES_A_PAGE = 20

router = Router(tags=["Statistics"])


class RatingChange(TypedDict):
    before: int
    after: int


class Result(shapes.Seat):
    """A seat of a finished game."""

    changed_hands: Annotated[bool, doc("A stand-in or a substitute has held it for a time.")]
    rating: Annotated[RatingChange | None, doc("Of whoever began in this seat, if the game was rated.")]


class FinishedGame(TypedDict):
    code: str
    name: str
    url: str
    cursor: Annotated[str, doc("As `after`, it gives the games that ended later.")]
    rated: bool
    league: Annotated[str | None, doc("Its slug.")]
    started_at: datetime
    ended_at: datetime
    players: Annotated[list[Result], doc("By seat.")]
    record: shapes.Record


class RecordPage(TypedDict):
    games: list[FinishedGame]
    next: shapes.Next


class Wanted(BaseModel):
    after: cursors.Cursor = Field("", description="A game's `cursor`.")
    game: Annotated[shapes.Kind, Folded] | None = None
    board: Annotated[str, Field(max_length=32), Folded] | None = None
    player: str | None = Field(None, max_length=100, description="The name of one who had a seat.")
    limit: int = Field(GAMES_A_PAGE, ge=1, le=GAMES_A_PAGE)


@router.get("records", **public(RecordPage))
def list_records(request: ApiRequest, wanted: Query[Wanted]) -> RecordPage:
    """Public finished games, in the order in which they ended. A page counts as 10 requests."""
    limits.count_as(request, 10)
    seats = Player.objects.select_related("user", "rating_change").prefetch_related("tenures")
    games = _finished(wanted).defer("state").select_related("fixture__season__league")
    found = list(games.prefetch_related(Prefetch("players", seats))[: wanted.limit + 1])
    page = found[: wanted.limit]
    return {
        "games": [_finished_game(game) for game in page],
        "next": address_with(request, after=_cursor(page[-1])) if len(found) > len(page) else None,
    }


def _finished(wanted: Wanted) -> QuerySet[Game]:
    """A finished game's last change is its end, and that has an index."""
    games = Game.objects.filter(status=Game.Status.FINISHED, public=True).order_by("changed_at", "pk")
    if wanted.after:
        moment, pk = cursors.read(wanted.after)
        games = games.filter(Q(changed_at__gt=moment) | Q(pk__gt=pk), changed_at__gte=moment)
    if wanted.game:
        games = games.filter(kind=wanted.game)
    if wanted.board:
        games = games.filter(board=wanted.board, kind=kind_of(wanted.board))
    if wanted.player:
        games = games.filter(players__user__in=User.objects.named(wanted.player).filter(is_active=True))
    return games


def _cursor(game: Game) -> str:
    return cursors.write(game.changed_at, game.pk)


def _finished_game(game: Game) -> FinishedGame:
    assert game.started_at and game.ended_at
    return {
        "code": game.code,
        "name": game.name,
        "url": absolute(game.get_absolute_url()),
        "cursor": _cursor(game),
        "rated": game.rated,
        "league": game.fixture.season.league.slug if game.is_in_league else None,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "players": [_result(game, player) for player in game.players.all()],
        "record": _record(game),
    }


def _result(game: Game, player: Player) -> Result:
    change = getattr(player, "rating_change", None)
    return {
        **showing.seat(game, player),
        "changed_hands": len(player.tenures.all()) > 1,
        "rating": {"before": change.before, "after": change.after} if change else None,
    }


def _record(game: Game) -> Any:
    return msgspec.json.decode(write_record(records.record_of(game)))


@router.get("games/{slug:code}/record", **public(shapes.Record, 409))
def get_record(request: ApiRequest, code: str) -> Any:
    """The record of an ended game that you may see. It counts as 5 requests."""
    limits.count_as(request, 5)
    game = read(request, code).game
    if not game.has_record:
        raise errors.Problem(409, "no_record", _("A game has a record once it has ended."))
    return _record(game)
