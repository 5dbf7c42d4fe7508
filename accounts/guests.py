"""Guests: people who play before they have signed up. Signing up keeps the row, and so all their games."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models.signals import post_save
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import addresses
from accounts.models import User

MAX_NAME_LENGTH = 16  # leaves room for a number and the mark
RENEWAL = timedelta(days=1)  # on top of the idle time, so that only one visit a day writes
signed_in_as = Signal()  # with `guest` and `user`, for the games, which this package may not import


def create(name: str = "") -> User:
    guest = User(is_guest=True, guest_until=_last_day())
    guest.set_unusable_password()
    rename(guest, name)
    return guest


def rename(guest: User, name: str) -> None:
    for guest.username in _marked(name):
        with suppress(IntegrityError), transaction.atomic():
            guest.save(update_fields=["username", "folded_name"] if guest.pk else None)
            return
    raise IntegrityError(f"No number is free for a guest called {name!r}.")


def _marked(name: str) -> Iterator[str]:
    """No account's name has a space, so a guest can neither pass for a user nor keep a name from one."""
    # Translators: up to six characters, since it becomes part of a guest's name.
    mark = _("guest")
    if name:
        yield f"{name} ({mark})"
    for digits in (1, 1, 2, 2, 3, 3, *[4] * 20):
        if name:
            yield f"{name} {2 + secrets.randbelow(10**digits - 2)} ({mark})"
        else:
            yield f"{mark.capitalize()} {1 + secrets.randbelow(10 ** (digits + 3))}"


def may_come(request: HttpRequest) -> bool:
    """Counts one more guest from this visitor's network address."""
    return bool(ratelimit.consume(request, action="guest"))


def too_many() -> str:
    return _("Too many guests have come from your network in the last hour. Sign up, or try again later.")


def note_visit(guest: User) -> None:
    if not guest.guest_until or guest.guest_until < _last_day() - RENEWAL:
        User.objects.filter(pk=guest.pk, is_guest=True).update(guest_until=_last_day())


def _last_day() -> datetime:
    return timezone.now() + timedelta(days=settings.GUEST_DAYS) + RENEWAL


@transaction.atomic
def sign_up(request: HttpRequest, guest: User, name: str, address: str, password: str) -> None:
    """The name and the password hold at once. Until the address is confirmed, they play on as a guest."""
    guest.username = name
    guest.set_password(password)
    guest.save(update_fields=["username", "folded_name", "password"])
    if addresses.site_sends_mail():
        offer_address(request, guest, address)
    else:
        _admit(guest, address)


def offer_address(request: HttpRequest, guest: User, address: str) -> None:
    """If it is another account's, only its owner is told, as at any sign-up."""
    guest.guest_email = address
    guest.save(update_fields=["guest_email"])
    EmailAddress.objects.filter(user=guest).exclude(email=address).delete()
    if addresses.is_taken(address, by_other_than=guest):
        get_adapter().send_account_already_exists_mail(address)
    else:
        EmailAddress.objects.get_or_create(user=guest, email=address)[0].send_confirmation(request, True)


@receiver(post_save, sender=EmailAddress)
def admit_on_confirmation(instance: EmailAddress, **signal: Any) -> None:
    """Not on allauth's own signal, which staff's tick in the admin does not send."""
    if instance.verified and instance.user.is_guest:
        _admit(instance.user, instance.email)


def _admit(guest: User, address: str) -> None:
    guest.email, guest.is_guest, guest.guest_until, guest.guest_email = address, False, None, ""
    guest.save(update_fields=["email", "is_guest", "guest_until", "guest_email"])
