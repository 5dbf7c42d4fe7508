"""Signing up and in. allauth takes a guest for someone who has done so already, so these come before it."""

from urllib.parse import urlsplit

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import addresses, doors, guests
from accounts.access import is_guest, is_open_to_guests
from accounts.forms import CorrectionForm, GuestSignupForm
from accounts.models import NAME_TAKEN, User
from accounts.request import UserRequest
from powergrid.web.limits import hourly_limit


def _back(request: HttpRequest) -> str:
    return get_next_redirect_url(request) or reverse("home")


def _on_to(request: HttpRequest, route: str) -> str:
    return str(passthrough_next_redirect_url(request, reverse(route), "next"))


def _awaits_confirmation(user: User) -> bool:
    return bool(user.guest_email) and addresses.site_sends_mail()


@login_not_required
@never_cache
@sensitive_post_parameters()
def sign_up(request: UserRequest) -> HttpResponse:
    response: HttpResponse = _sign_guest_up(request) if is_guest(request) else allauth.signup(request)
    return response


def _sign_guest_up(request: UserRequest) -> HttpResponse:
    guest = request.user
    if _awaits_confirmation(guest):
        return redirect(_on_to(request, "guest_confirmation"))
    if not ratelimit.consume(request, action="signup"):
        return render(request, "429.html", status=429)
    form = GuestSignupForm(guest, request.POST or None)
    if form.is_valid():
        try:
            given = form.cleaned_data
            guests.sign_up(request, guest, given["username"], given["email"], given["password1"])
        except IntegrityError:  # someone has taken the name since it was checked
            guest.refresh_from_db()
            form.add_error("username", NAME_TAKEN)
        else:
            doors.use_up_invite(request)
            update_session_auth_hash(request, guest)
            if guest.is_guest:
                return redirect(_on_to(request, "guest_confirmation"))
            messages.success(request, _("You have an account now, with all your games in it."))
            return HttpResponseRedirect(_back(request))
    context = {"form": form, "login_url": _on_to(request, "account_login"), "back": _back(request)}
    return render(request, "account/signup.html", context)


@login_required
@hourly_limit("guest_confirmation")
def await_confirmation(request: UserRequest) -> HttpResponse:
    """Says where the link went, and sends it again or elsewhere."""
    guest = request.user
    if not _awaits_confirmation(guest):
        return HttpResponseRedirect(_on_to(request, "account_signup") if guest.is_guest else _back(request))
    form = CorrectionForm(request.POST or None, initial={"email": guest.guest_email})
    if form.is_valid():
        guests.offer_address(request, guest, form.cleaned_data["email"].lower())
        messages.success(request, _("A mail is on its way. Look in your spam folder too."))
        return HttpResponseRedirect(request.get_full_path())
    route = is_valid_path(urlsplit(_back(request)).path)
    back = _back(request) if route and is_open_to_guests(route) else reverse("home")  # or it would lead here
    context = {"form": form, "login_url": _on_to(request, "account_login"), "back": back}
    return render(request, "guests/confirmation.html", context)


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    """The session stays the guest's until a sign-in succeeds, and the adapter moves their games."""
    if not is_guest(request):
        response: HttpResponse = allauth.login(request)
        return response
    guest, request.user = request.user, AnonymousUser()
    response = allauth.login(request)
    if not request.user.is_authenticated:
        request.user = guest  # for the page, which is rendered after this
    return response
