"""A hand as one number, with five bits for the count of each face, so that searches are quick."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from games.engines.dunkelflaute.slots import FACES, SLOTS, Faces

Hand = int
ONE = {face: 1 << 5 * (face - 1) for face in FACES}
# The top bit of each count. It survives a subtraction unless that count goes below zero.
GUARDS = 16 * sum(ONE.values())


def hand_of(faces: Iterable[int]) -> Hand:
    return sum(ONE[face] for face in faces)


def holds(hand: Hand, dice: Hand) -> bool:
    return ((hand | GUARDS) - dice) & GUARDS == GUARDS


@cache
def rolls(count: int) -> tuple[tuple[Hand, float], ...]:
    """Every roll of this many dice, with its probability."""
    return tuple(
        (hand_of(faces), factorial(count) / prod(map(factorial, Counter(faces).values())) / 6**count)
        for faces in combinations_with_replacement(FACES, count)
    )


@cache
def fillings(kind: str) -> tuple[tuple[Hand, int, Faces], ...]:
    """Each way to fill a kind of slot, with its certain energy."""
    slot = SLOTS[kind]
    return tuple((hand_of(faces), slot.energy_of(faces), faces) for faces in slot.fitting)


@lru_cache(maxsize=8192)
def can_fill(hand: Hand, kind: str) -> bool:
    return any(holds(hand, dice) for dice, _, _ in fillings(kind))
