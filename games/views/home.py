import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import F, Prefetch, Q, Sum, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from games import catalog
from games.models import WITH_PLAYERS, Game, Move, Player
from games.reading.reader import NEVER, Reader
from powergrid.web.request import Request

GAMES_A_PAGE = 20
FINISHED_SHOWN = 5
RESEND_AFTER_SECONDS = 600  # even unchanged, for the ages that the page shows
# Enough of a seat to put it in its list, and to tell whether its row has changed.
OF_A_SEAT = (
    *("game", "bot", "absence", "waiting_since", "deadline", "problem"),
    *("game__status", "game__version", "game__paused_at", "game__created_at", "game__ended_at"),
)


@require_safe
def home(request: Request) -> HttpResponse:
    user = request.user
    if not user.is_authenticated:
        return render(request, "landing.html")
    pages = {
        name: Paginator(seats, GAMES_A_PAGE).get_page(request.GET.get(name))
        for name, seats in _lists(user).items()
    }
    invited = Game.objects.filter(
        status=Game.Status.OPEN,
        invitations__user=user,
        invitations__declined=False,
        invitations__barred=False,
    )
    latest = invited.exclude(players__user=user).order_by("-created_at")[:GAMES_A_PAGE]
    invitations, searches = dict(latest.values_list("pk", "version")), user.searches.ready().order_by("since")
    places = _places(user)
    stamp = _stamp(pages.values(), invitations, places, [search.pk for search in searches])
    if request.htmx and request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    readers = _readers(user, [*invitations, *(seat.game for page in pages.values() for seat in page)])
    for page in pages.values():
        page.object_list = [readers[seat.game] for seat in page if seat.game in readers]
    # A move may have come in since the lists were made.
    pages["your_turn"].object_list = [reader for reader in pages["your_turn"] if reader.is_awaited]
    last_move = Prefetch("moves", Move.objects.filter(number=F("game__move_count")), to_attr="last_moves")
    prefetch_related_objects([reader.game for reader in pages["your_turn"]], last_move)
    context = {
        **pages,
        "stamp": stamp,
        # The title counts these, and would otherwise ask the database again.
        "waiting_games": range(pages["your_turn"].paginator.count),
        "invited": [readers[pk] for pk in invitations if pk in readers],
        "is_in_a_league": bool(places),
        "searches": searches,
        "kinds": {kind: entry.ui.name for kind, entry in catalog.GAMES.items()},
    }
    return render(request, "games/home.html#live" if request.htmx else "games/home.html", context)


def _lists(user: User) -> dict[str, list[Any]]:
    """The user's seats by the list that they are in, without loading any game."""
    seats = user.players.all()
    latest = seats.filter(game__ended_at__isnull=False).order_by("-game__ended_at")[:FINISHED_SHOWN]
    shown = seats.filter(Q(game__ended_at=None) | Q(pk__in=latest))
    lists: dict[str, list[Any]] = {name: [] for name in ("your_turn", "kept", "waiting", "open", "ended")}
    for seat in shown.order_by("-game__ended_at", "-game__changed_at").values_list(*OF_A_SEAT, named=True):
        lists[_list_of(seat)].append(seat)
    lists["open"].sort(key=lambda seat: seat.game__created_at, reverse=True)
    lists["your_turn"].sort(
        key=lambda seat: ((not seat.game__paused_at and seat.deadline) or NEVER, seat.waiting_since)
    )
    return lists


def _list_of(seat: Any) -> str:
    if seat.game__status != Game.Status.RUNNING:
        return "ended" if seat.game__ended_at else "open"
    if seat.absence == Player.Absence.TIMED_OUT:
        return "kept"
    return "your_turn" if seat.waiting_since and not seat.bot else "waiting"


def _places(user: User) -> list[tuple[Any, ...]]:
    """In leagues. The sum changes with the standings, which their cards show."""
    places = user.entrants.exclude(season__status="closed").annotate(
        sum=Sum("division__fixtures__seats__place")
    )
    return list(places.order_by("pk").values_list("pk", "status", "season__status", "sum"))


def _stamp(pages: Iterable[Page[Any]], *others: object) -> str:
    """Changes with whatever the page shows. A move in a game on another page leaves it as it is."""
    lists = [(page.paginator.count, list(page)) for page in pages]
    depends_on = lists, others, int(timezone.now().timestamp()) // RESEND_AFTER_SECONDS
    return hashlib.sha256(repr(depends_on).encode()).hexdigest()[:12]


def _readers(user: User, game_ids: Sequence[int]) -> dict[int, Reader]:
    games = Game.objects.filter(pk__in=game_ids).select_related("host").prefetch_related(WITH_PLAYERS)
    return {game.pk: Reader(game, game.player_for(user)) for game in games.defer("setup")}
