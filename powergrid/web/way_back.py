"""When a session or a form has expired, lead back to the page that the person was on."""

import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render, resolve_url
from django.urls import is_valid_path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from powergrid.web.request import Request

logger = logging.getLogger(__name__)

OTHER_ORIGIN = (
    "A form from %(origin)r was refused, since the site's address is %(site)s. "
    "If players use the first, set POWERGRID_URL to it."
)
NO_ORIGIN = (
    "A form was refused, since it did not say that it came from %(site)s. "
    "If a proxy adds the header 'Referrer-Policy: no-referrer', make that 'same-origin'."
)


class SignInFirst(Http404):
    """For what a visitor may not see, whether or not it exists."""


class WayBack:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        response = self.get_response(request)
        if request.method == "GET" and response.status_code == 405:
            # Only a form posts here, so this comes from a sign-in, a restored tab or the address bar.
            return HttpResponseRedirect(_page_above(request.path), status=303)
        if (request.method == "POST" or request.htmx) and _sends_to_sign_in(request, response):
            return redirect_to_login(_page_of(request), urlsplit(response["Location"]).path)
        return response

    def process_exception(self, request: Request, exception: Exception) -> HttpResponse | None:
        return redirect_to_login(request.get_full_path()) if isinstance(exception, SignInFirst) else None


def csrf_failure(request: Request, reason: str = "") -> HttpResponse:
    """The token has gone with the browser's cookies, or a sign-in in another tab has replaced it."""
    assert request.resolver_match
    if origin := _foreign_origin(request):
        logger.warning(
            NO_ORIGIN if origin == "null" else OTHER_ORIGIN, {"origin": origin, "site": settings.SITE_URL}
        )
        return render(request, "403_csrf.html", {"origin": origin}, status=403)
    if not request.user.is_authenticated and getattr(request.resolver_match.func, "login_required", True):
        return redirect_to_login(request.get_full_path())
    if request.user.is_authenticated and (page := referring_page(request)):
        messages.warning(request, _("The page had expired, so nothing was changed. Please try again."))
        return HttpResponseRedirect(page)
    return render(request, "403_csrf.html", {"page": referring_page(request)}, status=403)


def _foreign_origin(request: HttpRequest) -> str | None:
    """A form from another site looks just like one through a proxy that is set up wrongly."""
    origin = request.headers.get(
        "Origin", None if "Referer" in request.headers or not request.is_secure() else "null"
    )
    own = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    return origin[:100] if origin and origin not in own else None


def _sends_to_sign_in(request: HttpRequest, response: HttpResponse) -> bool:
    """And from there back to the address of this request, which is a form's or a fragment's."""
    if not isinstance(response, HttpResponseRedirect):
        return False
    target = urlsplit(response.url)
    is_sign_in = target.path in (resolve_url(settings.LOGIN_URL), reverse("admin:login"))
    return is_sign_in and QueryDict(target.query).get("next") == request.get_full_path()


def _page_of(request: Request) -> str:
    return referring_page(request) or request.get_full_path()


def referring_page(request: HttpRequest) -> str | None:
    """None unless it is one of this site's."""
    address = request.headers.get("HX-Current-URL") or request.headers.get("Referer")
    if not address or not url_has_allowed_host_and_scheme(address, {request.get_host()}):
        return None
    page = urlsplit(address)._replace(scheme="", netloc="").geturl()
    return page if url_has_allowed_host_and_scheme(page, None) else None  # a path may begin with //


def _page_above(path: str) -> str:
    while True:
        path = path.rstrip("/").rpartition("/")[0] + "/"
        if path == "/" or is_valid_path(path):
            return path
