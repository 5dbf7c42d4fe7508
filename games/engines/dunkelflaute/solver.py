"""The placement with the best expected score, found exactly.

Dice can be moved until the end, so energy slots are filled last. What is left to search is which
dice-giving slots to use, in what order, on what.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from games.engines.dunkelflaute.hands import GUARDS, ONE, Hand, fillings, hand_of, holds, rolls
from games.engines.dunkelflaute.slots import FACES, SLOTS, Faces

NO_LIMIT = 1000
BETTER = 1e-9  # less than this is rounding
Kinds = tuple[str, ...]
Filling = tuple[str, Faces]


class Solver:
    """For some slots, and the `limit` that houses set to the score."""

    def __init__(self, kinds: Iterable[str], limit: int = NO_LIMIT) -> None:
        kinds = sorted(kinds)
        self.limit = limit
        self.makers = tuple(kind for kind in kinds if SLOTS[kind].makes_dice)
        self.late = [kind for kind in kinds if SLOTS[kind].late_roll]
        self.certain = [kind for kind in kinds if kind not in self.makers and kind not in self.late]
        self._fillings = [fillings(kind) for kind in self.certain]
        most = sum(max(energy for _, energy, _ in ways) for ways in self._fillings)
        self._ceiling = _mean_score(most, len(self.late), limit) - BETTER
        self._energies: list[dict[Hand, int]] = [{} for _ in self.certain]
        self._scores: dict[Hand, tuple[float, int]] = {}
        self._values: dict[tuple[Hand, Kinds, int], float] = {}

    def mean(self, dice: int) -> float:
        """The expected score before rolling."""
        return sum(chance * self._value(hand, self.makers, 0) for hand, chance in rolls(dice))

    def plan(self, hand: Hand, makers: Kinds) -> list[Filling]:
        """What to fill, in order: up to the next roll, or else to the end."""
        target = self._value(hand, makers, 0) - BETTER
        if self._score(hand)[0] >= target:
            return self._final(hand)
        fixed = tuple(kind for kind in makers if not SLOTS[kind].rolls)
        if self._value(hand, fixed, 0) >= target:
            makers = fixed  # no roll that gains nothing
        best = (use for use in self._uses(hand, makers) if self._value(*use[1]) >= target)
        filling, (hand, makers, to_roll) = max(best, key=lambda use: use[1][2])
        return [filling] if to_roll else [filling, *self.plan(hand, makers)]

    def _value(self, hand: Hand, makers: Kinds, to_roll: int) -> float:
        if (value := self._values.get((hand, makers, to_roll))) is not None:
            return value
        if to_roll:
            value = sum(self._value(hand + die, makers, to_roll - 1) for die in ONE.values()) / 6
        else:
            value = self._score(hand)[0]
            for _, after in self._uses(hand, makers):
                if value >= self._ceiling:
                    break
                value = max(value, self._value(*after))
        self._values[hand, makers, to_roll] = value
        return value

    def _uses(self, hand: Hand, makers: Kinds) -> Iterator[tuple[Filling, tuple[Hand, Kinds, int]]]:
        guarded = hand | GUARDS
        for filling, dice, given, rest, to_roll in _ways_to_make(makers):
            if (guarded - dice) & GUARDS == GUARDS:
                yield filling, (hand - dice + given, rest, to_roll)

    def _score(self, hand: Hand) -> tuple[float, int]:
        """With no more dice made; and how many sixes then go on late rolls."""
        if (found := self._scores.get(hand)) is None:
            counts = [count for count in range(len(self.late) + 1) if holds(hand, count * ONE[6])]
            found = self._scores[hand] = max(
                (_mean_score(self._energy(hand - count * ONE[6], 0), count, self.limit), count)
                for count in counts
            )
        return found

    def _energy(self, hand: Hand, start: int) -> int:
        """The most from the certain slots from `start` on."""
        if not hand or start == len(self.certain):
            return 0
        if (best := self._energies[start].get(hand)) is None:
            best, guarded = self._energy(hand, start + 1), hand | GUARDS
            for dice, energy, _ in self._fillings[start]:
                if (guarded - dice) & GUARDS == GUARDS:
                    best = max(best, energy + self._energy(hand - dice, start + 1))
            self._energies[start][hand] = best
        return best

    def _final(self, hand: Hand) -> list[Filling]:
        sixes = self._score(hand)[1]
        plan: list[Filling] = [(kind, (6,)) for kind in self.late[:sixes]]
        hand -= sixes * ONE[6]
        for at, kind in enumerate(self.certain):
            best = self._energy(hand, at)
            for dice, energy, faces in self._fillings[at]:
                if holds(hand, dice) and energy + self._energy(hand - dice, at + 1) == best:
                    plan.append((kind, faces))
                    hand -= dice
                    break
        return plan


@cache
def _ways_to_make(makers: Kinds) -> tuple[tuple[Filling, Hand, Hand, Kinds, int], ...]:
    """Each filling, with the dice taken and given, the slots left, and the dice to roll."""
    return tuple(
        ((kind, faces), dice, hand_of(SLOTS[kind].gives), makers[:at] + makers[at + 1 :], SLOTS[kind].rolls)
        for at, kind in enumerate(makers)
        if makers.index(kind) == at
        for dice, _, faces in fillings(kind)
        if faces != SLOTS[kind].gives
    )


@cache
def _mean_score(energy: int, late_rolls: int, limit: int) -> float:
    if not late_rolls or energy >= limit:
        return min(energy, limit)
    return sum(_mean_score(energy + face, late_rolls - 1, limit) for face in FACES) / 6
