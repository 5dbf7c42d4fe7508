"""The type of a request once the middleware has seen it."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    htmx: HtmxDetails
    claimed_form: str | None  # its key in the cache: see once.py
