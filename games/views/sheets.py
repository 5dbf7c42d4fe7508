"""The sheets beside the table: a game's aids, and the log, chat and notes."""

from itertools import groupby
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from games.reading.log import Line
from games.reading.reader import Reader
from games.views.access import reader_for
from powergrid.web.request import Request


class Tab(NamedTuple):
    title: StrOrPromise
    url: str
    template: str


def _groups(reader: Reader) -> list[dict[str, Tab]]:
    code = reader.game.code

    def tab(route: str, title: StrOrPromise, template: str) -> dict[str, Tab]:
        return {route: Tab(title, reverse(route, args=[code]), template)}

    aids = {
        name: Tab(found.title, reverse("sheet", args=[code, name]), found.template)
        for name, found in reader.sheets.items()
    }
    talk = tab("log", _("Log"), "games/log.html")
    if reader.player:
        talk |= tab("chat", _("Chat"), "talk/chat.html") | tab("notes", _("Notes"), "talk/notes.html")
    return [aids, talk | tab("seats", _("This game"), "games/seats.html")]


def show_sheet(request: Request, reader: Reader, name: str, context: dict[str, Any]) -> HttpResponse:
    tabs = next((group for group in _groups(reader) if name in group), None)
    if tabs is None or reader.game.state is None:
        raise Http404
    context |= {
        "game": reader.game,
        "reader": reader,
        "view": reader.view,
        "sheet": name,
        "tabs": tabs,
        "tab": tabs[name],
    }
    return render(request, "games/sheet.html#sheet" if request.htmx else "games/sheet.html", context)


@require_safe
def aid(request: Request, code: str, name: str) -> HttpResponse:
    reader = reader_for(request, code)
    if name not in reader.sheets:
        raise Http404
    return show_sheet(
        request, reader, name, reader.sheets[name].context(reader.view, reader.seats, request.GET)
    )


@require_safe
def log(request: Request, code: str) -> HttpResponse:
    reader = reader_for(request, code)
    if reader.game.state is None:
        raise Http404
    lines = reader.log.lines(reader.game.moves.all(), reader.game.incidents.all())
    rounds = [(number, list(group)) for number, group in groupby(lines, lambda line: line.round)]
    return show_sheet(
        request, reader, "log", {"rounds": rounds[::-1], "ways_back": _ways_back(reader, lines)}
    )


def _ways_back(reader: Reader, lines: list[Line]) -> list[tuple[Line, int]]:
    """In a solo game, the first line of each move that the player can go back to, with its decision."""
    if not (reader.player and reader.is_playing and reader.game.is_solo):
        return []
    own = [line for line in reversed(lines) if line.seat and line.seat.is_you]
    firsts = {each.number: line for line in own for each in (*line.covers, line)}
    decisions = dict(reader.player.checkpoints.reverse().values_list("after_move", "decision"))
    return [(firsts[after + 1], decision) for after, decision in decisions.items() if after + 1 in firsts]
