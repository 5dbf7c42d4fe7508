"""The type of a request once the middleware has seen it."""

from django.http import HttpRequest, QueryDict
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    htmx: HtmxDetails
    claimed_form: str | None  # its key in the cache: see once.py


def typed_number(data: QueryDict, name: str, default: int) -> int:
    typed = data.get(name, "").strip()
    return int(typed) if typed.isdecimal() and len(typed) < 9 else default
