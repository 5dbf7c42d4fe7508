from itertools import groupby
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import play
from games.context import waiting_codes
from games.engines.protocol import IllegalMove
from games.reader import Reader
from games.ui.turn import Turn
from games.views.access import reader_for
from games.views.lobby import show_lobby
from powergrid.http import Request, UserRequest


@require_safe
def game(request: Request, code: str) -> HttpResponse:
    """The page, or for HTMX the live part of it, with the draft in the query priced afresh."""
    reader = reader_for(request, code)
    if reader.game.state is None:
        return show_lobby(request, reader)
    if request.htmx and "stamp" not in request.GET and "decision" not in request.GET:
        return redirect(reader.game)  # the lobby is asking, and the game has started
    return _show_table(request, reader, _draft(reader, request.GET))


@login_required
@require_POST
def move(request: UserRequest, code: str) -> HttpResponse:
    """With a `play` button this plays the draft; with any other it only prices it."""
    reader = reader_for(request, code)
    if not reader.player or reader.game.state is None:
        raise PermissionDenied
    turn = _draft(reader, request.POST)
    try:
        if turn is None or not _is_current(reader, request.POST):
            raise play.Stale
        if "play" not in request.POST or (chosen := turn.confirmed(request.POST["play"])) is None:
            return _show_table(request, reader, turn)
        play.submit(reader.player, reader.player.decision, chosen)
    except IllegalMove as refusal:
        assert turn
        if not turn.problem:
            turn.add_error(None, reader.ui.explain(refusal))
        return _show_table(request, reader, turn)
    except play.Stale:
        messages.info(
            request, _("That turn had been played already, so nothing changed. This is the table now.")
        )
    if not request.htmx:
        return redirect(reader.game)
    reader = reader_for(request, code)
    return _show_table(request, reader, _draft(reader, QueryDict()))


@require_safe
def sheet(request: Request, code: str, name: str) -> HttpResponse:
    reader = reader_for(request, code)
    if name not in reader.sheets:
        raise Http404
    found = reader.sheets[name]
    context = found.context(reader.view, reader.seats, request.GET)
    return _show_sheet(request, reader, name, found.title, found.template, context)


@require_safe
def log(request: Request, code: str) -> HttpResponse:
    reader = reader_for(request, code)
    if reader.game.state is None:
        raise Http404
    lines = reader.lines(reader.game.moves.all())
    rounds = [(number, list(group)) for number, group in groupby(lines, lambda line: line.event.round)]
    return _show_sheet(request, reader, "log", _("Log"), "games/log.html", {"rounds": rounds[::-1]})


def _is_current(reader: Reader, data: QueryDict) -> bool:
    return bool(reader.player and data.get("decision") == str(reader.player.decision))


def _draft(reader: Reader, data: QueryDict) -> Turn | None:
    if not reader.is_awaited:
        return None
    return reader.ui.turn(reader.view, data if _is_current(reader, data) else None)


def _show_table(request: Request, reader: Reader, turn: Turn | None) -> HttpResponse:
    waiting = waiting_codes(request)
    stamp = f"{reader.game.version}.{len(waiting)}"
    if request.htmx and request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    others = [code for code in waiting if code != reader.game.code]
    context = {
        "game": reader.game,
        "reader": reader,
        "view": reader.view,
        "turn": turn,
        "stamp": stamp,
        "waiting_games": waiting,
        "other_games": others,
        "frame": "games/table/fragment.html" if request.htmx else "games/table/page.html",
        **reader.ui.table(reader.view, reader.seats, turn, [line.event for line in reader.news]),
    }
    return render(request, f"{reader.ui.templates}/table.html", context)


def _show_sheet(
    request: Request, reader: Reader, name: str, title: Any, template: str, context: dict[str, Any]
) -> HttpResponse:
    context |= {
        "game": reader.game,
        "reader": reader,
        "view": reader.view,
        "sheet": name,
        "title": title,
        "template": template,
    }
    return render(request, "games/sheet.html#sheet" if request.htmx else "games/sheet.html", context)
