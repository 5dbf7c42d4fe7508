"""Guests: people who play before they have signed up."""

from datetime import timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User


def create(name: str) -> User:
    """No account's name has a space, so a guest can neither pass for a user nor keep a name from one."""
    for number in count(1):
        marked = _("%(name)s (guest)") % {"name": f"{name} {number}" if number > 1 else name}
        guest = User(username=marked, is_guest=True, guest_until=timezone.now() + timedelta(days=30))
        guest.set_unusable_password()
        try:
            with transaction.atomic():
                guest.save()
        except IntegrityError:
            continue
        return guest
    raise AssertionError
