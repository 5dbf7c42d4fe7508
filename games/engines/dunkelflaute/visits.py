"""What a seat does unseen: removing a tile, spending, and moving dice (D12 to D21)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from games.engines.dunkelflaute.hands import can_fill, hand_of
from games.engines.dunkelflaute.moves import Fill, Spend
from games.engines.dunkelflaute.notebook import houses_after
from games.engines.dunkelflaute.slots import FACES, SLOTS, Faces, Slot
from games.engines.dunkelflaute.state import Die, Filled, Visit
from games.engines.dunkelflaute.tiles import PARK_LIMIT, TILES, Place, capacity, places, slot_at, without
from games.engines.protocol import IllegalMove


def remove(visit: Visit, tile: int) -> Visit:
    if tile == PARK_LIMIT:
        raise IllegalMove("remove_new_tile")
    if tile not in range(PARK_LIMIT):
        raise IllegalMove("not_your_tile", tile=tile)
    park = without(visit.park, tile)
    houses = min(visit.houses, capacity(park))
    return replace(visit, park=park, houses=houses, removed=visit.park[tile], lost=visit.houses - houses)


def check_split(move: Spend, discs: Sequence[int]) -> None:
    if sorted((move.houses, move.dice)) != sorted(discs):
        raise IllegalMove("wrong_split", discs=list(discs))


def spend(visit: Visit, move: Spend, discs: Sequence[int]) -> Visit:
    check_split(move, discs)
    houses = houses_after(visit.houses, move.houses, capacity(visit.park))
    return roll(replace(visit, houses=houses, bought=houses - visit.houses), move.rolled, move.dice)


def roll(visit: Visit, rolled: Faces, count: int) -> Visit:
    check_roll(rolled, count)
    return replace(visit, rolled=rolled, hand=tuple(Die(*die) for die in enumerate(rolled)))


def check_roll(rolled: Faces, count: int) -> None:
    if len(rolled) != count:
        raise IllegalMove("wrong_roll_count", needed=count, count=len(rolled))
    for face in rolled:
        if face not in FACES:
            raise IllegalMove("impossible_roll", face=face)


def slot_of(visit: Visit, place: Place) -> Slot:
    tile, slot = place
    if tile not in range(len(visit.park)):
        raise IllegalMove("not_your_tile", tile=tile)
    if slot not in range(len(TILES[visit.park[tile]].slots)):
        raise IllegalMove("no_such_slot", slot=slot)
    return slot_at(visit.park, place)


def fill(visit: Visit, move: Fill) -> Visit:
    place = move.tile, move.slot
    slot = slot_of(visit, place)
    if visit.on(place):
        raise IllegalMove("slot_taken")
    dice = tuple(die for die in visit.hand if die.id in move.dice)
    if len(dice) != len(move.dice):
        raise IllegalMove("dice_not_in_hand")
    if not slot.fits(die.face for die in dice):
        raise IllegalMove("dice_do_not_fit", slot=TILES[visit.park[move.tile]].slots[move.slot])
    check_roll(move.rolled, slot.rolls)
    new = [Die(*die) for die in enumerate(slot.gives + move.rolled, _first_id(place))]
    hand = (*(die for die in visit.hand if die not in dice), *new)
    return replace(visit, hand=_by_id(hand), filled=(*visit.filled, Filled(place, dice)))


def empty(visit: Visit, place: Place) -> Visit:
    slot, filled = slot_of(visit, place), visit.on(place)
    if filled is None:
        raise IllegalMove("slot_empty")
    if slot.rolls:
        raise IllegalMove("slot_locked")
    given = [Die(*die) for die in enumerate(slot.gives, _first_id(place))]
    if any(die not in visit.hand for die in given):
        raise IllegalMove("given_dice_in_use")
    hand = (*(die for die in visit.hand if die not in given), *filled.dice)
    return replace(visit, hand=_by_id(hand), filled=tuple(f for f in visit.filled if f is not filled))


def may_empty(visit: Visit, place: Place) -> bool:
    try:
        empty(visit, place)
    except IllegalMove:
        return False
    return True


def fitting_dice(visit: Visit, slot: Slot) -> Iterator[tuple[Die, ...]]:
    return (dice for dice in combinations(visit.hand, slot.dice) if slot.fits(die.face for die in dice))


def open_places(visit: Visit) -> list[tuple[Place, str]]:
    taken = {filled.place for filled in visit.filled}
    return [(place, kind) for place, kind in places(visit.park) if place not in taken]


def fillable(visit: Visit) -> list[tuple[Place, Slot]]:
    if not (hand := hand_of(die.face for die in visit.hand)):
        return []
    return [(place, SLOTS[kind]) for place, kind in open_places(visit) if can_fill(hand, kind)]


def _first_id(place: Place) -> int:
    """A new die is named after its slot, so its id does not depend on the order of placing."""
    return 100 * (place[0] + 1) + 10 * place[1]


def _by_id(dice: Sequence[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=lambda die: die.id))
