from typing import Annotated, Any

from django.db.models import QuerySet
from ninja import Query, Router
from typing_extensions import TypedDict

from games.api import shapes, showing
from games.api import waiting as long_poll
from games.api.request import ApiRequest, TokenRequest
from games.api.routes.access import WAIT, Folded, public, reading
from games.api.routes.paging import PAGE, page_of
from games.api.wire import doc
from games.models import WITH_PLAYERS, Game, Player
from games.reading.context import awaited_seats
from games.reading.reader import Reader
from games.views.open_tables import not_shut_to

TABLES_SHOWN = 100
GIVEN_UP = (Player.Absence.RESIGNED, Player.Absence.REPLACED)

router = Router(tags=["Your games"])
ONLY_WAITING: Any = Query(False, description="Only those that wait for you.")  # type: ignore[type-arg]


class You(TypedDict):
    name: shapes.ShownName
    user: shapes.User
    is_bot: Annotated[bool, doc("The account is declared a bot.")]
    can_play: Annotated[bool, doc("Or this token only reads.")]


class TablePage(TypedDict):
    tables: list[shapes.GameSummary]
    next: shapes.Next


@router.get("me", **reading(You))
def get_me(request: TokenRequest) -> You:
    """Whose token this is."""
    assert request.token
    user = request.user
    return {
        "name": user.name,
        "user": user.username,
        "is_bot": user.is_bot,
        "can_play": request.token.can_play,
    }


@router.get("games", **reading(list[shapes.GameSummary]))
def list_games(
    request: TokenRequest, waiting: Annotated[bool, Folded] = ONLY_WAITING, wait: int = WAIT
) -> list[shapes.GameSummary]:
    """Your open and running games, oldest first. Those that wait for you come by their deadlines."""
    held = request.user.players.filter(game__ended_at=None).exclude(absence__in=GIVEN_UP).order_by("game_id")
    ids = list((awaited_seats(request.user) if waiting else held).values_list("game", flat=True))
    if not ids:
        long_poll.hold(request, wait)
    games = _without_positions(Game.objects.all()).in_bulk(ids)
    found = [_summary(request, games[pk]) for pk in ids if pk in games]
    return [game for game in found if game["waiting"] or not waiting]  # one may have moved on meanwhile


@router.get("invitations", **reading(list[shapes.GameSummary]))
def list_invitations(request: TokenRequest, wait: int = WAIT) -> list[shapes.GameSummary]:
    """The open tables that invite you, the oldest 100. Join one to accept, and leave it to decline."""
    invitations = request.user.invitations.filter(declined=False, barred=False)
    tables = Game.objects.filter(status=Game.Status.OPEN, invitations__in=invitations)
    found = list(_without_positions(tables.exclude(players__user=request.user)).order_by("pk")[:TABLES_SHOWN])
    if not found:
        long_poll.hold(request, wait)
    return [_summary(request, game) for game in found]


@router.get("tables", **public(TablePage), tags=["Tables"])
def list_tables(request: ApiRequest, page: int = PAGE) -> TablePage:
    """The open public tables, newest first."""
    tables: QuerySet[Game] = Game.objects.filter(public=True, status=Game.Status.OPEN)
    if request.user.is_authenticated:
        tables = not_shut_to(request.user, tables)
    rows, following = page_of(request, _without_positions(tables).order_by("-pk"), page, TABLES_SHOWN)
    return {"tables": [_summary(request, game) for game in rows], "next": following}


def _without_positions(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.defer("state", "setup").prefetch_related(WITH_PLAYERS)


def _summary(request: ApiRequest, game: Game) -> shapes.GameSummary:
    return showing.summary(Reader(game, game.player_for(request.user)))
