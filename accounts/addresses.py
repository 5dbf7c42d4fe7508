"""Whose an address is, and who is waiting to confirm theirs."""

import time
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest

from accounts.models import User

SESSION_KEY = "unconfirmed"
CORRECTABLE_SECONDS = 3600  # after giving the password; then it is asked for again


class Unconfirmed(NamedTuple):
    address: str
    user_id: int | None  # None where the address was another account's, and so none was made
    since: float


def site_sends_mail() -> bool:
    return bool(settings.ACCOUNT_EMAIL_VERIFICATION != "none")


def is_taken(address: str, by_other_than: User) -> bool:
    has_it = Q(email__iexact=address) | Q(emailaddress__email=address.lower(), emailaddress__verified=True)
    return User.objects.filter(has_it).exclude(pk=by_other_than.pk).exists()


def remember_unconfirmed(request: HttpRequest, address: str, user: User | None) -> None:
    request.session[SESSION_KEY] = Unconfirmed(address, user.pk if user else None, time.time())


def unconfirmed(request: HttpRequest) -> Unconfirmed | None:
    stored = request.session.get(SESSION_KEY)
    found = Unconfirmed(*stored) if stored else None
    return found if found and time.time() - found.since < CORRECTABLE_SECONDS else None
