"""Any position of a game, at a cost that does not grow with the game's length."""

import threading
from collections.abc import Callable, Collection
from typing import Any

from games.engines.protocol import Json, Progress
from games.models import Game

STRETCH = 256  # moves between two waypoints
Turn = tuple[list[Json], Json]  # a numbered move's partial moves, and itself
# For playing through a whole game. Those who ask at once then wait for the first, and find it done.
one_at_a_time = threading.RLock()


class Positions:
    """`positions[n]` is the state after move n, played from the last waypoint before it.

    A waypoint is stored by the first reader to pass it. It is a part of its move's row, so a take-back
    removes it.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.engine = game, game.entry.engine
        self._states: dict[int, list[Any]] = {}  # by the start of their stretch, as are the turns
        self._turns: dict[int, list[Turn]] = {}

    def __getitem__(self, at: int) -> Any:
        start = at - at % STRETCH
        if start not in self._states:
            self._states[start] = [self._waypoint(start)]
        states = self._states[start]
        while len(states) <= at - start:
            if start not in self._turns:
                self._turns[start] = self._read(start)
            states.append(self._play(states[-1], self._turns[start][len(states) - 1]))
        return states[at - start]

    def progress(self, at: int) -> Progress:
        return self.engine.progress(self[at])

    def edge(self, at: int, way: int, part: Callable[[Progress], object]) -> int:
        """The farthest position of the same round or phase: backwards for a `way` of -1, and on for 1."""

        def is_alike(other: int) -> bool:
            return 0 <= other <= self.game.move_count and part(self.progress(other)) == here

        here, edge = part(self.progress(at)), at
        while is_alike(edge + way):
            edge += way
            while edge % STRETCH == 0 and is_alike(edge + way * STRETCH):
                edge += way * STRETCH
        return edge

    def kept(self, wanted: Collection[int]) -> dict[int, Any]:
        """Positions that will be asked for again. They become waypoints."""
        rows = self.game.moves.filter(number__in=wanted, waypoint__isnull=False)
        states = {at: self._load(stored) for at, stored in rows.values_list("number", "waypoint")}
        for at in {*wanted} - {*states}:
            states[at] = self[at]
            self.game.moves.filter(number=at).update(waypoint=self._dump(states[at]))
        return states

    def _waypoint(self, wanted: int) -> Any:
        at, state = self._last_waypoint(wanted)
        if at < wanted:
            with one_at_a_time:
                at, state = self._last_waypoint(wanted)
                for start in range(at, wanted, STRETCH):
                    # By its id, since a take-back may give its number to another move meanwhile.
                    last = self.game.moves.values_list("pk", flat=True).get(number=start + STRETCH)
                    for turn in self._read(start):
                        state = self._play(state, turn)
                    self.game.moves.filter(pk=last).update(waypoint=self._dump(state))
        return state

    def _last_waypoint(self, until: int) -> tuple[int, Any]:
        for numbers in ([until], range(STRETCH, until, STRETCH)) if until else ():
            rows = self.game.moves.filter(number__in=numbers, waypoint__isnull=False)
            if found := rows.values_list("number", "waypoint").last():
                return found[0], self._load(found[1])
        return 0, self.engine.start(self.game.settings, self.engine.load_setup(self.game.setup or {}))

    def _read(self, start: int) -> list[Turn]:
        moves = self.game.moves.filter(number__range=(start + 1, start + STRETCH))
        return list(moves.values_list("partials", "data"))

    def _play(self, state: Any, turn: Turn) -> Any:
        for move in (*turn[0], turn[1]):
            state, _events = self.engine.apply(state, self.engine.load_move(move))
        return state

    def _dump(self, state: Any) -> Json:
        return {"state": self.engine.dump(state), "format": self.engine.state_format}

    def _load(self, waypoint: Any) -> Any:
        return self.engine.load_state(waypoint["state"], waypoint["format"])
