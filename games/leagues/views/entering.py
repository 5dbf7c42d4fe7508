from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.request import UserRequest
from games.leagues import entering
from games.leagues.models import Entrant, Season
from games.refused import Refused
from powergrid.web.limits import hourly_limit
from powergrid.web.request import Request


@login_required
@require_POST
@hourly_limit("league_sign_up")
def sign_up(request: UserRequest, slug: str, number: int) -> HttpResponse:
    season = get_object_or_404(Season, league__slug=slug, number=number)
    try:
        entering.sign_up(season, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(season)


@login_required
@require_POST
def leave(request: UserRequest, slug: str, number: int) -> HttpResponse:
    season = get_object_or_404(Season, league__slug=slug, number=number)
    try:
        entering.leave(season, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(season)


def invitation(request: Request, token: str) -> HttpResponse:
    """Only a post accepts, so that a mail program that follows links cannot."""
    invited = Entrant.objects.filter(token=token, status=Entrant.Status.INVITED).first()
    if invited and request.method == "POST" and request.user.is_authenticated:
        try:
            entering.accept(invited, request.user)
            messages.success(request, _("You have a place in %(league)s") % {"league": invited.season.league})
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(invited.season)
    context = {"season": invited and invited.season}
    return render(request, "leagues/invitation.html", context, status=200 if invited else 410)
