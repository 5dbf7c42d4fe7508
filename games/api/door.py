"""The API's middleware. Its routes, and with them ninja and pydantic, are loaded at its first request."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.urls import resolve, reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import tokens
from games.api import errors, limits, waiting
from games.api.request import ApiRequest

URLCONF = "games.api.urls"
KEPT_HEADERS = ("Allow", "Retry-After")


def is_for_api(request: HttpRequest) -> bool:
    path = request.path_info
    return path.startswith(settings.API_PATH) and path.removesuffix("/") != reverse("api_docs")


def errors_as_json(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Takes the place of the error pages that Django and other middleware make."""

    def middleware(request: HttpRequest) -> HttpResponse:
        page = get_response(request)
        if (
            page.status_code < 400
            or page.get("Content-Type") == "application/json"
            or not is_for_api(request)
        ):
            return page
        with translation.override(translation.get_language_from_request(request)):
            response = errors.of_status(page.status_code).response()
        for header in filter(page.has_header, KEPT_HEADERS):
            response[header] = page[header]
        return response

    return middleware


def answer(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[ApiRequest], HttpResponse]:
    """Calls an operation itself: the middleware below it is for browsers, with their cookies and forms."""

    def middleware(request: ApiRequest) -> HttpResponse:
        if not is_for_api(request):
            return get_response(request)
        try:
            _identify(request)
        except errors.Problem as problem:
            return problem.response()
        route = request.resolver_match = resolve(request.path_info.removesuffix("/"), URLCONF)
        response: HttpResponse = route.func(request, **route.kwargs)
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def _identify(request: ApiRequest) -> None:
    """A bad token is refused even where none is needed, or its owner would silently become a spectator."""
    scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
    request.token = tokens.find(secret) if scheme.lower() == "bearer" else None
    request.user = request.token.user if request.token else AnonymousUser()
    if not waiting.is_repeat(request):
        limits.count(request)
    if scheme and not request.token:
        raise errors.Problem(401, "bad_token", _("That token is unknown, or has been revoked."))
