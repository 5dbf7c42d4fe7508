from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.request import UserRequest
from games.actions import play
from games.models import Player
from games.reading.reader import Reader
from games.views.access import reader_for
from games.views.sheets import show_sheet
from games.views.table import show_table_now
from powergrid.web.once import repeatable


@repeatable
@login_required
def orders(request: UserRequest, code: str) -> HttpResponse:
    """The sheet of standing orders. Its forms also stand on the table, and answer with that."""
    reader, problem = reader_for(request, code), ""
    if not reader.game.entry.takes_orders:
        raise Http404
    if request.method == "POST" and reader.player and reader.game.state:
        problem = _take_order(reader, reader.player, request.POST)
        reader = reader_for(request, code)
        if request.htmx.target == "table" or not reader.is_playing or not (request.htmx or problem):
            if problem:
                messages.error(request, problem)
            return show_table_now(request, code) if request.htmx.target == "table" else redirect(reader.game)
    if not reader.is_playing:
        raise Http404
    return show_sheet(
        request, reader, "orders", {"problem": problem, "entered": request.POST if problem else {}}
    )


def _take_order(reader: Reader, player: Player, data: QueryDict) -> str:
    """Returns what went wrong, if anything did."""
    lapsed = _("The game had moved on, so that order has lapsed.")
    if not reader.is_playing:
        return lapsed
    reveals_cash = {"yes": True, "no": False}.get(data.get("reveals_cash", ""))
    try:
        changes = {} if reveals_cash is not None else reader.ui.read_order(reader.view, data)
        return "" if play.instruct(player, changes, reveals_cash) else lapsed
    except ValidationError as error:
        return error.messages[0]
    except play.Stale:
        return lapsed
