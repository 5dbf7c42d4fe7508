"""How much one user, or one address without a good token, may ask for."""

import time
from ipaddress import ip_network

from allauth.core import ratelimit
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.api.errors import Problem
from powergrid.web.limits import HOUR_SECONDS, MINUTE_SECONDS, explain_hourly


def count(request: HttpRequest, cost: int = 1) -> None:
    """In this process's memory, which is what the limit protects: a move pays no query for it."""
    user_id = request.user.pk
    limit = settings.API_REQUESTS_A_MINUTE["user" if user_id else "address"]
    minute, second = divmod(int(time.time()), MINUTE_SECONDS)
    counts, key = caches["local"], f"api:{user_id or _network(request)}:{minute}"
    counts.add(key, 0, 2 * MINUTE_SECONDS)
    if counts.incr(key, cost) > limit:
        message = _("You can make %(limit)d requests a minute.") % {"limit": limit}
        raise Problem(429, "rate_limited", message, retry_after=MINUTE_SECONDS - second)


def count_hourly(request: HttpRequest, action: str) -> None:
    """The pages count towards the same limit."""
    if not ratelimit.consume(request, action=action):
        message = explain_hourly(settings.HOURLY_LIMITS[action])
        raise Problem(429, "rate_limited", message, retry_after=HOUR_SECONDS)


def _network(request: HttpRequest) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    address = request.META.get("REMOTE_ADDR", "")
    try:
        network = ip_network(address)
    except ValueError:  # a proxy can put anything there
        return "unknown"
    return str(network.supernet(new_prefix=64) if network.version == 6 and "." not in address else network)
