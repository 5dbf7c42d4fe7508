"""A game's position. What a seat does after the auction stays in its `Visit` until the review (D7)."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec import Struct

from games.engines.dunkelflaute.slots import Faces
from games.engines.dunkelflaute.tiles import PARK_LIMIT, Park, Place, slot_at

Phase = Literal["auction", "production", "overtime", "over"]
Task = Literal["bid", "remove", "spend", "roll", "place"]
Item = TypeVar("Item")

TILES_ON_OFFER = 4
OVERTIME_DICE = 6


class Setup(Struct, frozen=True):
    first: int
    pile: tuple[str, ...]  # from the top: two tiles for each seat, then the offers


class Die(Struct, frozen=True, array_like=True):
    id: int
    face: int


class Filled(Struct, frozen=True, array_like=True):
    place: Place
    dice: tuple[Die, ...]
    late_roll: int = 0  # made at the review

    @property
    def faces(self) -> Faces:
        return tuple(die.face for die in self.dice)


class Visit(Struct, frozen=True, omit_defaults=True):
    """One seat's spending and production."""

    park: Park
    houses: int
    removed: str = ""
    lost: int = 0  # houses that went back to the notebook
    bought: int = 0
    rolled: Faces = ()
    hand: tuple[Die, ...] = ()
    filled: tuple[Filled, ...] = ()
    finished: bool = False

    @property
    def energy(self) -> int:
        return sum(slot_at(self.park, f.place).energy_of(f.faces) + f.late_roll for f in self.filled)

    @property
    def late_rolls(self) -> list[Place]:
        """The filled slots that are rolled for at the review, in the park's order."""
        return sorted(f.place for f in self.filled if slot_at(self.park, f.place).late_roll)

    def on(self, place: Place) -> Filled | None:
        return next((filled for filled in self.filled if filled.place == place), None)


class Player(Struct, frozen=True):
    """All of this is public. After the auction, a park may have a seventh tile."""

    park: Park
    houses: int
    discs: tuple[int, ...]
    score: int = 0
    cubes: int = 0  # in the centre
    last: Visit | None = None  # as the latest review showed it


class Claim(Struct, frozen=True, array_like=True):
    seat: int
    disc: int


class State(Struct, frozen=True):
    carbon: bool
    players: tuple[Player, ...]
    pile: tuple[str, ...]
    first: int
    round: int = 0
    phase: Phase = "auction"
    offer: tuple[str, ...] = ()
    claims: tuple[Claim | None, ...] = ()  # on each offered tile
    bidder: int = 0
    visits: tuple[Visit | None, ...] = ()  # by seat; those of overtime outlast the game
    drawn: int | None = None  # the owner of the cube that broke a tie
    places: tuple[int, ...] = ()

    @property
    def to_move(self) -> tuple[int, ...]:
        if self.phase == "auction":
            return (self.bidder,)
        return tuple(seat for seat, visit in enumerate(self.visits) if visit and not visit.finished)

    def visit(self, seat: int) -> Visit:
        visit = self.visits[seat]
        assert visit
        return visit

    def task(self, seat: int) -> Task | None:
        if seat not in self.to_move:
            return None
        if self.phase == "auction":
            return "bid"
        visit = self.visit(seat)
        if visit.rolled:
            return "place"
        if self.phase == "overtime":
            return "roll"
        return "remove" if len(visit.park) > PARK_LIMIT else "spend"


def put(items: Iterable[Item], at: int, item: Item) -> tuple[Item, ...]:
    return tuple(item if index == at else old for index, old in enumerate(items))
