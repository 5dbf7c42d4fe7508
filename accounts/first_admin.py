"""The one-time link that creates the admin. Its token is a file in the data folder."""

import secrets
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models import User
from powergrid.links import absolute


def link() -> str | None:
    """The link, for as long as the site has no admin."""
    if _has_admin():
        _file().unlink(missing_ok=True)
        return None
    if not _file().exists():
        _file().write_text(secrets.token_urlsafe(24))
    return absolute(reverse("first_admin", args=[_file().read_text()]))


def accepts(token: str) -> bool:
    return _file().exists() and constant_time_compare(token, _file().read_text()) and not _has_admin()


def use_up() -> None:
    _file().unlink()


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _file() -> Path:
    return settings.DATA / "first-admin-token"
