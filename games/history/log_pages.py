"""A game's log, a page at a time, from its end backwards."""

from functools import cached_property
from itertools import groupby

from games.models import Incident
from games.reading.log import Line
from games.reading.reader import Reader

MOVES_A_PAGE = 250
INCIDENTS_A_PAGE = 250  # players can add hundreds between two moves, by taking one back again and again


class LogPage:
    """The moves after `start`, up to `until`. It begins with a round's first move, if it has one.

    Too many incidents cut a page short. The one before it then ends with `last_incident`, after move `until`.
    """

    def __init__(self, reader: Reader, until: int, last_incident: int = 0) -> None:
        self.reader, self.game, self.last_incident = reader, reader.game, last_incident
        self.until = min(max(until, 0 if last_incident else 1), self.game.move_count)
        self.start = max(0, self.until - MOVES_A_PAGE)
        moves = list(self.game.moves.filter(number__range=(self.start, self.until)).defer("waypoint"))
        if self.start and (whole := [move for move in moves if move.round > moves[1].round]):
            self.start = whole[0].number - 1
        incidents = self._newest_incidents()
        self.left_over = incidents.pop() if len(incidents) > INCIDENTS_A_PAGE else None
        if self.left_over:
            self.start = self.left_over.after_move
        self.incidents = incidents[::-1]
        self.moves = [move for move in moves if move.number > self.start]
        self.move_before = next((move for move in moves if move.number == self.start), None)

    def _newest_incidents(self) -> list[Incident]:
        found = self.game.incidents.filter(after_move__range=(self.start, self.until))
        if not self.is_latest:
            found = found.exclude(after_move=self.until, pk__gt=self.last_incident)
        return list(found.order_by("-after_move", "-pk")[: INCIDENTS_A_PAGE + 1])

    @property
    def is_latest(self) -> bool:
        return self.until == self.game.move_count and not self.last_incident

    @property
    def earlier(self) -> str:
        """The query for the page before this one, if there is one."""
        if self.left_over:
            return f"until={self.start}&incident={self.left_over.pk}"
        return f"until={self.start}" if self.start else ""

    @cached_property
    def lines(self) -> list[Line]:
        """A round's last move also opens the next round. Those lines go on that round's page."""
        lines = self.reader.log.lines(self.moves, self.incidents)
        if not (self.is_latest or self.last_incident):
            lines = [line for line in lines if line.number < self.until or line.round <= self.moves[-1].round]
        if (before := self.move_before) and not self.left_over:
            lines = [line for line in self.reader.log.lines([before]) if line.round > before.round] + lines
        return lines

    @property
    def rounds(self) -> list[tuple[int, list[Line]]]:
        """The latest first."""
        return [(number, list(lines)) for number, lines in groupby(self.lines, lambda line: line.round)][::-1]

    @cached_property
    def ways_back(self) -> list[tuple[Line, int]]:
        """In a solo game, the first line of each move that the player can go back to, with its decision."""
        player = self.reader.player
        if not (player and self.reader.is_playing and self.game.is_solo):
            return []
        own = [line for line in reversed(self.lines) if line.seat and line.seat.is_you]
        firsts = {each.number: line for line in own for each in (*line.covers, line)}
        checkpoints = player.checkpoints.filter(after_move__range=(self.start, self.until))
        decisions = dict(checkpoints.reverse().values_list("after_move", "decision"))
        return [(firsts[after + 1], decision) for after, decision in decisions.items() if after + 1 in firsts]
