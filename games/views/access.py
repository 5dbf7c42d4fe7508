from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.models import WITH_PLAYERS, Game
from games.reading.reader import Reader


def reader_for(request: HttpRequest, code: str) -> Reader:
    """To those who may not see a game, it does not exist."""
    game = get_object_or_404(Game.objects.prefetch_related(WITH_PLAYERS), code=code)
    player = game.player_for(request.user)
    # Nearly always it is a player who asks, and the full question costs more than loading the game.
    if not (player or Game.objects.visible_to(request.user).filter(pk=game.pk).exists()):
        raise Http404
    return Reader(game, player)
