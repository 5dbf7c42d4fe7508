from django import template

from games.models import Game, Player

register = template.Library()


@register.inclusion_tag("games/rematch.html", takes_context=True)
def rematch(context: template.Context, game: Game, player: Player) -> dict[str, object]:
    """Offers only what the player can do: ask for a rematch, join it, or go to it."""
    again, user = game.standing_rematch, player.user
    assert user
    return {
        "csrf_token": context.get("csrf_token"),
        "game": game,
        "again": again,
        "is_seated": again and again.player_for(user),
        "must_wait": user.is_guest and not again and not (game.is_solo and game.host_id == user.pk),
        "is_kept_out": again and again.keeps_out(user),
    }
