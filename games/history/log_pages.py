"""A game's log, a page at a time, from its end backwards."""

from functools import cached_property
from itertools import groupby

from games.reading.log import Line
from games.reading.reader import Reader

MOVES_A_PAGE = 250


class LogPage:
    """The moves after `start`, up to `until`. It begins with a round's first move, if it has one."""

    def __init__(self, reader: Reader, until: int) -> None:
        self.reader, self.game = reader, reader.game
        self.until = min(max(until, 1), self.game.move_count)
        self.start = max(0, self.until - MOVES_A_PAGE)
        moves = list(self.game.moves.filter(number__range=(self.start + 1, self.until)).defer("waypoint"))
        if self.start and (whole := [move for move in moves if move.round > moves[0].round]):
            moves, self.start = whole, whole[0].number - 1
        self.moves = moves

    @property
    def is_latest(self) -> bool:
        return self.until == self.game.move_count

    @cached_property
    def lines(self) -> list[Line]:
        incidents = self.game.incidents.filter(after_move__gte=self.start)
        return self.reader.log.lines(
            self.moves, incidents if self.is_latest else incidents.filter(after_move__lt=self.until)
        )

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
