"""A league's public pages."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Prefetch, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games.leagues import fixture_list, spreadsheet, standings
from games.leagues.models import Division, Entrant, League, Season
from powergrid.web.limits import reading_limit
from powergrid.web.request import Request

LEAGUES_A_PAGE = 24
DIVISIONS_A_PAGE = 10
GAMES_A_PAGE = 40
MAX_CROSS_TABLE_PLAYERS = 32  # players in a cross-table; no screen holds more
NAMES_SHOWN = 200
NEWS_SHOWN = 5
RULINGS_SHOWN = 5
RULINGS_A_PAGE = 30


def current(seasons: list[Season]) -> Season | None:
    """The running one, or else the next to start, or else the last. Seasons come newest first."""
    running = [season for season in seasons if season.is_running]
    coming = [season for season in reversed(seasons) if season.is_draft]
    return next(iter(running + coming + seasons), None)


@require_safe
def leagues(request: Request) -> HttpResponse:
    entered = Count("entrants", filter=Q(entrants__status=Entrant.Status.ENTERED))
    seasons = Prefetch("seasons", Season.objects.annotate(players=entered).order_by("-number"))
    page = Paginator(League.objects.prefetch_related(seasons), LEAGUES_A_PAGE).get_page(
        request.GET.get("page")
    )
    cards = [
        {
            "league": league,
            "season": current(list(league.seasons.all())),
            "takes_signups": any(season.takes_signups for season in league.seasons.all()),
        }
        for league in page
    ]
    return render(request, "leagues/list.html", {"page": page, "cards": cards})


def frame(request: Request, slug: str, number: int | None) -> dict[str, Any]:
    """What surrounds each of a season's pages."""
    league = get_object_or_404(League, slug=slug)
    seasons = list(league.seasons.all())
    season = current(seasons) if number is None else next((s for s in seasons if s.number == number), None)
    if number is not None and not season:
        raise Http404
    own = {
        entrant.season_id: entrant
        for entrant in Entrant.objects.filter(season__league=league, user=request.user.pk or 0)
    }
    champions = Entrant.objects.filter(season__league=league, is_champion=True).select_related("user")
    coming = season if season and season.is_draft else current([s for s in seasons if s.is_draft])
    organisers = list(league.organisers.filter(is_active=True))
    return {
        "league": league,
        "season": season,
        "entrant": season and own.get(season.pk),
        "coming": coming,
        "coming_entrant": coming and own.get(coming.pk),
        "seasons": [(each, [won for won in champions if won.season_id == each.pk]) for each in seasons],
        "champions": [won for won in champions if season and won.season_id == season.pk],
        "announcements": league.announcements.all()[:NEWS_SHOWN],
        "organisers": organisers,
        "may_organise": request.user in organisers or request.user.has_perm("leagues.change_league"),
    }


def _with_division(request: Request, slug: str, number: int) -> tuple[dict[str, Any], Division]:
    """The division asked for, or else the reader's own, or else the top."""
    context = frame(request, slug, number)
    divisions = list(context["season"].divisions.all())
    if context["season"].is_draft or not divisions:
        raise Http404
    asked = [each for each in divisions if str(each.level) == request.GET.get("division")]
    own = [each for each in divisions if context["entrant"] and context["entrant"].division_id == each.pk]
    division = (asked + own + divisions)[0]
    return context | {"divisions": divisions, "division": division}, division


@require_safe
def standings_page(request: Request, slug: str, number: int | None = None) -> HttpResponse:
    context = frame(request, slug, number)
    season: Season | None = context["season"]
    if season is None or season.is_draft:
        entered = Entrant.objects.filter(season=season, status=Entrant.Status.ENTERED, user__is_active=True)
        names = entered.select_related("user").order_by("user__folded_name")[:NAMES_SHOWN]
        return render(request, "leagues/coming.html", context | {"names": names, "count": entered.count()})
    if number is None and season.is_cup:
        return redirect("season_bracket", slug, season.number)
    own = context["entrant"] and context["entrant"].division
    own_page = (own.level - 1) // DIVISIONS_A_PAGE + 1 if own else 1
    page = Paginator(season.divisions.all(), DIVISIONS_A_PAGE).get_page(request.GET.get("page", own_page))
    context |= {
        "page": page,
        "tables": standings.tables(season, page),
        "final": [] if season.is_cup else fixture_list.cards(season, season.fixtures.knockouts()),
        "rulings": season.rulings.for_the_log().filter(part_of=None)[:RULINGS_SHOWN],
    }
    return render(request, "leagues/standings.html", context)


@require_safe
@reading_limit("page")
def cross_table(request: Request, slug: str, number: int) -> HttpResponse:
    context, division = _with_division(request, slug, number)
    [table] = standings.tables(context["season"], [division])
    shown = standings.Table(division, table.rows[:MAX_CROSS_TABLE_PLAYERS])
    context |= {"rows": standings.cross_table(shown), "is_cut": len(table.rows) > MAX_CROSS_TABLE_PLAYERS}
    return render(request, "leagues/cross_table.html", context)


@require_safe
def fixtures(request: Request, slug: str, number: int) -> HttpResponse:
    context, division = _with_division(request, slug, number)
    page = Paginator(division.fixtures.all(), GAMES_A_PAGE).get_page(request.GET.get("page"))
    context |= {"page": page, "cards": fixture_list.cards(context["season"], page.object_list)}
    return render(request, "leagues/games.html", context)


@require_safe
def rulings(request: Request, slug: str, number: int) -> HttpResponse:
    context = frame(request, slug, number)
    if context["season"].is_draft:
        raise Http404
    log = context["season"].rulings.for_the_log()
    page = Paginator(log, RULINGS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "leagues/rulings.html", context | {"page": page})


@require_safe
@reading_limit("record")
def download(request: Request, slug: str, number: int) -> HttpResponse:
    started = Season.objects.exclude(status=Season.Status.DRAFT)
    season = get_object_or_404(started, league__slug=slug, number=number)
    return HttpResponse(
        spreadsheet.as_csv(standings.tables(season, season.divisions.all())),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{slug}-{number}.csv"'},
    )
