"""The one-time link that creates the admin. Its token is in the database, so that any process takes it."""

import secrets

from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models import User
from powergrid.models import Shared
from powergrid.web.links import absolute

TOKEN = "first admin"


def link() -> str | None:
    """The link, for as long as the site has no admin."""
    if _has_admin():
        use_up()
        return None
    token, _ = Shared.objects.get_or_create(name=TOKEN, defaults={"value": secrets.token_urlsafe(24)})
    return absolute(reverse("first_admin", args=[token.value]))


def accepts(token: str) -> bool:
    known = Shared.objects.filter(name=TOKEN).first()
    return known is not None and constant_time_compare(token, known.value) and not _has_admin()


def use_up() -> None:
    Shared.objects.filter(name=TOKEN).delete()


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()
