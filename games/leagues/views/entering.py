from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import doors
from accounts.request import UserRequest
from games.leagues import entering, waiting
from games.leagues.models import Entrant, Season, SpentLink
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


@login_required
@require_POST
@hourly_limit("league_sign_up")
def waiting_list(request: UserRequest, slug: str, number: int) -> HttpResponse:
    season = get_object_or_404(Season, league__slug=slug, number=number)
    try:
        (waiting.leave if "leave" in request.POST else waiting.join)(season, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(season)


def _unused(token: str) -> QuerySet[Entrant]:
    return Entrant.objects.filter(token=token, status=Entrant.Status.INVITED, made_account=False)


def _admits(token: str) -> bool:
    return _unused(token).exists()


def _use_up(token: str) -> bool:
    return bool(_unused(token).update(made_account=True))


@doors.invitation_link(_admits, _use_up)
def invitation(request: Request, token: str) -> HttpResponse:
    """Only a post accepts, so that a mail program that follows links cannot."""
    invited = Entrant.objects.filter(token=token, status=Entrant.Status.INVITED).first()
    if not invited:
        return _spent(request, token)
    if request.method == "POST" and request.user.is_authenticated:
        try:
            entering.accept(invited, request.user)
            messages.success(request, _("You have a place in %(league)s") % {"league": invited.season.league})
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(invited.season)
    context = {"season": invited.season, "may_sign_up": doors.are_open() or not invited.made_account}
    return render(request, "leagues/invitation.html", context)


def place(request: Request, token: str) -> HttpResponse:
    """A returning player's link. It needs no sign-in, and can do nothing but answer this one question."""
    entrant = Entrant.objects.filter(token=token, status=Entrant.Status.RETURNING).first()
    if not entrant or not entrant.user:
        return _spent(request, token)
    season = entrant.season
    if request.method != "POST":
        return render(request, "leagues/place.html", {"season": season, "entrant": entrant})
    try:
        if "decline" in request.POST:
            entering.leave(season, entrant.user)
            messages.success(request, _("You sit this season out."))
        else:
            entering.sign_up(season, entrant.user)
            messages.success(request, _("You have a place in %(league)s") % {"league": season.league})
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(season)


def _spent(request: Request, token: str) -> HttpResponse:
    link = SpentLink.objects.filter(token=token).first() or Entrant.objects.filter(token=token).first()
    if not link:
        return render(request, "leagues/invitation.html", status=410)
    if not link.season.entrants.filter(user=request.user.pk or 0, status=Entrant.Status.ENTERED).exists():
        messages.info(request, _("This link has been used or withdrawn, or its season has started."))
    return redirect(link.season)
