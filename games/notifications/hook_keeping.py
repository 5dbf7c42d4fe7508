"""A webhook's life: it is set, switched off or removed, and its owner is told."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game
from games.notifications import outbox
from games.notifications.models import Hook, Notice
from powergrid.web.links import absolute

KEPT_FOR_A_REMATCH = timedelta(days=30)
NOTICES_LAST = timedelta(days=2)
Scope = Hook.Scope


def may_have(user: User, hook: Hook) -> bool:
    """Asked on its page, and again before each message: an owner may have lost their place since."""
    if not user.is_active:
        return False
    if hook.game:
        return hook.game.host_id == user.pk and Game.objects.visible_to(user).filter(pk=hook.game.pk).exists()
    if hook.league:
        runs_all = user.is_staff and user.has_perm("leagues.change_league")
        return runs_all or hook.league.organisers.contains(user)
    if hook.scope == Scope.SITE:
        return user.is_staff and user.has_perm("notifications.change_hook")
    return hook.owner_id == user.pk


@transaction.atomic
def put(owner: User, place: dict[str, Any], **fields: Any) -> None:
    """A new row takes the place of an earlier one, whose key and failures go with it."""
    _mark_game(place.get("game"), has_hook=True)  # first, as a move locks the game first
    for earlier in Hook.objects.filter(**place):
        _delete(earlier)
    Hook.objects.get_or_create(**place, defaults={"owner": owner, **fields})
    _mark_owner(owner.pk)


@transaction.atomic
def remove(hook: Hook) -> None:
    _mark_game(hook.game, has_hook=False)
    _delete(hook)


def carry_over(game: Game, rematch: Game) -> None:
    """Only to a table of the same host, since the address is theirs."""
    if game.has_hook and (hook := Hook.objects.on().filter(game=game, owner=rematch.host).first()):
        place = {"scope": Scope.TABLE, "game": rematch}
        put(hook.owner, place, address=hook.address, format=hook.format, key=hook.key)


@transaction.atomic
def withdraw(hook: Hook) -> None:
    """Its owner has gone. A league goes on without them, so its organisers must know."""
    for organiser in hook.league.organisers.exclude(pk=hook.owner_id) if hook.league else ():
        with translation.override(organiser.mail_language):
            _write(
                organiser, hook, _("Whoever set it no longer organises the league. You can set a new one.")
            )
    remove(hook)


def tell_owner(hook: Hook) -> None:
    with translation.override(hook.owner.mail_language):
        _write(hook.owner, hook, hook.explanation)


def forget_old() -> None:
    now = timezone.now()
    for hook in Hook.objects.filter(game__ended_at__lt=now - KEPT_FOR_A_REMATCH).select_related("game"):
        remove(hook)
    for hook in Hook.objects.filter(scope__in=[Scope.LEAGUE, Scope.SITE]).select_related("owner", "league"):
        if not may_have(hook.owner, hook):
            withdraw(hook)
    Notice.objects.filter(hook__isnull=False, created_at__lt=now - NOTICES_LAST).delete()


def _write(user: User, hook: Hook, reason: str) -> None:
    if user.email and user.is_active:
        subject = _("A webhook was switched off")
        body = f"{subject}: {hook.subject}\n\n{reason}\n\n{absolute(hook.path)}\n"
        outbox.queue_letter({"to": [user.email], "subject": f"{settings.SITE_NAME}: {subject}", "body": body})


def _delete(hook: Hook) -> None:
    Hook.objects.filter(pk=hook.pk).delete()
    _mark_owner(hook.owner_id)


def _mark_owner(user_id: int) -> None:
    User.objects.filter(pk=user_id).update(has_hooks=Exists(Hook.objects.filter(owner=OuterRef("pk"))))


def _mark_game(game: Game | None, *, has_hook: bool) -> None:
    if game:
        game.has_hook = has_hook
        game.save(update_fields=["has_hook"])
