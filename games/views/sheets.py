"""The sheets beside the table: a game's aids, and the log, chat and notes."""

from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from games.history.log_pages import LogPage
from games.reading.reader import Reader
from games.views.access import reader_for
from powergrid.web.limits import reading_limit
from powergrid.web.request import Request, typed_number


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
@reading_limit("page")
def log(request: Request, code: str) -> HttpResponse:
    reader = reader_for(request, code)
    if reader.game.state is None:
        raise Http404
    until = typed_number(request.GET, "until", reader.game.move_count)
    page = LogPage(reader, until, typed_number(request.GET, "incident", 0))
    return show_sheet(request, reader, "log", {"page": page})
