"""What a table shows of its time banks, and of a pause."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.clocks import bank, breaks
from games.models import Player
from games.reading.reader import Reader
from games.ui.lists import listed
from games.ui.protocol import Seat


@dataclass(frozen=True)
class Face:
    """One person's clock in a game with a time bank."""

    seat: Seat
    left: timedelta  # of the turn and the bank together
    balance: timedelta  # of the bank, when the turn began
    deadline: datetime | None  # while it runs

    @property
    def turn(self) -> timedelta:
        return max(timedelta(), self.left - self.balance)

    @property
    def bank(self) -> timedelta:
        return min(self.left, self.balance)


def faces(reader: Reader) -> list[Face]:
    """First the one that matters: the reader's in their turn, else the one that runs out soonest."""
    game, now = reader.game, timezone.now()
    if not (game.time_bank and game.turn_time and game.is_running):
        return []
    allowance = game.turn_time

    def face(player: Player) -> Face:
        balance = bank.balance(game, player)
        left = bank.time_left(game, player, now) if player.deadline else allowance + balance
        return Face(reader.seats[player.seat], left, balance, None if game.paused_at else player.deadline)

    people = [face(player) for player in game.seated if player.is_person]
    first = min(people, key=lambda f: (not f.seat.is_awaited, not f.seat.is_you, f.left), default=None)
    return sorted(people, key=lambda each: each is not first)


@dataclass(frozen=True)
class Pause:
    """The players' own pause: none yet, asked for, or running."""

    reader: Reader

    @property
    def lengths(self) -> tuple[timedelta, ...]:
        """Those that the reader can ask for now."""
        game = self.reader.game
        may_ask = self.reader.is_playing and not (game.paused_at or game.pause_length)
        return breaks.lengths_for(game) if may_ask else ()

    @property
    def left(self) -> timedelta:
        assert self.reader.game.pause_due_at
        return max(timedelta(), self.reader.game.pause_due_at - timezone.now())

    @property
    def in_favour(self) -> str:
        return listed(player.name for player in self._people if player.wants_pause)

    @property
    def awaited(self) -> str:
        """Who has still to agree, or in the pause to say that they are ready."""
        if self.reader.game.paused_at:
            return self.in_favour
        return listed(player.name for player in self._people if not (player.wants_pause or player.is_program))

    @property
    def _people(self) -> list[Player]:
        return [player for player in self.reader.game.seated if player.is_person]
