"""The kinds of slot: which dice each takes, and what it gives (D19)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Literal

FACES = range(1, 7)
Faces = tuple[int, ...]
Need = Literal["any", "even", "same", "run", "sum", "at_most", "at_least"]

_CONDITIONS: dict[Need, Callable[[Faces, int], bool]] = {
    "any": lambda faces, n: True,
    "even": lambda faces, n: faces[0] % 2 == 0,
    "same": lambda faces, n: faces[0] == faces[-1],
    "run": lambda faces, n: faces == tuple(range(faces[0], faces[0] + len(faces))),
    "sum": lambda faces, n: sum(faces) == n,
    "at_most": lambda faces, n: faces[0] <= n,
    "at_least": lambda faces, n: faces[0] >= n,
}


@dataclass(frozen=True)
class Slot:
    dice: int
    need: Need
    n: int = 0
    energy: int = 0
    face_energy: bool = False  # gives its die's value
    late_roll: bool = False  # gives a die's roll at the review (D22)
    gives: Faces = ()
    rolls: int = 0

    @cached_property
    def fitting(self) -> tuple[Faces, ...]:
        """Every set of faces that fills it, each sorted."""
        sets = combinations_with_replacement(FACES, self.dice)
        return tuple(faces for faces in sets if _CONDITIONS[self.need](faces, self.n))

    @property
    def makes_dice(self) -> bool:
        return bool(self.gives or self.rolls)

    def fits(self, faces: Iterable[int]) -> bool:
        return tuple(sorted(faces)) in self.fitting

    def energy_of(self, faces: Faces) -> int:
        """Without a late roll."""
        return faces[0] if self.face_energy else self.energy


SLOTS = {
    "any": Slot(1, "any", energy=1),
    "even": Slot(1, "even", energy=2),
    "up-to-4": Slot(1, "at_most", 4, energy=2),
    "low-face": Slot(1, "at_most", 3, face_energy=True),
    "one": Slot(1, "sum", 1, energy=3),
    "six-roll": Slot(1, "sum", 6, late_roll=True),
    "pair": Slot(2, "same", energy=4),
    "run2": Slot(2, "run", energy=3),
    "two-sum6": Slot(2, "sum", 6, energy=4),
    "two-sum12": Slot(2, "sum", 12, energy=4),
    "triple": Slot(3, "same", energy=6),
    "run3": Slot(3, "run", energy=6),
    "three-sum6": Slot(3, "sum", 6, energy=6),
    "three-sum12": Slot(3, "sum", 12, energy=6),
    "reroll": Slot(1, "any", rolls=1),
    "pair-roll3": Slot(2, "same", rolls=3),
    "split6": Slot(1, "sum", 6, gives=(3, 3)),
    "split5": Slot(1, "sum", 5, gives=(1, 4)),
    "make1": Slot(1, "any", gives=(1,)),
    "make4": Slot(1, "any", gives=(4,)),
    "make6": Slot(1, "at_least", 4, gives=(6,)),
}
