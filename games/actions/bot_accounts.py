"""Declaring an account a bot's. Its finished games stand as they were rated, and no later one is."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions.sitting import locked, publish
from games.history import prices
from games.models import Player
from games.refused import Refused


def why_not(user: User) -> str:
    if user.is_guest:
        return _("A guest cannot be declared a bot.")
    given_up = Player.Absence.RESIGNED, Player.Absence.REPLACED
    if user.players.filter(game__rated=True, game__ended_at=None).exclude(absence__in=given_up).exists():
        return _("This account has a seat in a rated game. Finish or leave that first.")
    if any(places.filter(season__closed_at=None).exists() for places in (user.entrants, user.waits_for)):
        return _("This account is in a league’s season that has not closed. Sign up a new one for the bot.")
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
