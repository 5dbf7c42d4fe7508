from collections.abc import Callable
from urllib.parse import unquote

from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from powergrid.storage import database
from powergrid.web.request import Request


def assume_https(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    """Behind a proxy that does not say how a request came, the redirect to HTTPS would never end."""

    def middleware(request: Request) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware


def refuse_nul(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    """PostgreSQL fails on a NUL. Forms refuse one, but a filter or a cookie reaches it through none."""

    def middleware(request: Request) -> HttpResponse:
        if any(
            "\0" in text
            for text in (*request.COOKIES.values(), unquote(request.META.get("QUERY_STRING", "")))
        ):
            raise BadRequest("The address or a cookie holds a NUL.")
        return get_response(request)

    return middleware


def wait_for_restore(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    """Each request would otherwise hold a thread until it had given up on the locked database."""

    def middleware(request: Request) -> HttpResponse:
        if not database.is_being_restored():
            return get_response(request)
        page = render_to_string("503.html")
        return HttpResponse(page, status=503, headers={"Retry-After": "15", "Cache-Control": "no-store"})

    return middleware


def suit_htmx(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        if request.htmx and isinstance(response, HttpResponseRedirect):
            # Followed quietly, it would put a whole page, such as sign-in, in a fragment's place.
            response = HttpResponseClientRedirect(response.url)
        # One address serves the page, a fragment, and a table's missing parts.
        patch_vary_headers(response, ["HX-Request", "Table-Parts"])
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware
