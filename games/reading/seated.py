"""A game's players, read as cheaply as possible for a page that shows them and changes nothing."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import DEFAULT_DB_ALIAS

from accounts.models import User
from games.models import Game, Player

# The ORM's own join, of 55 columns, takes a tenth of a table's time to write.
WITH_NAMES = """
SELECT games_player.*, username, is_bot
FROM games_player LEFT JOIN accounts_user ON accounts_user.id = user_id
WHERE game_id = %s ORDER BY seat
"""


def read_players(game: Game, asker: User | AnonymousUser) -> None:
    """For `game.seated`. Of the other users it reads only the names; any more is fetched when asked for."""
    rows: list[Any] = list(Player.objects.raw(WITH_NAMES, [game.pk]))
    for player in rows:
        player.game = game
        if player.user_id and player.user_id == asker.pk:
            player.user = asker
        elif player.user_id:
            named = player.user_id, player.username, bool(player.is_bot)
            player.user = User.from_db(DEFAULT_DB_ALIAS, ("id", "username", "is_bot"), named)
    game.players_as_read = rows
