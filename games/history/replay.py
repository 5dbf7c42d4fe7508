"""A game at an earlier position."""

from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any

from games.history import reviews
from games.history.models import Review
from games.history.positions import Positions
from games.models import Game
from games.reading.reader import Reader
from games.ui.protocol import Seat

UNITS = {"phase": attrgetter("round", "phase"), "round": attrgetter("round")}


class Replay(Reader):
    """Until the game has finished it shows the reader's own view; then everyone's money too."""

    is_playing = is_awaited = False

    def __init__(self, reader: Reader, at: int) -> None:
        self.whole = reader.game
        self.engine = self.whole.entry.engine
        self.last = self.whole.move_count
        self.at = max(0, min(at, self.last))
        self.positions = Positions(self.whole)
        self.state, progress = self.positions[self.at], self.positions.progress(self.at)
        game = copy(self.whole)
        game.move_count, game.round, game.paused_at = self.at, progress.round, None
        game.status = Game.Status.FINISHED if progress.over else Game.Status.RUNNING
        super().__init__(game, None)
        self.own_seat = reader.seat

    @cached_property
    def view(self) -> Any:
        if self.whole.status == Game.Status.FINISHED or self.whole.imported:
            return self.engine.open_view(self.state)
        return self.engine.view(self.state, self.own_seat)

    @cached_property
    def seats(self) -> list[Seat]:
        to_move, standings = self.engine.to_move(self.state), self.engine.standings(self.state)
        return [
            replace(
                seat,
                is_awaited=seat.number in to_move,
                score=standing.score,
                place=seat.place if standing.place else None,
            )
            for seat, standing in zip(Reader(self.whole, None).seats, standings, strict=True)
        ]

    @property
    def deadline(self) -> datetime | None:
        return None

    @property
    def targets(self) -> dict[str, int]:
        """The positions that are one move, phase and round back and on."""
        at, edge = self.at, self.positions.edge
        targets = {"move_back": max(at - 1, 0), "move_on": min(at + 1, self.last)}
        for unit, part in UNITS.items():
            targets[f"{unit}_back"] = edge(at - 1, -1, part) if at else 0
            targets[f"{unit}_on"] = min(edge(at, 1, part) + 1, self.last)
        return targets

    @cached_property
    def turning_point(self) -> reviews.Told | None:
        """What a review has found of the next move."""
        if not (self.may_play_on and self.whole.entry.study):
            return None
        found = (
            point for each in Review.objects.filter(player__game=self.whole) for point in each.load_points()
        )
        if not (point := next((point for point in found if point.at == self.at), None)):
            return None
        seats = [replace(seat, is_you=seat.number == self.own_seat) for seat in self.seats]
        return reviews.tell(self.whole, point, self.state, seats)

    @property
    def seat_to_play_on(self) -> int | None:
        return self.turning_point.seat.number if self.turning_point else self.own_seat

    @property
    def may_play_on(self) -> bool:
        return self.whole.status == Game.Status.FINISHED and self.at < self.last
