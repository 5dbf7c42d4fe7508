from collections.abc import Callable

from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from games.models import WITH_PLAYERS, Game
from games.reading.reader import Reader
from games.reading.seated import read_players
from powergrid.web.request import Request
from powergrid.web.way_back import SignInFirst


class StartedWithoutYou(Http404):
    """The user was invited to a private game, and took no seat in time."""


def reader_for(request: HttpRequest, code: str, *, lock: bool = False, only_table: bool = False) -> Reader:
    """To those who may not see a game, it does not exist. Only the invited are told what became of it."""
    user = request.user
    found = (
        Game.objects.select_for_update().filter(code=code)
        if lock
        else Game.objects.raw("SELECT * FROM games_game WHERE code = %s", [code])  # quicker to write
    )
    game = next(iter(found), None)
    if game and only_table and game.is_running:
        read_players(game, user)
    elif game:
        prefetch_related_objects([game], WITH_PLAYERS)
    player = game.player_for(user) if game else None
    # Nearly always it is a player who asks, and the full question costs more than loading the game.
    if game and (player or Game.objects.visible_to(user).filter(pk=game.pk).exists()):
        return Reader(game, player)
    if not user.is_authenticated:
        raise SignInFirst
    if game and game.invitations.filter(user=user, barred=False).exists():
        raise StartedWithoutYou
    raise Http404


class TellLatecomers:
    """Middleware, since any page or form of a game may be the one that finds out."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: Request, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, StartedWithoutYou):
            return None
        if request.htmx:
            return HttpResponseClientRefresh()
        return render(request, "games/invitation.html", {"has_started": True}, status=410)
