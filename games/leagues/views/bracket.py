from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.leagues.bracket import bracket
from games.leagues.views.seasons import frame
from powergrid.web.request import Request


@require_safe
def page(request: Request, slug: str, number: int) -> HttpResponse:
    context = frame(request, slug, number)
    season = context["season"]
    if season.is_draft or not season.is_cup:
        raise Http404
    return render(request, "leagues/bracket.html", context | {"bracket": bracket(season)})
