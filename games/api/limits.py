"""How much one user, or one address without a good token, may ask for."""

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.api.errors import Problem
from powergrid.web import limits


def count(request: HttpRequest, cost: int = 1) -> None:
    limit = settings.API_REQUESTS_A_MINUTE["user" if request.user.pk else "address"]
    spent, wait = limits.count(request, "api", cost=cost)
    if spent > limit:
        message = _("You can make %(limit)d requests a minute.") % {"limit": limit}
        raise Problem(429, "rate_limited", message, retry_after=wait)


def count_as(request: HttpRequest, requests: int) -> None:
    """For a costly operation. The door has counted it once already."""
    count(request, requests - 1)


def count_hourly(request: HttpRequest, action: str) -> None:
    """The pages count towards the same limit."""
    if not ratelimit.consume(request, action=action):
        message = limits.explain_hourly(settings.HOURLY_LIMITS[action])
        raise Problem(429, "rate_limited", message, retry_after=limits.HOUR_SECONDS)
