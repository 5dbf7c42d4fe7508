"""Every form acts once: sent again, as by a double click, it leads to where it led the first time.

Django masks the CSRF token afresh for each page that it renders. So two posts with the same token and the
same entries are one form sent twice, and no form needs a field of its own for this.
"""

import hashlib
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import get_user_model, login
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from powergrid.web.request import Request

REMEMBERED_SECONDS = 60
LONGEST_VIEW_SECONDS = 120  # after which a form is free again, should its process have died
POLL_SECONDS = 0.05
UNDER_WAY = "under way"
ACTED_HEADER = "Form-Acted"
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class Outcome(NamedTuple):
    location: str | None  # None where HTMX was given a fragment
    messages: list[tuple[int, str]]
    signs_in: int | None = None  # a newcomer with no password, who has no other way to their session


def repeatable(view: View) -> View:
    """For a view that is posted to often, and where a repeat does no harm. It saves the queries."""
    view.repeatable = True  # type: ignore[attr-defined]
    return view


def acted(response: HttpResponse) -> HttpResponse:
    """A redirect says that a form has acted. A view that answers HTMX with a fragment says it with this."""
    response[ACTED_HEADER] = "true"
    return response


class FormsActOnce:
    """Claims a form in the cache, which all processes share. A repeat waits there for the outcome."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.claimed_form = None
        response = self.get_response(request)
        if request.claimed_form:
            if outcome := _outcome(request, response):
                cache.set(request.claimed_form, outcome, REMEMBERED_SECONDS)
            else:
                cache.delete(request.claimed_form)
        return response

    def process_view(self, request: Request, view: Any, *arguments: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "repeatable", False) or not (key := _key(request)):
            return None
        if cache.add(key, UNDER_WAY, LONGEST_VIEW_SECONDS):
            request.claimed_form = key
            return None
        while (outcome := cache.get(key)) == UNDER_WAY:
            time.sleep(POLL_SECONDS)
        return _repeat(request, outcome) if outcome else None


def _key(request: HttpRequest) -> str | None:
    """None for a program, which sends the bare token and may well mean the same post twice."""
    if request.POST.get("csrfmiddlewaretoken") in (None, request.COOKIES.get(settings.CSRF_COOKIE_NAME)):
        return None
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    digest = hashlib.sha256(repr((session, request.get_full_path(), sorted(request.POST.lists()))).encode())
    for upload in request.FILES.values():
        assert not isinstance(upload, list)
        for chunk in upload.chunks():
            digest.update(chunk)
        upload.seek(0)
    return f"form.{digest.hexdigest()}"


def _outcome(request: HttpRequest, response: HttpResponse) -> Outcome | None:
    """None if a repeat should reach the view: the form was refused, or all that it gives is a cookie."""
    is_new_session = request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    signed_in = is_new_session and request.user.is_authenticated
    if response.cookies or (signed_in and request.path == resolve_url(settings.LOGIN_URL)):
        return None
    if isinstance(response, HttpResponseRedirect):
        if signed_in and request.user.is_authenticated and not request.user.has_usable_password():
            return Outcome(response.url, _unread(request), request.user.pk)
        if signed_in:  # as by signing up. The session went out with the first answer, and only with that.
            done = messages.SUCCESS, _("That has worked. Sign in to go on.")
            return Outcome(redirect_to_login(response.url).url, [done])
        return Outcome(response.url, _unread(request))
    return Outcome(None, []) if ACTED_HEADER in response else None


def _repeat(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    if outcome.location is None:
        return trigger_client_event(acted(HttpResponse(status=204)), "refresh")
    if outcome.signs_in and (user := get_user_model().objects.filter(pk=outcome.signs_in).first()):
        login(request, user)
    # A browser drops the first answer at the second click, and with it the cookie that holds its messages.
    arrived = _unread(request)
    for message in outcome.messages:
        if message not in arrived:
            messages.add_message(request, *message)
    return HttpResponseRedirect(outcome.location)


def _unread(request: HttpRequest) -> list[tuple[int, str]]:
    storage: Any = messages.get_messages(request)
    found = [(message.level, message.message) for message in storage]
    storage.used = False
    return found
