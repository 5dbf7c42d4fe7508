"""How often one may post, or read what is costly. allauth limits sign-ups, sign-ins and resets."""

import ipaddress
import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from allauth.core import ratelimit
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from powergrid.web.request import Request

MINUTE_SECONDS, HOUR_SECONDS = 60, 3600
View = TypeVar("View", bound=Callable[..., HttpResponseBase])
IPV6_NETWORK_BITS = 64  # one connection has all of these addresses
_counting = threading.Lock()


def hourly_limit(action: str, *, button: str | None = None) -> Callable[[View], View]:
    """Count a view's posts against `settings.HOURLY_LIMITS[action]`, and refuse those beyond it.

    With `button`, only posts that carry that field count. For a class, use Django's `method_decorator`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
            counts = _is_users_post(request) and (button is None or button in request.POST)
            if counts and not ratelimit.consume(request, action=action):
                return _refuse(request, explain_hourly(settings.HOURLY_LIMITS[action]), HOUR_SECONDS)
            return view(request, *args, **kwargs)

        return cast(View, limited)

    return decorate


def reading_limit(kind: str, *, by_htmx: str = "") -> Callable[[View], View]:
    """Count a costly view's requests against `settings.READING_LIMITS[kind]`, for a user or else an address.

    With `by_htmx`, a request for a part of the page counts as that kind.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
            counted_as = by_htmx if by_htmx and request.htmx else kind
            limit, seconds = settings.READING_LIMITS[counted_as]
            spent, wait = count(request, counted_as, seconds)
            if spent > limit:
                return _refuse(
                    request, explain_hourly(limit) if seconds == HOUR_SECONDS else _too_much(), wait
                )
            return view(request, *args, **kwargs)

        return cast(View, limited)

    return decorate


class RateLimits:
    """The one limit that holds for every view: `settings.POSTS_A_MINUTE`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        if _is_users_post(request) and count(request, "posts")[0] > settings.POSTS_A_MINUTE:
            return _refuse(request, _too_much(), MINUTE_SECONDS)
        return None


def _is_users_post(request: Request) -> bool:
    return request.method == "POST" and request.user.is_authenticated


def _network(request: HttpRequest) -> str:
    address = request.META.get("REMOTE_ADDR", "")
    try:
        known = ipaddress.IPv6Address(address)
    except ValueError:
        return f"at-{address}"
    return f"at-{known.ipv4_mapped or ipaddress.IPv6Network((int(known), IPV6_NETWORK_BITS), strict=False)}"


def count(request: HttpRequest, kind: str, seconds: int = MINUTE_SECONDS, cost: int = 1) -> tuple[int, int]:
    """The user's, or else the address's, count with this request, and the seconds until it starts anew.

    It is in this process's memory, which is what the limit protects: a move pays no query for it.
    """
    counts, key, now = caches["local"], f"{kind}:{request.user.pk or _network(request)}", int(time.time())
    with _counting:
        until, spent = counts.get(key, (now, 0))
        if until <= now:
            until, spent = now + seconds, 0
        # Under one key, since the cache keeps what has expired until it is full.
        counts.set(key, (until, spent + cost), seconds)
    return spent + cost, until - now


def _too_much() -> str:
    return _("That was too much at once. Wait a minute, then try again.")


def explain_hourly(limit: int) -> str:
    return ngettext(
        "You can do that %(limit)d time in an hour. Try again later.",
        "You can do that %(limit)d times in an hour. Try again later.",
        limit,
    ) % {"limit": limit}


def _refuse(request: Request, reason: str, wait_seconds: int) -> HttpResponse:
    if request.htmx:  # live.js shows it, and the form stays as it is
        response = HttpResponse(reason, content_type="text/plain; charset=utf-8", status=429)
    else:
        response = render(request, "429.html", {"reason": reason}, status=429)
    response["Retry-After"] = wait_seconds
    return response
