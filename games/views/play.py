"""The Play page, and the ways from it to a game."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.access import account_required, is_guest
from accounts.request import UserRequest
from games import catalog
from games.actions import own_tables, quick_match
from games.history.careers import boards_played
from games.history.rivals import recent_rivals
from games.models import WITH_PLAYERS, Game
from games.reading.reader import Reader
from games.refused import Refused
from games.views import open_tables
from games.views import quick_match as queue
from games.views.forms.lobby import InviteForm
from games.views.forms.quick_match import QuickMatchForm
from powergrid.web.limits import hourly_limit
from powergrid.web.links import absolute
from powergrid.web.once import acted
from powergrid.web.request import Request

GAMES_A_PAGE = 20
RIVALS_SHOWN = 2
FOR_CHALLENGES = gettext_lazy("A challenge needs an account.")


@require_safe
def play(request: Request) -> HttpResponse:
    """HTMX asks for the quick match card with `part=quick`, and otherwise for the open tables."""
    if game := queue.found_game(request):
        return redirect(game)
    if not request.htmx:
        return _show(request)
    if request.GET.get("part") == "quick":
        return _render(request, "quick_match", queue.card(request, queue.form_for(request, request.GET)))
    return _render(request, "open_tables", open_tables.listing(request))


def _render(request: Request, name: str, context: dict[str, Any]) -> HttpResponse:
    has_account = request.user.is_authenticated and not is_guest(request)
    return render(request, f"play/{name}.html", {**context, "has_account": has_account})


def _show(request: Request, quick: QuickMatchForm | None = None, **context: Any) -> HttpResponse:
    user = request.user
    running = Game.objects.filter(public=True, status=Game.Status.RUNNING).prefetch_related(WITH_PLAYERS)
    page = Paginator(running.order_by("-changed_at"), GAMES_A_PAGE).get_page(request.GET.get("running"))
    context |= {
        **queue.card(request, quick or queue.form_for(request)),
        **open_tables.listing(request),
        "board_links": catalog.GAMES[catalog.DEFAULT].ui.board_links(boards_played(user)),
        "running": [Reader(game, game.player_for(user)) for game in page],
        "running_page": page,
    }
    if user.is_authenticated:
        last = own_tables.last_terms(user)
        context |= {
            "last": last,
            "duel": own_tables.challenge_terms(last),
            "rivals": recent_rivals(user, RIVALS_SHOWN),
        }
    return _render(request, "page", context)


@account_required(gettext_lazy("Quick match needs an account."))
@require_POST
@hourly_limit("new_game")
def find_game(request: UserRequest) -> HttpResponse:
    form = queue.form_for(request, request.POST)
    if form.is_valid():
        try:
            search = quick_match.enter(request.user, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            request.session[queue.LAST_CHOICES] = form.cleaned_data
            # Seated before the next page is asked for, the user is led on from there.
            return redirect(search.game or f"{reverse('find')}?search={search.pk}")
    return _show(request, form)


@account_required(FOR_CHALLENGES)
@require_POST
@hourly_limit("new_game")
def challenge(request: UserRequest) -> HttpResponse:
    """A rival's button, or a profile's, sends `rival`; otherwise the name is typed."""
    typed = request.POST.get("name", "")
    form = InviteForm({"name": request.POST.get("rival") or typed})
    try:
        if not form.is_valid():
            raise Refused(_("Type the name of a player on this site."))
        return redirect(own_tables.challenge(request.user, form.cleaned_data["name"]))
    except Refused as refusal:
        return _show(request, typed=typed, challenge_problem=str(refusal))


@account_required(FOR_CHALLENGES)
@require_POST
@hourly_limit("new_game")
def challenge_link(request: UserRequest) -> HttpResponse:
    def show(game: Game) -> HttpResponse:
        if not request.htmx:
            return redirect(game)
        link = absolute(reverse("invitation", args=[game.invitation_token]))
        return acted(render(request, "play/challenge.html#link", {"table": game, "link": link}))

    return _or_say_why(request, lambda: show(own_tables.challenge_anyone(request.user)))


@login_required
@require_POST
@hourly_limit("new_game")
def open_again(request: UserRequest) -> HttpResponse:
    return _or_say_why(request, lambda: redirect(own_tables.open_again(request.user)))


def _or_say_why(request: Request, act: Callable[[], HttpResponse]) -> HttpResponse:
    try:
        return act()
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("find")
