from dataclasses import asdict

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from powergrid import health
from powergrid.web.body_limit import MAX_MB
from powergrid.web.way_back import referring_page


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """`?only=database` is for a load balancer, which should keep a process that can still take moves."""
    names = request.GET.getlist("only")
    if not set(names) <= set(settings.HEALTH_CHECKS):
        return JsonResponse(
            {"error": f"`only` must be one of: {', '.join(settings.HEALTH_CHECKS)}"}, status=400
        )
    findings = health.report(list(dict.fromkeys(names)))
    ok = all(finding.ok for finding in findings.values())
    content = {"ok": ok, **{name: asdict(finding) for name, finding in findings.items()}}
    return JsonResponse(content, status=200 if ok else 503)


@require_safe
def too_large(request: HttpRequest) -> HttpResponse:
    """What `BodyLimit`, or a proxy, shows in the place of a request that is too large."""
    return render(request, "413.html", {"limit": MAX_MB, "page": referring_page(request)}, status=413)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("robots.txt"), content_type="text/plain; charset=utf-8")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Makes the site installable on a phone's home screen."""
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": settings.SITE_NAME,
        "description": _("Play Power Grid with friends, one turn at a time."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#F3EFE6",
        "theme_color": "#18232F",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Rendered without the request, which may have failed before it had a user.
    context = {
        "wrong_host": isinstance(exception, DisallowedHost),
        "too_big": isinstance(exception, RequestDataTooBig | TooManyFieldsSent),
    }
    return HttpResponseBadRequest(render_to_string("400.html", context))
