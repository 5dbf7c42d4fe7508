"""What a player's plants can store (P14) and burn (P20)."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, permutations
from operator import sub
from typing import NamedTuple

from games.engines.power_grid.fuel import KINDS, Fuel
from games.engines.power_grid.plants import Cards, Number

Plants = tuple[Number, ...]
STORES = {"hybrid": ("coal", "oil"), "flux": ("garbage", "uranium", "coal", "oil")}


class Room(NamedTuple):
    """Places for tokens: those that take one kind, those that take coal or oil, and those that take any."""

    coal: int
    oil: int
    garbage: int
    uranium: int
    hybrid: int
    flux: int

    def overflow(self, fuel: Fuel) -> int:
        """How many tokens find no place in the best arrangement."""
        fossil = max(0, fuel.coal - self.coal) + max(0, fuel.oil - self.oil)
        others = max(0, fuel.garbage - self.garbage) + max(0, fuel.uranium - self.uranium)
        return max(0, max(0, fossil - self.hybrid) + others - self.flux)

    def fits(self, fuel: Fuel) -> bool:
        return not self.overflow(fuel)

    def most(self, kind: str, beside: Fuel) -> int:
        """How many more tokens of a kind fit beside these."""
        plenty = sum(self)
        return max(0, plenty - self.overflow(beside + Fuel(**{kind: plenty})))


class Run(NamedTuple):
    plants: Plants
    fuel: Fuel
    capacity: int


@lru_cache(maxsize=4096)
def load(cards: Cards, plants: Plants) -> Room:
    """The places that one run of these plants fills."""
    return _room((cards[number].fuel, cards[number].burns) for number in plants)


@lru_cache(maxsize=4096)
def storage(cards: Cards, plants: Plants) -> Room:
    """All the places on these plants."""
    return _room((cards[number].fuel, cards[number].stores) for number in plants)


def _room(counts: Iterable[tuple[str, int]]) -> Room:
    places: Counter[str] = Counter()
    for kind, count in counts:
        places[kind] += count
    return Room(*(places[kind] for kind in Room._fields))


def drops(cards: Cards, plants: Plants, held: Fuel) -> list[Fuel]:
    """The ways to give up just the tokens that these plants cannot keep (P11)."""
    room = storage(cards, plants)
    return [drop for drop in held.parts(room.overflow(held)) if room.fits(held - drop)]


def feeds(cards: Cards, running: Plants, burnt: Fuel) -> bool:
    """Whether this is exactly one run's fuel for these plants."""
    room = load(cards, running)
    return burnt.total == sum(room) and room.fits(burnt)


def lies_on(cards: Cards, plants: Plants, held: Fuel, running: Plants, burnt: Fuel) -> bool:
    """Whether the fuel that stays has a place while the burnt fuel lies on the running plants."""
    return Room(*map(sub, storage(cards, plants), load(cards, running))).fits(held - burnt)


def mixes(cards: Cards, plants: Plants, held: Fuel, running: Plants, *, pooled: bool) -> list[Fuel]:
    """Every mix of the fuel held on which just these plants can run."""
    room = load(cards, running)
    fixed = Fuel(room.coal, room.oil, room.garbage, room.uranium)
    if not held.covers(fixed):
        return []
    candidates = (fixed + free for free in (held - fixed).parts(room.hybrid + room.flux))
    return [
        mix for mix in candidates if room.fits(mix) and (pooled or lies_on(cards, plants, held, running, mix))
    ]


def selections(plants: Plants) -> list[Plants]:
    return [chosen for size in range(len(plants) + 1) for chosen in combinations(plants, size)]


def runs(cards: Cards, plants: Plants, held: Fuel, *, pooled: bool) -> list[Run]:
    """Every legal power move, running nothing included."""
    return list(_runs(cards, plants, held, pooled))


@lru_cache(maxsize=512)
def _runs(cards: Cards, plants: Plants, held: Fuel, pooled: bool) -> tuple[Run, ...]:
    return tuple(
        Run(running, mix, cards.capacity(running))
        for running in selections(cards.generating(plants))
        for mix in mixes(cards, plants, held, running, pooled=pooled)
    )


@lru_cache(maxsize=4096)
def fuelled_capacity(cards: Cards, plants: Plants, held: Fuel) -> int:
    """The most cities that these plants can power on this fuel."""
    fed = (
        running for running in selections(cards.generating(plants)) if shortfall(cards, running, held) == 0
    )
    return max(map(cards.capacity, fed))


def shortfall(cards: Cards, running: Plants, held: Fuel) -> int:
    """How many tokens are missing for one run of these plants."""
    room = load(cards, running)
    return sum(room) - (held.total - room.overflow(held))


def arrange(cards: Cards, plants: Plants, held: Fuel) -> dict[Number, list[str]]:
    """One legal way to lay the tokens on the plants, for showing them."""
    left = {kind: held[kind] for kind in KINDS}
    laid: dict[Number, list[str]] = {number: [] for number in plants}
    for group in (KINDS, ("hybrid",), ("flux",)):
        for filling_up in (False, True):  # every plant gets one run's fuel before any gets more
            for plant in (cards[number] for number in reversed(plants) if cards[number].fuel in group):
                places = plant.stores if filling_up else plant.burns
                for kind in STORES.get(plant.fuel, (plant.fuel,)):
                    count = min(left[kind], places - len(laid[plant.number]))
                    laid[plant.number] += [kind] * count
                    left[kind] -= count
    _share_out(cards, laid)
    return laid


def _share_out(cards: Cards, laid: dict[Number, list[str]]) -> None:
    """Move spare tokens to the plants that lack a run's worth, so that a plant that can run looks it."""
    for taker, giver in permutations(map(cards.__getitem__, laid), 2):
        for kind in STORES.get(taker.fuel, (taker.fuel,)):
            short, spare = taker.burns - len(laid[taker.number]), len(laid[giver.number]) - giver.burns
            for _ in range(min(short, spare, laid[giver.number].count(kind))):
                laid[giver.number].remove(kind)
                laid[taker.number].append(kind)
