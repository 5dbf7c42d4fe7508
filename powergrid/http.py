"""Request types, for the type checker."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import User


class Request(HttpRequest):
    htmx: HtmxDetails


class UserRequest(Request):
    """Behind `login_required`."""

    user: User
