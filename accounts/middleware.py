from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.models import User


def use_time_zone(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if request.user.is_authenticated else None):
            return get_response(request)

    return middleware


def use_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """The user's choice comes before the browser's, which is noted so that mail can follow it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if isinstance(user, User) and user.language:
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language
        elif isinstance(user, User) and _asks_anew(request, user):
            user.browser_language = request.LANGUAGE_CODE
            user.save(update_fields=["browser_language"])
        return get_response(request)

    return middleware


def _asks_anew(request: HttpRequest, user: User) -> bool:
    return "Accept-Language" in request.headers and user.browser_language != request.LANGUAGE_CODE
