"""How reliably and how fast someone moves, in their recent games with other people."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q

from accounts.models import User

GAMES_COUNTED = 20


@dataclass(frozen=True)
class Reliability:
    turns: int
    timeouts: int
    time_taken: timedelta

    @property
    def percent(self) -> int:
        """The share of turns made in time. A newcomer starts at 100."""
        return 100 * self.turns // (self.turns + self.timeouts) if self.timeouts else 100

    @property
    def pace(self) -> timedelta | None:
        return self.time_taken / self.turns if self.turns else None


def reliability_of(user: User) -> Reliability:
    seats = list(user.players.filter(Q(turns__gt=0) | Q(timeouts__gt=0)).order_by("-pk")[:GAMES_COUNTED])
    return Reliability(
        turns=sum(seat.turns for seat in seats),
        timeouts=sum(seat.timeouts for seat in seats),
        time_taken=sum((seat.time_taken for seat in seats), timedelta()),
    )
