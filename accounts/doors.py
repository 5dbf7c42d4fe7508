"""Who may sign up: anyone, or only someone with an invitation.

An invitation is a link. Sign-up has it as its way back, and asks that link's view whether it still holds.
"""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import ResolverMatch, is_valid_path

from accounts.models import User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def are_open() -> bool:
    return bool(settings.SIGN_UP == "ANYONE")


def invitation_link(
    holds: Callable[[str], bool], use_up: Callable[[str], bool] | None = None
) -> Callable[[View], View]:
    """For a view with a `token`: whoever has its address may sign up for as long as `holds(token)`.

    A link that is good for one account has `use_up`, which is False if another sign-up has just had it.
    """

    def decorate(view: View) -> View:
        view.invitation_holds = holds  # type: ignore[attr-defined]
        view.use_up_invitation = use_up  # type: ignore[attr-defined]
        return view

    return decorate


def may_sign_up(request: HttpRequest) -> bool:
    if are_open():
        return True
    link = _way_back(request)
    holds = link and getattr(link.func, "invitation_holds", None)
    return bool(link and holds and holds(link.kwargs["token"]))


def use_up_invite(request: HttpRequest) -> bool:
    """False if the link was for one account, and another sign-up has just had it."""
    link = _way_back(request)
    if not link or not (use_up := getattr(link.func, "use_up_invitation", None)):
        return True
    return use_up(link.kwargs["token"]) or are_open()


def shut_out(guest: User) -> bool:
    """A guest's invitation is their seat at someone's table. Those who have signed up already may stay."""
    if are_open() or guest.has_usable_password():
        return False
    return not guest.players.exclude(game__host=guest).exists()


def _way_back(request: HttpRequest) -> ResolverMatch | None:
    return is_valid_path(urlsplit(get_next_redirect_url(request) or "").path) or None
