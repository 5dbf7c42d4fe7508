from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import catalog
from games.history import careers, prices, ratings
from games.history.models import PROVISIONAL_GAMES
from games.models import WITH_PLAYERS, Game, Player
from games.views.forms.history import HistoryForm
from powergrid.web.limits import reading_limit
from powergrid.web.request import Request

GAMES_A_PAGE = 20
MAX_PAGE = 500
LEADERS_SHOWN = 100
LOOKUPS = {"kind": "kind", "board": "board", "league": "fixture__season__league__slug"}


@require_safe
@reading_limit("page")
def history(request: Request) -> HttpResponse:
    if request.user.is_authenticated and not request.GET:
        return redirect(f"{request.path}?{urlencode({'player': request.user.username})}")
    form = HistoryForm(request.GET)
    typed = request.GET.get("page", "")
    page = min(max(int(typed), 1), MAX_PAGE) if typed.isdecimal() and len(typed) < 9 else 1
    games = []
    if form.is_valid():
        # One more than a page shows whether another follows, without counting them all.
        ids = list(_finished(request, form)[(page - 1) * GAMES_A_PAGE :][: GAMES_A_PAGE + 1])
        shown = Game.objects.defer("state", "setup").select_related("fixture")
        found = shown.prefetch_related(WITH_PLAYERS).in_bulk(ids)
        games = [found[pk] for pk in ids]
    context = {
        "form": form,
        "games": games[:GAMES_A_PAGE],
        "page": page,
        "has_next": len(games) > GAMES_A_PAGE and page < MAX_PAGE,
    }
    return render(request, "history/history.html", context)


def _finished(request: Request, form: HistoryForm) -> QuerySet[Game, int] | QuerySet[Player, int]:
    """The ids of the games asked for, the latest first."""
    wanted = form.cleaned_data
    alike = {lookup: wanted[field] for field, lookup in LOOKUPS.items() if wanted[field]}
    person, opponent = (
        (wanted["player"], wanted["opponent"]) if wanted["player"] else (wanted["opponent"], None)
    )
    if not person:
        public = Game.objects.filter(status=Game.Status.FINISHED, public=True, **alike)
        return public.order_by("-changed_at").values_list("pk", flat=True)
    seats = careers.finished_seats(person, request.user).filter(
        **{f"game__{field}": alike[field] for field in alike}
    )
    if opponent:
        seats = seats.filter(Exists(Player.objects.filter(game=OuterRef("game"), user=opponent)))
    if wanted["result"]:
        seats = seats.filter(rank=1) if wanted["result"] == "won" else seats.exclude(rank=1)
    return seats.order_by("-game__ended_at", "-game").values_list("game", flat=True)


@require_safe
def leaderboard(request: Request) -> HttpResponse:
    boards = [(entry.ui.name, ratings.leaders(kind)[:LEADERS_SHOWN]) for kind, entry in catalog.GAMES.items()]
    return render(request, "history/leaderboard.html", {"boards": boards, "established": PROVISIONAL_GAMES})


@require_safe
def plant_prices(request: Request, kind: str = catalog.DEFAULT) -> HttpResponse:
    ui = catalog.GAMES[kind].ui
    edition = request.GET.get("edition", next(iter(ui.editions())))
    if edition not in ui.editions():
        raise Http404
    sold = prices.table(kind, edition)
    rows = [(name, *sold[card]) for card, name in ui.cards().items() if card in sold]
    return render(
        request, "history/plants.html", {"rows": rows, "edition": edition, "editions": ui.editions()}
    )
