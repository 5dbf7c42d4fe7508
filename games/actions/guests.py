"""What becomes of a guest's seats: when they sit down, sign in to an account, or stay away."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts import guests
from accounts.models import User
from games.actions import account_deletion, lobby
from games.actions.sitting import locked, publish
from games.models import Game, Tenure

LOOK_AGAIN = timedelta(days=1)


@transaction.atomic
def sit_down(game: Game, name: str, guest: User | None = None) -> User:
    """By the table's link, as a new guest or as one who had no name. If it is refused, nothing is left."""
    if guest:
        guests.rename(guest, name)
    guest = guest or guests.create(name)
    lobby.follow_link(game, guest)
    lobby.join(game, guest)
    return guest


def move_to_account(guest: User, user: User, **signal: Any) -> None:
    """Every seat, but for one at a table that has the user already or would not have them."""
    for game_id in list(guest.players.values_list("game", flat=True)):
        with locked(game_id) as game:
            player = game.player_for(guest)
            if not player or game.player_for(user) or (game.is_open and game.keeps_out(user)):
                continue
            player.user = user
            player.save(update_fields=["user"])
            Tenure.objects.filter(player=player, user=guest).update(user=user)
            game.messages.filter(author=guest).update(author=user)
            game.notices.filter(user=guest, device=None).update(user=user)
            if game.host_id == guest.pk:
                game.host = user
            publish(game)
    guest.invitations.exclude(game__invitations__user=user).update(user=user)
    for blocker in User.objects.filter(blocked=guest).exclude(pk=user.pk):
        blocker.blocked.add(user)
    remove(guest)


def remove(guest: User) -> None:
    """Only a game with other people needs the emptied row."""
    account_deletion.delete_account(guest)
    User.objects.filter(pk=guest.pk, players=None, tenures=None).delete()


def remove_if_idle(guest_id: int) -> None:
    """It is put off first, so that a failure, or a game that still needs the guest, holds up no other."""
    now = timezone.now()
    if User.objects.filter(pk=guest_id, is_guest=True, guest_until__lte=now).update(
        guest_until=now + LOOK_AGAIN
    ):
        guest = User.objects.get(pk=guest_id)
        if not _has_company(guest):
            remove(guest)


def _has_company(guest: User) -> bool:
    """Whether people play on with the guest. Those who waited all this time prefer a bot."""
    long_ago = timezone.now() - timedelta(days=settings.GUEST_DAYS)
    seats = guest.players.filter(game__ended_at=None, bot="").exclude(waiting_since__lte=long_ago)
    return any(
        other.is_person or other.may_come_back
        for seat in seats.select_related("game")
        for other in seat.game.players.exclude(pk=seat.pk)
    )
