"""Personal tokens for the API. Only a digest is stored, so a secret can be shown just once."""

import hashlib
import re
import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Token, User

PREFIX = "pg_"  # so that people and scanners know a leaked one for what it is
SECRET = re.compile(rf"{PREFIX}[0-9a-f]{{48}}")
USE_NOTED_EVERY = timedelta(minutes=10)


def create(user: User, name: str, *, can_play: bool) -> str:
    """Returns the secret."""
    secret = PREFIX + secrets.token_hex(24)
    user.tokens.create(name=name, can_play=can_play, digest=_digest(secret))
    return secret


def find(secret: str) -> Token | None:
    """The token that is still good for this secret, with its user. Notes that it was used."""
    if not SECRET.fullmatch(secret := secret.strip()):
        return None
    good = Token.objects.filter(user__is_active=True, user__is_guest=False)
    token = good.select_related("user").filter(digest=_digest(secret)).first()
    now = timezone.now()
    if token and (not token.last_used_at or token.last_used_at <= now - USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


class RevokeWithPassword:
    """Whoever knew the old password may have made a token. Django tells its validators of every change."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return _("Changing your password revokes your API tokens.")

    def password_changed(self, password: str, user: User) -> None:
        user.tokens.all().delete()


def _digest(secret: str) -> str:
    """192 random bits cannot be guessed, so they need neither a salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
