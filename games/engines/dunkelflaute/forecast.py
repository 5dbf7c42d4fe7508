"""A quick estimate of the energy that a park makes, for comparing many parks.

It keeps the energy of every hand of up to six dice, and adds one slot at a time. That is exact
for certain energy. A late roll counts as its mean, and dice-giving slots are tried in one order only.
"""

from collections import defaultdict
from functools import cache, lru_cache

from games.engines.dunkelflaute.hands import ONE, Hand, fillings, holds, rolls
from games.engines.dunkelflaute.slots import SLOTS
from games.engines.dunkelflaute.tiles import TILES, Park

MOST_DICE = 6
LATE_ROLL = 3.5
Yields = list[float]  # the energy of each of HANDS
Odds = tuple[tuple[float, float], ...]  # amounts of energy, with their probabilities

HANDS = [hand for count in range(MOST_DICE + 1) for hand, _ in rolls(count)]
INDEX = {hand: at for at, hand in enumerate(HANDS)}


def mean_score(park: Park, dice: int, limit: float) -> float:
    return sum(chance * min(energy, limit) for energy, chance in odds(park, dice))


def odds(park: Park, dice: int) -> Odds:
    kinds = (kind for tile in park for kind in TILES[tile].slots)
    # The slot that is added last is used first: rolls, then fixed dice, then energy.
    return _odds(tuple(sorted(kinds, key=lambda k: (SLOTS[k].rolls, SLOTS[k].makes_dice, k))), dice)


@lru_cache(maxsize=2048)
def _odds(kinds: tuple[str, ...], dice: int) -> Odds:
    yields, found = _yields(kinds), defaultdict[float, float](float)
    for hand, chance in rolls(dice):
        found[round(yields[INDEX[hand]] * 2) / 2] += chance
    return tuple(found.items())


@lru_cache(maxsize=256)
def _yields(kinds: tuple[str, ...]) -> Yields:
    if not kinds:
        return [0.0] * len(HANDS)
    before = after = _yields(kinds[:-1])
    slot = SLOTS[kinds[-1]]
    for die in slot.gives[::-1]:
        after = [after[at] for at in _with(ONE[die])]
    for _ in range(slot.rolls):
        after = [
            sum(each) / 6
            for each in zip(*([after[at] for at in _with(d)] for d in ONE.values()), strict=True)
        ]
    yields = before.copy()
    for hand, rest, energy in _uses(kinds[-1]):
        if (value := after[rest] + energy) > yields[hand]:
            yields[hand] = value
    return yields


@cache
def _with(die: Hand) -> list[int]:
    """Where each hand leads with one more die. A seventh is dropped."""
    return [INDEX.get(hand + die, at) for at, hand in enumerate(HANDS)]


@cache
def _uses(kind: str) -> list[tuple[int, int, float]]:
    return [
        (at, INDEX[hand - dice], energy + LATE_ROLL * SLOTS[kind].late_roll)
        for at, hand in enumerate(HANDS)
        for dice, energy, _ in fillings(kind)
        if holds(hand, dice)
    ]
