"""What a player has just played, and whether they can take it back."""

from dataclasses import dataclass
from functools import cached_property

from games.models import Player
from games.reading.log import Line
from games.reading.reader import Reader
from games.reading.signs import WayBack

LINES_SHOWN = 4  # a move, and the orders that followed it


@dataclass(frozen=True)
class LastMove:
    reader: Reader
    player: Player

    @classmethod
    def of(cls, reader: Reader) -> "LastMove | None":
        return cls(reader, reader.player) if reader.player and reader.is_playing else None

    @property
    def checkpoint(self) -> WayBack | None:
        """Where a take-back would lead."""
        return None if self.reader.game.moves_are_final else self.reader.signs.way_back

    @property
    def is_latest(self) -> bool:
        """No other person has moved since."""
        latest = max(player.last_move for player in self.reader.game.seated)
        return bool(self.checkpoint) or (self.player.last_move == latest and bool(self.lines))

    @cached_property
    def lines(self) -> list[Line]:
        first = self.checkpoint.after_move + 1 if self.checkpoint else self.player.last_move
        own = (line for line in self.reader.recent_lines if line.event and line.seat and line.seat.is_you)
        return [line for line in own if first and line.number >= first and not line.sentence.minor][
            :LINES_SHOWN
        ]

    @property
    def next_people(self) -> list[str]:
        """Whose move would make it final."""
        return [seat.name for seat in self.reader.awaited if not seat.bot and not seat.is_you]
