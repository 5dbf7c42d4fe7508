"""What a guest may ask for. A route is closed to guests unless visitors may read it too, or it is listed."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch, reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import doors, guests
from accounts.models import User
from powergrid.web.request import Request
from powergrid.web.way_back import referring_page

NEEDS_ACCOUNT = _("That needs an account.")
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def account_required(reason: StrOrPromise) -> Callable[[View], View]:
    """Like `login_required`, and `KeepGuestsIn` sends a guest to sign-up with this sentence."""

    def decorate(view: View) -> View:
        guarded = login_required(view)
        guarded.needs_account = reason  # type: ignore[attr-defined]
        return guarded

    return decorate


def is_guest(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_guest


def ask_to_sign_up(request: Request, reason: StrOrPromise) -> HttpResponse:
    """Sign-up then leads back to the page that was asked for, or to the one whose form was sent."""
    messages.info(request, reason)
    is_page = request.method == "GET" and not request.htmx
    back = request.get_full_path() if is_page else referring_page(request) or reverse("home")
    return redirect_to_login(back, "account_signup")


def is_open_to_guests(route: ResolverMatch, method: str = "GET") -> bool:
    # `login_required` leaves its `login_url` on a view.
    is_public = method in ("GET", "HEAD") and not hasattr(route.func, "login_url")
    return is_public or route.view_name in settings.GUEST_ROUTES


class KeepGuestsIn:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(user := request.user, User) and user.is_guest:
            if doors.shut_out(user):
                logout(request)
            else:
                guests.note_visit(user)
        return self.get_response(request)

    def process_view(self, request: Request, view: Any, *arguments: Any) -> HttpResponse | None:
        assert request.resolver_match
        if not is_guest(request) or is_open_to_guests(request.resolver_match, request.method or ""):
            return None
        return ask_to_sign_up(request, getattr(view, "needs_account", NEEDS_ACCOUNT))
