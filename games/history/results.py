"""What a game leaves behind as it finishes."""

from collections.abc import Sequence

from games.history import prices, ratings
from games.models import Game, Player


def record(game: Game, players: Sequence[Player]) -> None:
    """Call it once, in the transaction that finishes the game."""
    keys = [(True, 0) if player.absence else (False, player.place or 0) for player in players]
    for player, key in zip(players, keys, strict=True):
        player.rank = 1 + sum(other < key for other in keys)
    Player.objects.bulk_update(players, ["rank"])
    ratings.rate(game, players)
    prices.count(game)
