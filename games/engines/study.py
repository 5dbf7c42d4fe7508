"""What a bot makes of a finished game. Bots study games, and the site stores and words their findings."""

from collections.abc import Iterable
from typing import Protocol

import msgspec

from games.engines.protocol import Json

MOST_TURNING_POINTS = 3


class Chances(msgspec.Struct, frozen=True):
    """Each seat's chance of winning, once so many moves have been played."""

    at: int
    round: int  # 0 before the first move
    after_auction: bool  # or after the whole round
    shares: tuple[float, ...]


class TurningPoint(msgspec.Struct, frozen=True):
    """A decision that mattered, by what its player could know. Moves are in their stored form."""

    at: int  # the moves played before it
    round: int
    seat: int
    played: Json
    other: Json  # the expert's move; for a good move, the plain one that it beat
    chance: float  # of winning, with the move that was played
    other_chance: float

    @property
    def gain(self) -> float:
        return self.chance - self.other_chance


class Study(Protocol):
    """Made from the record of a finished game. The same record gives the same findings."""

    def chances(self) -> list[Chances]: ...

    def decisions(self, seat: int) -> list[int]:
        """The positions at which this seat's moves are worth judging; few, however long the game."""

    def judge(self, at: int) -> TurningPoint | None:
        """None unless the move made a difference beyond the estimate's noise. It may take seconds."""


def chief(points: Iterable[TurningPoint]) -> list[TurningPoint]:
    """The weightiest of one seat's turning points, in the order of play. A good move is among them."""
    by_weight = sorted(points, key=lambda point: -abs(point.gain))
    best = [point for point in by_weight if point.gain > 0][:1]
    chosen = [*best, *(point for point in by_weight if point not in best)][:MOST_TURNING_POINTS]
    return sorted(chosen, key=lambda point: point.at)
