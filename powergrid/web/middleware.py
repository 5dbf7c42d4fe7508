from collections.abc import Callable

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from powergrid.web.request import Request


def assume_https(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    """Behind a proxy that does not say how a request came, the redirect to HTTPS would never end."""

    def middleware(request: Request) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware


def suit_htmx(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        if request.htmx and isinstance(response, HttpResponseRedirect):
            # Followed quietly, it would put a whole page, such as sign-in, in a fragment's place.
            response = HttpResponseClientRedirect(response.url)
        patch_vary_headers(response, ["HX-Request"])  # one address serves page and fragment
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware
