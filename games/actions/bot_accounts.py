"""Declaring an account a bot's. The mark covers all its games, so none of them may have been rated."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions.sitting import locked, publish
from games.history import prices
from games.models import Game
from games.refused import Refused


def why_not(user: User) -> str:
    if user.is_guest:
        return _("A guest cannot be declared a bot.")
    counted = Game.objects.filter(rated=True).filter(Q(ended_at=None) | Q(status=Game.Status.FINISHED))
    if (
        user.players.filter(game__in=counted).exists()
        or user.tenures.filter(player__game__in=counted).exists()
    ):
        return _("This account has a rated game, so it stays a person’s. Sign up a new one for the bot.")
    if user.entrants.exists() or user.waits_for.exists():
        return _("This account is in a league, so it stays a person’s. Sign up a new one for the bot.")
    return ""


def declare(user: User) -> None:
    with transaction.atomic():
        user.searches.all().delete()  # first: this waits for a quick match that is seating them
        if reason := why_not(user):
            raise Refused(reason)
        user.is_bot = True
        user.save(update_fields=["is_bot"])
    _mark_games(user)


def undeclare(user: User) -> None:
    """For staff, after a mistake. What the account has bought so far stays out of the plant prices."""
    user.is_bot = False
    user.save(update_fields=["is_bot"])


def _mark_games(user: User) -> None:
    for player in user.players.all():
        with locked(player.game_id) as game:
            prices.uncount(game)
            player.plants.update(by_bot=True)
            prices.count(game)
            if not game.ended_at:
                publish(game)
