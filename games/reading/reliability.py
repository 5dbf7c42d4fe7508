"""How reliably and how fast someone moves, in their recent games with other people."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from games.models import Player

GAMES_COUNTED = 20


@dataclass(frozen=True)
class Reliability:
    turns: int = 0
    timeouts: int = 0
    time_taken: timedelta = timedelta()

    @property
    def percent(self) -> int:
        """The share of turns made in time. A newcomer starts at 100."""
        return 100 * self.turns // (self.turns + self.timeouts) if self.timeouts else 100

    @property
    def pace(self) -> timedelta | None:
        return self.time_taken / self.turns if self.turns else None


def reliability_of(user: User) -> Reliability:
    return reliabilities([user.pk])[user.pk]


def reliabilities(user_ids: Collection[int]) -> dict[int, Reliability]:
    """In one query."""
    recent = (
        Player.objects.filter(Q(turns__gt=0) | Q(timeouts__gt=0), user__in=user_ids)
        .annotate(nth=Window(RowNumber(), partition_by="user", order_by="-pk"))
        .filter(nth__lte=GAMES_COUNTED)
    )
    found = dict.fromkeys(user_ids, Reliability())
    for user_id, turns, timeouts, time_taken in recent.values_list("user", "turns", "timeouts", "time_taken"):
        so_far = found[user_id]
        found[user_id] = Reliability(
            so_far.turns + turns, so_far.timeouts + timeouts, so_far.time_taken + time_taken
        )
    return found
