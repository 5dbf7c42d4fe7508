"""The same table again, after a game has ended."""

from contextlib import suppress

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from games.actions import lobby
from games.actions.sitting import locked, publish
from games.models import Game
from games.notifications import hook_keeping
from games.refused import Refused

KEPT_IN_A_REMATCH = (
    "kind",
    "name",
    "public",
    "rated",
    "turn_time",
    "rests_at_weekends",
    "quick_auctions",
    "moves_are_final",
)


def rematch(game: Game, user: User) -> Game:
    """A table like an ended one, with its bots seated and its people invited. A game has one rematch."""
    with locked(game.pk) as game:
        if not (player := game.player_for(user)) or not game.ended_at:
            raise Refused(_("Only the players of an ended game can ask for a rematch."))
        if again := game.standing_rematch:
            return again
        if user.is_guest and not (game.is_solo and game.host == user):
            raise Refused(_("Opening a table needs an account."))
        settings = replace(game.settings, revision=game.entry.engine.revision)
        alike = {field: getattr(game, field) for field in KEPT_IN_A_REMATCH}
        alike["moves_are_final"] = game.moves_are_final and not game.predates_take_backs
        game.rematch = again = lobby.create(user, settings, colour=player.colour, **alike)
        hook_keeping.carry_over(game, again)
        for other in game.players.exclude(pk=player.pk):
            if other.user and other.user.is_guest:  # whom nobody can invite by name
                with suppress(Refused):
                    lobby.follow_link(again, other.user)
            elif other.user:
                with suppress(Refused):  # one of the two may have blocked the other
                    lobby.invite(again, user, other.user.username)
            elif other.bot in game.entry.levels:
                lobby.add_bot(again, user, other.bot)
        publish(game)
    return again
