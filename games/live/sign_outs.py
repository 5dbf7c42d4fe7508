"""A socket lasts no longer than the sign-in that opened it."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from games.live import updates


@receiver(user_logged_out)
def signed_out(request: HttpRequest, user: User | None, **details: Any) -> None:
    if user:
        updates.close_sockets(user.pk, request.session.session_key)


@receiver([post_save, post_delete], sender=User)
def account_changed(instance: User, **details: Any) -> None:
    """A new password, a ban or a deletion ends the sessions on every device."""
    fields = details.get("update_fields")
    if not details.get("created") and (fields is None or {"password", "is_active"} & fields):
        updates.check_sockets(instance.pk)
