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

from accounts.models import Invite, User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def are_open() -> bool:
    return bool(settings.SIGN_UP == "ANYONE")


def invitation_link(holds: Callable[[str], bool]) -> Callable[[View], View]:
    """For a view with a `token`: whoever has its address may sign up for as long as `holds(token)`."""

    def decorate(view: View) -> View:
        view.invitation_holds = holds  # type: ignore[attr-defined]
        return view

    return decorate


def may_sign_up(request: HttpRequest) -> bool:
    if are_open():
        return True
    link = _way_back(request)
    holds = link and getattr(link.func, "invitation_holds", None)
    return bool(link and holds and holds(link.kwargs["token"]))


def use_up_invite(request: HttpRequest) -> bool:
    """Staff's invitation makes one account. False if another sign-up has just had it."""
    link = _way_back(request)
    if not link or link.view_name != "invited":
        return True
    return bool(Invite.objects.filter(token=link.kwargs["token"]).delete()[0]) or are_open()


def shut_out(guest: User) -> bool:
    """A guest's invitation is their seat at someone's table. Those who have signed up already may stay."""
    if are_open() or guest.has_usable_password():
        return False
    return not guest.players.exclude(game__host=guest).exists()


def _way_back(request: HttpRequest) -> ResolverMatch | None:
    return is_valid_path(urlsplit(get_next_redirect_url(request) or "").path) or None
