"""What strangers go by: a rating, which is never shown without the reliability."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from accounts.models import User
from games.history.models import Rating
from games.history.ratings import START
from games.models import Game, Player
from games.reading.reliability import reliabilities

RELIABLE = 90  # per cent; pages mark anything less


class Repute(NamedTuple):
    rating: int
    reliability: int

    @property
    def is_reliable(self) -> bool:
        return self.reliability >= RELIABLE

    def suits(self, game: Game) -> bool:
        return self.reliability >= game.min_reliability and self.rating >= game.min_rating


class Reputes:
    """Of many users, in two queries."""

    def __init__(self, user_ids: Collection[int]) -> None:
        ratings = Rating.objects.filter(user__in=user_ids).values_list("user", "kind", "points")
        self._ratings = {(user_id, kind): points for user_id, kind, points in ratings}
        self._reliabilities = reliabilities(user_ids)

    def of(self, user_id: int, kind: str) -> Repute:
        return Repute(self._ratings.get((user_id, kind), START), self._reliabilities[user_id].percent)


def repute_of(user: User, kind: str) -> Repute:
    return Reputes([user.pk]).of(user.pk, kind)


def with_reputes(games: Sequence[Game]) -> dict[Game, list[tuple[Player, Repute | None]]]:
    """The players of games that have them prefetched. Bots and guests have no repute."""
    members = {
        player.user.pk
        for game in games
        for player in game.players.all()
        if player.user and not player.user.is_guest
    }
    reputes = Reputes(members)

    def repute(player: Player, kind: str) -> Repute | None:
        return reputes.of(player.user_id, kind) if player.user_id in members else None

    return {game: [(player, repute(player, game.kind)) for player in game.players.all()] for game in games}
