"""A player's orders and their plan. Both kinds of form stand on the table, and answer with that."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.request import UserRequest
from games.actions import play
from games.engines.protocol import Json
from games.reading.reader import Reader
from games.views.access import reader_for
from games.views.table import show_table_now
from powergrid.web.once import repeatable


@repeatable
@login_required
@require_POST
def orders(request: UserRequest, code: str) -> HttpResponse:
    reveals_cash = {"yes": True, "no": False}.get(request.POST.get("reveals_cash", ""))

    def read(reader: Reader) -> Json:
        return {} if reveals_cash is not None else reader.ui.read_order(reader.view, request.POST)

    return _instruct(request, code, read, reveals_cash)


@repeatable  # it carries the whole plan
@login_required
@require_POST
def plan(request: UserRequest, code: str) -> HttpResponse:
    def read(reader: Reader) -> Json:
        if not (planner := reader.planner()):
            raise play.Stale
        return reader.ui.read_plan(planner, request.POST)

    return _instruct(request, code, read)


def _instruct(
    request: UserRequest, code: str, read: Callable[[Reader], Json], reveals_cash: bool | None = None
) -> HttpResponse:
    reader = reader_for(request, code)
    if not (reader.game.entry.takes_orders and reader.player and reader.game.state):
        raise Http404
    refused = None
    try:
        if not (reader.is_playing and play.instruct(reader.player, read(reader), reveals_cash)):
            raise play.Stale
    except ValidationError as error:
        messages.error(request, error.messages[0])
        refused = request.POST
    except play.Stale:
        messages.error(request, _("The game had moved on, so that order has lapsed."))
    if "setting" in request.POST:  # from the sheet "This game", which then shows it
        return redirect("seats", code)
    if request.htmx or refused:
        return show_table_now(request, code, refused=refused)
    return redirect(
        reverse("game", args=[code], query={"plan": key} if (key := request.POST.get("plan")) else None)
    )
