"""Go through a finished game: everyone's chances, and the decisions that changed them."""

import math
from collections.abc import Sequence
from itertools import chain, takewhile

import numpy as np

from games.bots.power_grid.expert.candidates import Candidate, candidates
from games.bots.power_grid.expert.features import Numbers
from games.bots.power_grid.expert.network import prospects
from games.bots.power_grid.expert.practice import is_landmark
from games.bots.power_grid.expert.search import RIVALS, Search
from games.bots.power_grid.judgment import judge
from games.bots.power_grid.weights import SOUND
from games.engines.hint import Hint
from games.engines.power_grid import Bid, Build, Buy, Move, Offer, Pass, Scrap, power_grid
from games.engines.power_grid.state import State
from games.engines.protocol import Event
from games.engines.record import Record
from games.engines.study import Chances, TurningPoint

MOST_LANDMARKS = 80  # the last ones; a real game has about 20
# Powers of the chances, fitted to 600 games between `hard` bots, without whims.
# There a lead holds more often, and an opening less.
SHARPNESS, OPENING_SHARPNESS, OPENING_ROUNDS = 1.1, 0.7, 2
MOST_DECISIONS = 60
# The comparison is made in other worlds than those that chose the move to compare with.
GLANCE, CLOSE_LOOK = range(100, 104), range(100, 124)
LEAST_GAIN, LEAST_EARLY_GAIN, EARLY_ROUNDS = 0.06, 0.12, 4
LEAST_HALVING = 0.04  # less will do for a move that halves a small chance
NOISES = 2  # standard errors that a difference must exceed


class PowerGridStudy:
    def __init__(self, record: Record) -> None:
        self.moves: Sequence[Move] = record.moves
        self.states = [power_grid.start(record.settings, record.setup)]
        self.events: list[list[Event]] = []
        for move in self.moves:
            state, events = power_grid.apply(self.states[-1], move)
            self.states.append(state)
            self.events.append(events)

    def chances(self) -> list[Chances]:
        states, seats = self.states, len(self.states[0].players)
        marks = [
            at for at in range(1, len(states)) if states[at].result or is_landmark(states[at - 1], states[at])
        ]
        return [
            Chances(0, 0, False, (1 / seats,) * seats),
            *(
                Chances(
                    at,
                    states[at - 1].round,
                    states[at - 1].phase == "auction",
                    _shares(states[at], states[at - 1].round),
                )
                for at in marks[-MOST_LANDMARKS:]
            ),
        ]

    def decisions(self, seat: int) -> list[int]:
        own = (at for at, move in enumerate(self.moves) if move.seat == seat)
        return [at for at in own if self._is_decision(at)][-MOST_DECISIONS:]

    def _is_decision(self, at: int) -> bool:
        move, state = self.moves[at], self.states[at]
        if isinstance(move, Bid):  # only a player's last word in an auction counts
            return self._own_last_bid(at) == move.bid and self._wins(at)
        if isinstance(move, Buy):
            return not power_grid.view(state, None).rules.buys_singly
        return isinstance(move, Offer | Pass | Scrap | Build)

    def _sale(self, at: int) -> int:
        """The position after the auction that this move is a part of."""
        return next(
            (later for later in range(at + 1, len(self.states)) if not self.states[later].auction),
            len(self.moves),
        )

    def _own_last_bid(self, at: int) -> int:
        seat, moves = self.moves[at].seat, self.moves[at : self._sale(at)]
        return max(move.bid for move in moves if isinstance(move, Offer | Bid) and move.seat == seat)

    def _wins(self, at: int) -> bool:
        sales = self.states[self._sale(at)].sales[len(self.states[at].sales) :]
        return any(sale.seat == self.moves[at].seat for sale in sales)

    def judge(self, at: int) -> TurningPoint | None:
        move, state = self.moves[at], self.states[at]
        view = power_grid.view(state, move.seat)
        log = [event for event in chain(*self.events[:at]) if event.visible_to(move.seat, state.round)]
        search = Search(view, lambda: log)
        runners, played = candidates(search.view), Hint(move, "")
        least = LEAST_EARLY_GAIN if state.round <= EARLY_ROUNDS else LEAST_GAIN
        # Blame must hold for the best way to go on from a move, and praise for the way that was taken.
        limit = self._own_last_bid(at) if isinstance(move, Offer | Bid) else None
        limits = [None] if limit is None else [None, limit, view.money]
        ways = [Candidate(played, each, then) for each in limits for then in ((), self._rest_of_round(at))]
        plain = next(
            (each for each in (runners[0], Candidate(judge(view, SOUND))) if not _is_alike(each.move, move)),
            None,
        )
        best, other = search.best(runners), None
        if not _is_alike(best.move, move) and (gap := _gap(search, best, search.best(ways), least)):
            other, (other_chance, chance) = best, gap
        elif plain and (gap := _gap(search, Candidate(played, limit), plain, least)):
            other, (chance, other_chance) = plain, gap
        if not other:
            return None
        moves = power_grid.dump(move), power_grid.dump(other.move)
        return TurningPoint(at, state.round, move.seat, *moves, chance, other_chance)

    def _rest_of_round(self, at: int) -> tuple[Move, ...]:
        """The fuel and the houses that the player went on to buy, and so may have had in mind."""
        seat, this_round = self.moves[at].seat, self.states[at].round
        later = takewhile(lambda each: self.states[each].round == this_round, range(at + 1, len(self.moves)))
        moves = (self.moves[each] for each in later)
        return tuple(move for move in moves if move.seat == seat and isinstance(move, Buy | Build))


def _shares(state: State, this_round: int) -> tuple[float, ...]:
    sharpness = OPENING_SHARPNESS if this_round <= OPENING_ROUNDS else SHARPNESS
    chances = prospects(state).chances.mean(axis=0) ** sharpness
    return tuple((chances / chances.sum()).tolist())


def _gap(search: Search, better: Candidate, worse: Candidate, least: float) -> tuple[float, float] | None:
    """Their chances, if the first is ahead by at least so much, and by more than the noise."""
    if (_chances(search, better, GLANCE) - _chances(search, worse, GLANCE)).mean() < LEAST_HALVING:
        return None
    high, low = _chances(search, better, CLOSE_LOOK), _chances(search, worse, CLOSE_LOOK)
    least = max(LEAST_HALVING, min(least, high.mean() / 2))
    is_clear = (high - low).mean() > max(least, NOISES * _noise(high - low))
    return (float(high.mean()), float(low.mean())) if is_clear else None


def _chances(search: Search, candidate: Candidate, worlds: range) -> Numbers:
    """By world and network."""
    return np.array([search.outcome(candidate, world).chances[:, search.seen.me.seat] for world in worlds])


def _noise(gains: Numbers) -> float:
    """From the luck of the worlds, and from doubt about which network and which kind of rival is right."""
    luck = gains.mean(axis=1).std(ddof=1) / math.sqrt(len(gains))
    if set(np.unique(gains)) <= {0, 0.5, 1}:  # the games were played to the end, and the move never did harm
        return float(luck)
    by_rivals = [gains[first :: len(RIVALS)].mean() for first in range(len(RIVALS))]
    return math.hypot(luck, gains.mean(axis=0).std(ddof=1), np.std(by_rivals))


def _is_alike(one: Move, other: Move) -> bool:
    if isinstance(one, Build) and isinstance(other, Build):
        return set(one.cities) == set(other.cities)
    if isinstance(one, Scrap) and isinstance(other, Scrap):
        return one.plant == other.plant
    return one == other
