"""The games' manuals, open to everyone."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games import catalog
from games.ui.teaching import Teacher
from powergrid.web.request import Request


def _teachers() -> dict[str, Teacher[Any]]:
    return {kind: entry.ui.teacher for kind, entry in catalog.GAMES.items() if entry.ui.teacher}


@require_safe
def index(request: Request) -> HttpResponse:
    manuals = [
        {
            "kind": kind,
            "name": catalog.GAMES[kind].ui.name,
            "summary": teacher.summary,
            "cover": render_to_string(teacher.cover, teacher.cover_context()),
        }
        for kind, teacher in _teachers().items()
    ]
    return render(request, "manual/index.html", {"manuals": manuals})


@require_safe
def manual(request: Request, kind: str, name: str = "") -> HttpResponse:
    teacher = _teachers().get(kind)
    page = teacher and (teacher.appendix(name) if name else teacher.manual())
    if not page:
        raise Http404
    context = {"kind": kind, "game_name": catalog.GAMES[kind].ui.name, **page.context}
    return render(request, page.template, context)
