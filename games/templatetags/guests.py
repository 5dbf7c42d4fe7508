from typing import Any

from django import template
from django.conf import settings

from accounts.models import User
from games import catalog
from games.clocks.clock import MAILS_FROM
from games.models import Game

register = template.Library()


@register.simple_tag
def guest_days() -> int:
    return settings.GUEST_DAYS


@register.simple_tag
def board_count() -> int:
    return len(catalog.GAMES[catalog.DEFAULT].engine.boards)


@register.filter
def is_worth_a_mail(game: Game) -> bool:
    """Bots move at once, and on a short clock a form would only cost the guest their time."""
    is_short = game.turn_time is not None and game.turn_time < MAILS_FROM
    return not is_short and sum(player.is_person for player in game.seated) > 1


@register.simple_tag
def guided_offer(user: User) -> dict[str, Any]:
    """Empty once the user has finished a guided game. Until then, with the one that they are in."""
    begun = user.players.filter(game__guided=True, game__kind=catalog.DEFAULT).order_by("pk")
    codes = dict(begun.values_list("game__status", "game__code"))
    return {} if Game.Status.FINISHED in codes else {"running": codes.get(Game.Status.RUNNING)}
