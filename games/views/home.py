from collections.abc import Iterable

from django.db.models import F, Prefetch, Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import catalog
from games.models import WITH_PLAYERS, Game, Move
from games.reading.reader import Reader
from powergrid.web.request import Request

GAMES_A_PAGE = 20
FINISHED_SHOWN = 5


def _readers(request: HttpRequest, games: Iterable[Game]) -> list[Reader]:
    return [Reader(game, game.player_for(request.user)) for game in games]


@require_safe
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "landing.html")
    games = Game.objects.select_related("host").prefetch_related(WITH_PLAYERS)
    # By id, so that the database starts from the user's seats and not from all running games.
    seats = request.user.players.all()
    latest = seats.filter(game__ended_at__isnull=False).order_by("-game__ended_at")[:FINISHED_SHOWN]
    shown = seats.filter(Q(game__ended_at=None) | Q(pk__in=latest)).values_list("game", flat=True)
    # One query for all, in which ended games come by their end and the others by their last change.
    own = games.filter(pk__in=list(shown)).order_by("-ended_at", "-changed_at")
    last_move = Prefetch("moves", Move.objects.filter(number=F("game__move_count")), to_attr="last_moves")
    running = _readers(request, (game for game in own if game.is_running))
    prefetch_related_objects([reader.game for reader in running], last_move)
    tables = sorted((game for game in own if game.is_open), key=lambda game: game.created_at, reverse=True)
    invited = games.filter(
        status=Game.Status.OPEN,
        invitations__user=request.user,
        invitations__declined=False,
        invitations__barred=False,
    )
    your_turn = sorted((reader for reader in running if reader.is_awaited), key=lambda reader: reader.urgency)
    context = {
        "your_turn": your_turn,
        "waiting_games": your_turn,  # the title counts these, and would otherwise ask the database again
        "kept": [reader for reader in running if reader.may_come_back],
        "waiting": [reader for reader in running if not (reader.is_awaited or reader.may_come_back)],
        "open": _readers(request, tables),
        "invited": _readers(
            request, invited.exclude(players__user=request.user).order_by("-created_at")[:GAMES_A_PAGE]
        ),
        "searches": request.user.searches.ready().order_by("since"),
        "kinds": {kind: entry.ui.name for kind, entry in catalog.GAMES.items()},
        "ended": _readers(request, (game for game in own if game.ended_at)),
    }
    return render(request, "games/home.html#live" if request.htmx else "games/home.html", context)
