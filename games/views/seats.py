from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.request import UserRequest
from games.actions import lobby, play, rematches, seats
from games.models import Player
from games.refused import Refused
from games.views.access import reader_for
from games.views.sheets import show_sheet
from powergrid.web.limits import hourly_limit
from powergrid.web.request import Request
from powergrid.web.way_back import SignInFirst

ACTIONS: dict[str, Callable[[Player], None]] = {
    "resign": seats.resign,
    "return": seats.come_back,
    "vote": partial(seats.vote_to_end, vote=True),
    "unvote": partial(seats.vote_to_end, vote=False),
}


def at_the_table(request: Request, code: str) -> HttpResponse:
    reader = reader_for(request, code)
    if request.method != "POST":
        return show_sheet(request, reader, "seats", {})
    if not reader.player:
        raise PermissionDenied if request.user.is_authenticated else SignInFirst
    if act := ACTIONS.get(request.POST.get("action", "")):
        try:
            act(reader.player)
        except play.Stale:
            pass  # the game has ended meanwhile, as its page will show
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect(reader.game)


@login_required
@require_POST
@hourly_limit("new_game")
def rematch(request: UserRequest, code: str) -> HttpResponse:
    game = reader_for(request, code).game
    try:
        again = rematches.rematch(game, request.user)
        if again.is_open and not again.player_for(request.user):
            lobby.follow_link(again, request.user)
            lobby.join(again, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(game)
    if not (again.is_open or again.player_for(request.user)):
        messages.info(request, _("The rematch has started without you."))
        return redirect(again if again.public else game)
    return redirect(again)
