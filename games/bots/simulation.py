"""Play bots against each other, with no database."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from games.bots import Bot, ask
from games.engines.protocol import AnyEngine, Event, Settings, Standing
from games.engines.record import MAX_MOVES, Record

Z_95 = 1.96


class Stuck(Exception):
    """The game has outgrown the longest record."""


@dataclass(frozen=True)
class Outcome:
    record: Record
    rounds: int
    standings: list[Standing]  # by entry, not by seat
    end: Any = None  # the last state


def seating(count: int, number: int) -> list[int]:
    """The entry in each seat. They move on one seat with each game."""
    return [(seat - number) % count for seat in range(count)]


def play_game(
    engine: AnyEngine,
    settings: Settings,
    bots: Mapping[str, Bot],
    entries: Sequence[str],
    seed: int | str,
    number: int,
) -> Outcome:
    """Game `number` of a series."""
    chance = Random(f"{seed}/{number}")
    count = len(entries)
    seated = seating(count, number)
    setup = engine.deal(settings, chance)
    state = engine.start(settings, setup)
    moves: list[object] = []
    events: list[Event] = []
    while seats := engine.to_move(state):
        if len(moves) == MAX_MOVES:
            raise Stuck(f"Game {number} of seed {seed} has not ended after {MAX_MOVES} moves.")
        log = partial(_seen, events, seats[0], engine.progress(state).round)
        move = ask(bots[entries[seated[seats[0]]]], engine.view(state, seats[0]), chance, log)
        moves.append(engine.settle(state, move, chance))
        state, told = engine.apply(state, moves[-1])
        events += told
    names = [f"{entries[entry]} {entry + 1}" for entry in seated]
    standings = engine.standings(state)
    return Outcome(
        Record(engine, settings, names, setup, moves),
        engine.progress(state).round,
        [standings[seated.index(entry)] for entry in range(count)],
        state,
    )


def _seen(events: list[Event], seat: int, this_round: int) -> list[Event]:
    return [event for event in events if event.visible_to(seat, this_round)]


@dataclass
class Tally:
    entries: Sequence[str]
    games: int = 0
    rounds: int = 0
    winning_scores: int = 0
    squared_rounds: int = 0
    squared_scores: int = 0
    wins: list[float] = field(init=False)  # a shared first place is split

    def __post_init__(self) -> None:
        self.wins = [0] * len(self.entries)

    def add(self, outcome: Outcome) -> None:
        winners = [entry for entry, standing in enumerate(outcome.standings) if standing.place == 1]
        self.games += 1
        self.rounds += outcome.rounds
        self.squared_rounds += outcome.rounds**2
        self.winning_scores += outcome.standings[winners[0]].score
        self.squared_scores += outcome.standings[winners[0]].score ** 2
        for entry in winners:
            self.wins[entry] += 1 if len(winners) == 1 else 1 / len(winners)

    def rounds_interval(self) -> tuple[float, float]:
        return _mean_interval(self.games, self.rounds, self.squared_rounds)

    def score_interval(self) -> tuple[float, float]:
        return _mean_interval(self.games, self.winning_scores, self.squared_scores)

    def interval(self, entry: int) -> tuple[float, float]:
        """Wilson's 95% interval for an entry's share of the wins."""
        z, share, games = Z_95, self.wins[entry] / self.games, self.games
        centre = share + z**2 / (2 * games)
        spread = z * math.sqrt(share * (1 - share) / games + z**2 / (4 * games**2))
        scale = 1 + z**2 / games
        return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)


def _mean_interval(count: int, total: int, squares: int) -> tuple[float, float]:
    """The 95% interval for a mean, by the normal approximation."""
    variance = (count * squares - total**2) / (count * max(1, count - 1))
    spread = Z_95 * math.sqrt(variance / count)
    return total / count - spread, total / count + spread
