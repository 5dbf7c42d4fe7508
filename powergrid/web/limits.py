"""How often a signed-in user may post. allauth limits what visitors can: sign-up, sign-in and resets."""

import time
from collections.abc import Callable
from typing import Any

from allauth.core import ratelimit
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from powergrid.web.request import Request

MINUTE, HOUR = 60, 3600
# By route: which of `settings.HOURLY_LIMITS` a post counts against.
HOURLY = {
    "new_game": "new_game",
    "practice": "new_game",
    "guided": "new_game",
    "rematch": "new_game",
    "play_on": "new_game",
    "invite": "invitation",
    "season_sign_up": "league_sign_up",
    "admin:leagues_season_preview": "league_invitation",
    "admin:leagues_season_names": "league_invitation",
    "admin:leagues_announcement_add": "announcement",
}


class RateLimits:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or not request.user.is_authenticated:
            return None
        if _count_post(request) > settings.POSTS_A_MINUTE:
            return _refuse(request, _("That was too much at once. Wait a minute, then try again."), MINUTE)
        action = _hourly_action(request)
        if action and not ratelimit.consume(request, action=action):
            return _refuse(request, _explain(settings.HOURLY_LIMITS[action]), HOUR)
        return None


def _count_post(request: Request) -> int:
    """In this process's memory, which is what the limit protects: a move pays no query for it."""
    counts, key = caches["local"], f"posts:{request.user.pk}:{int(time.time()) // MINUTE}"
    counts.add(key, 0, 2 * MINUTE)
    return counts.incr(key)


def _hourly_action(request: Request) -> str | None:
    assert request.resolver_match
    route = request.resolver_match.view_name
    if route == "new_game" and "create" not in request.POST:  # the form is only being filled in
        return None
    return HOURLY.get(route)


def _explain(limit: int) -> str:
    return ngettext(
        "You can do that %(limit)d time in an hour. Try again later.",
        "You can do that %(limit)d times in an hour. Try again later.",
        limit,
    ) % {"limit": limit}


def _refuse(request: Request, reason: str, wait: int) -> HttpResponse:
    if request.htmx:  # live.js shows it, and the form stays as it is
        response = HttpResponse(reason, content_type="text/plain; charset=utf-8", status=429)
    else:
        response = render(request, "429.html", {"reason": reason}, status=429)
    response["Retry-After"] = wait
    return response
