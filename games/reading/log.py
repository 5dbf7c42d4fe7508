"""A game's stored events and incidents as sentences, for one reader."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, takewhile
from typing import Any, NamedTuple

import msgspec

from games.engines.protocol import Event
from games.models import Game, Incident, Move, Player
from games.ui.protocol import Seat, Sentence

Worded = dict[tuple[int, int], Sentence]  # by the move's number, and the event's place in it


class Line(NamedTuple):
    sentence: Sentence
    seat: Seat | None
    round: int
    made_at: datetime
    number: float  # of its move; an incident lies between two
    is_new: bool  # since the reader's last move
    event: Event | None = None
    was_automatic: bool = False  # the reader's own move, made for them
    covers: tuple["Line", ...] = ()  # earlier lines that its sentence sums up, and that are not shown


def events_seen(game: Game, seat: int | None) -> list[Event]:
    """All so far that this seat may see, for a bot that reads the log."""
    moves = game.moves.filter(number__lte=game.move_count).values_list("events", flat=True)
    events = msgspec.convert([event for told in moves for event in told], list[Event])
    return [event for event in events if event.visible_to(seat, game.round)]


def headlines_of(lines: Sequence[Line]) -> list[Line]:
    """The lines that matter, newest first."""
    major = [line for line in reversed(lines) if not line.sentence.minor]
    current = list(takewhile(lambda line: line.sentence.fleeting, major))
    return current + [line for line in major if not line.sentence.fleeting]


@dataclass(frozen=True)
class Log:
    game: Game
    player: Player | None
    view: Any
    seats: Sequence[Seat]
    worded: Worded = field(default_factory=dict)  # readers of the same moves, names and language may share it

    def lines(self, moves: Iterable[Move], incidents: Iterable[Incident] = ()) -> list[Line]:
        lines = [*self._totals_only(self._of_moves(moves)), *map(self._of_incident, incidents)]
        return sorted(lines, key=lambda line: line.number)

    def _totals_only(self, lines: Iterable[Line]) -> list[Line]:
        """Of each running total, only the latest."""
        kept: dict[object, Line] = {}
        for at, line in enumerate(lines):
            event = line.event
            is_total = event and self.game.entry.ui.is_running_total(event)
            key = (event.kind, event.seat, event.round) if event and is_total else at
            before = kept.pop(key, None)
            kept[key] = line._replace(covers=(*before.covers, before._replace(covers=()))) if before else line
        return list(kept.values())

    def _of_moves(self, moves: Iterable[Move]) -> Iterator[Line]:
        """A run of raises that nobody made in person is one line."""
        ui, seat = self.game.entry.ui, self.player.seat if self.player else None
        over = self.game.status == Game.Status.FINISHED
        told = [
            (move, event, at)
            for move in moves
            for at, event in enumerate(move.told)
            if over or event.visible_to(seat, self.game.round)
        ]
        for folds, group in groupby(told, lambda each: each[0].by in Move.AUTOMATIC and ui.is_raise(each[1])):
            run = list(group)
            if folds and len(run) > 1:
                yield self._of_event(*run[-1][:2], ui.raises([event for _, event, _ in run], self.seats))
                continue
            for move, event, at in run:
                if (move.number, at) not in self.worded:
                    self.worded[move.number, at] = ui.sentence(event, self.view, self.seats)
                yield self._of_event(move, event, self.worded[move.number, at])

    def _of_event(self, move: Move, event: Event, sentence: Sentence) -> Line:
        seat = None if event.seat is None else self.seats[event.seat]
        since = self.player.last_move if self.player else 0
        is_new = move.number > since or (move.number == since and not (seat and seat.is_you))
        own = self.player is not None and move.player_id == self.player.pk and event.seat == self.player.seat
        automatic = own and move.by in (Move.By.ORDER, Move.By.FORCED) and not sentence.fleeting
        return Line(sentence, seat, event.round, move.made_at, move.number, is_new, event, automatic)

    def _of_incident(self, incident: Incident) -> Line:
        seats = {player.pk: self.seats[player.seat] for player in self.game.seated}
        seat = seats.get(incident.player_id or 0)
        sentence = Sentence(
            incident.get_kind_display(), {**incident.values, "name": seat.name if seat else ""}
        )
        is_new = incident.after_move >= (self.player.last_move if self.player else 0)
        return Line(sentence, seat, incident.round, incident.made_at, incident.after_move + 0.5, is_new)
