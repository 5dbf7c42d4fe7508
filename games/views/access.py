from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.models import Game
from games.reader import Reader
from games.sitting import WITH_PLAYERS


def reader_for(request: HttpRequest, code: str) -> Reader:
    """To those who may not see a game, it does not exist."""
    game = get_object_or_404(Game.objects.visible_to(request.user).prefetch_related(WITH_PLAYERS), code=code)
    return Reader(game, game.player_for(request.user))
