from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.request import UserRequest
from games import catalog
from games.actions import lobby
from games.history import careers
from games.history.models import RatingChange
from games.reading import reliability
from games.ui.charts import LineChart, Series
from powergrid.web.limits import reading_limit
from powergrid.web.request import Request


@require_safe
@reading_limit("page")
def profile(request: Request, name: str) -> HttpResponse:
    person = get_object_or_404(User.objects.named(name), is_active=True)
    if person.is_guest and not _has_met(request, person):
        raise Http404
    context = {
        "person": person,
        "career": careers.career(person, request.user),
        "ratings": [
            (rating, _rating_chart(person, rating.kind)) for rating in person.ratings.filter(games__gt=0)
        ],
        "reliability": reliability.reliability_of(person),
        "recent_games": reliability.GAMES_COUNTED,
        "is_blocked": request.user.is_authenticated and request.user.blocked.filter(pk=person.pk).exists(),
    }
    return render(request, "games/profile.html", context)


def _has_met(request: Request, guest: User) -> bool:
    """Those at a guest's tables need the profile, to block them."""
    if not (user := request.user).is_authenticated:
        return False
    shared = user.players.filter(game__players__user=guest)
    written = guest.messages.filter(game__players__user=user)  # at a waiting table that they have left
    return user == guest or shared.exists() or written.exists() or user.blocked.filter(pk=guest.pk).exists()


def _rating_chart(person: User, kind: str) -> LineChart:
    """By count and not by date or name, since private games are among them."""
    changes = RatingChange.objects.filter(user=person, player__game__kind=kind)
    series = Series(_("Rating"), "blue", list(changes.values_list("after", flat=True)))
    return LineChart(catalog.GAMES[kind].ui.name, _("Rated game"), [series], from_zero=False)


@login_required
@require_POST
def block(request: UserRequest, name: str) -> HttpResponse:
    person = get_object_or_404(User.objects.named(name).exclude(pk=request.user.pk))
    if "undo" in request.POST:
        request.user.blocked.remove(person)
    else:
        lobby.block(request.user, person)
    return redirect(person)
