"""The two ways in for a visitor, the guided game and a table's link, and a guest's way out."""

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import doors, guests
from accounts.access import is_guest
from accounts.forms import adopt_browser
from accounts.models import User
from accounts.request import UserRequest
from games import catalog
from games.actions import guests as guest_seats
from games.actions import lobby
from games.models import WITH_PLAYERS, Game
from games.reading.reader import Reader
from games.refused import Refused
from games.views.forms.guests import SeatForm
from powergrid.web.limits import hourly_limit
from powergrid.web.request import Request


def _welcome(request: Request, guest: User) -> None:
    adopt_browser(request, guest)
    login(request, guest)


@require_POST
@hourly_limit("new_game")
def guided(request: Request) -> HttpResponse:
    kind, user = request.POST.get("kind") or catalog.DEFAULT, request.user
    if not user.is_authenticated and "as_guest" not in request.POST:  # their session has ended
        return redirect_to_login(request.get_full_path())
    if kind not in catalog.GAMES or not catalog.GAMES[kind].ui.teacher:
        messages.error(request, _("There is no guide for that game. Choose one of these."))
        return redirect("rules")
    if not user.is_authenticated and not doors.are_open():
        return redirect("account_signup")
    if not user.is_authenticated and not guests.may_come(request):
        messages.warning(request, guests.too_many())
        return redirect("account_signup")
    try:
        with transaction.atomic():
            player = user if user.is_authenticated else guests.create()
            game = lobby.create_against_bots(player, kind, guided=True)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    if not user.is_authenticated:
        _welcome(request, player)
    return redirect(game)


def _has_seats(token: str) -> bool:
    return Game.objects.filter(invitation_token=token, status=Game.Status.OPEN).exists()


@doors.invitation_link(_has_seats)
@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: Request, token: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.prefetch_related(WITH_PLAYERS), invitation_token=token)
    user = request.user
    if game.is_open and not game.player_for(user):
        if not user.is_authenticated or (user.is_guest and (game.rated or not user.plain_name)):
            return _offer_seat(request, game)
        try:
            lobby.follow_link(game, user)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("home")
    if Game.objects.visible_to(user).filter(pk=game.pk).exists():
        return redirect(game)
    return render(request, "games/invitation.html", {"has_started": game.started_at}, status=410)


def _offer_seat(request: Request, game: Game) -> HttpResponse:
    known = request.user if request.user.is_authenticated else None
    form = SeatForm(game, request.POST if request.method == "POST" and not game.rated else None)
    if form.is_valid():
        try:
            if not (known or guests.may_come(request)):
                raise Refused(guests.too_many())
            guest = guest_seats.sit_down(game, form.cleaned_data["name"], known)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if known:
                known.refresh_from_db()
        else:
            if not known:
                _welcome(request, guest)
            return redirect(game)
    context = {"game": game, "reader": Reader(game, None), "form": form}
    return render(request, "games/invitation.html", context)


@login_not_required
def sign_out(request: UserRequest) -> HttpResponse:
    """A guest with no password could never come back, so they are asked first, and then removed."""
    if not is_guest(request):
        response: HttpResponse = allauth.logout(request)
        return response
    guest = request.user
    is_final = not guest.has_usable_password()
    if request.method != "POST" or (is_final and "for_good" not in request.POST):
        return render(request, "guests/sign_out.html" if is_final else "account/logout.html")
    logout(request)
    if is_final:
        guest_seats.remove(guest)
    return redirect("home")
