"""What a player's plants can store (P14) and burn (P20)."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from games.engines.power_grid.fuel import KINDS, Fuel
from games.engines.power_grid.plants import PLANTS, Number, capacity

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


@lru_cache(maxsize=20_000)
def load(plants: Plants) -> Room:
    """The places that one run of these plants fills. A plant named twice counts twice."""
    places: Counter[str] = Counter()
    for number in plants:
        places[PLANTS[number].fuel] += PLANTS[number].burns
    return Room(*(places[kind] for kind in Room._fields))


def storage(plants: Plants) -> Room:
    return load(plants * 2)


def drops(plants: Plants, held: Fuel) -> list[Fuel]:
    """The ways to give up just the tokens that these plants cannot keep (P11)."""
    room = storage(plants)
    return [drop for drop in held.parts(room.overflow(held)) if room.fits(held - drop)]


def feeds(running: Plants, burnt: Fuel) -> bool:
    """Whether this is exactly one run's fuel for these plants."""
    room = load(running)
    return burnt.total == sum(room) and room.fits(burnt)


def lies_on(plants: Plants, held: Fuel, running: Plants, burnt: Fuel) -> bool:
    """Whether the fuel that stays has a place while the burnt fuel lies on the running plants."""
    idle = tuple(number for number in plants if number not in running)
    return load(plants + idle).fits(held - burnt)


def mixes(plants: Plants, held: Fuel, running: Plants, *, pooled: bool) -> list[Fuel]:
    """Every mix of the fuel held on which just these plants can run."""
    room = load(running)
    fixed = Fuel(room.coal, room.oil, room.garbage, room.uranium)
    if not held.covers(fixed):
        return []
    candidates = (fixed + free for free in (held - fixed).parts(room.hybrid + room.flux))
    return [mix for mix in candidates if room.fits(mix) and (pooled or lies_on(plants, held, running, mix))]


def selections(plants: Plants) -> list[Plants]:
    return [chosen for size in range(len(plants) + 1) for chosen in combinations(plants, size)]


def runs(plants: Plants, held: Fuel, *, pooled: bool) -> list[Run]:
    """Every legal power move, running nothing included."""
    return [
        Run(running, mix, capacity(running))
        for running in selections(plants)
        for mix in mixes(plants, held, running, pooled=pooled)
    ]


@lru_cache(maxsize=20_000)
def fuelled_capacity(plants: Plants, held: Fuel) -> int:
    """The most cities that these plants can power on this fuel."""
    fed = (running for running in selections(plants) if shortfall(running, held) == 0)
    return max(map(capacity, fed))


def shortfall(running: Plants, held: Fuel) -> int:
    """How many tokens are missing for one run of these plants."""
    room = load(running)
    return sum(room) - (held.total - room.overflow(held))


def arrange(plants: Plants, held: Fuel) -> dict[Number, list[str]]:
    """One legal way to lay the tokens on the plants, for showing them."""
    left = {kind: held[kind] for kind in KINDS}
    laid: dict[Number, list[str]] = {number: [] for number in plants}
    for group in (KINDS, ("hybrid",), ("flux",)):
        for runs_stored in (1, 2):  # every plant gets one run's fuel before any gets a second
            for plant in (PLANTS[number] for number in reversed(plants) if PLANTS[number].fuel in group):
                for kind in STORES.get(plant.fuel, (plant.fuel,)):
                    count = min(left[kind], runs_stored * plant.burns - len(laid[plant.number]))
                    laid[plant.number] += [kind] * count
                    left[kind] -= count
    _share_out(laid)
    return laid


def _share_out(laid: dict[Number, list[str]]) -> None:
    """Move spare tokens to the plants that lack a run's worth, so that a plant that can run looks it."""
    for taker, giver in permutations(map(PLANTS.__getitem__, laid), 2):
        for kind in STORES.get(taker.fuel, (taker.fuel,)):
            short, spare = taker.burns - len(laid[taker.number]), len(laid[giver.number]) - giver.burns
            for _ in range(min(short, spare, laid[giver.number].count(kind))):
                laid[giver.number].remove(kind)
                laid[taker.number].append(kind)
