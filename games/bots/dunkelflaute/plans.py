"""The ways in which a round can go for one player: a tile, a removal and a split."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engines.dunkelflaute.forecast import Odds, mean_score, odds
from games.engines.dunkelflaute.notebook import houses_after
from games.engines.dunkelflaute.tiles import PARK_LIMIT, Park, capacity, without


@dataclass(frozen=True)
class Plan:
    removed: int | None
    park: Park
    house_disc: int
    dice: int
    houses: int

    @property
    def mean_score(self) -> float:
        return mean_score(self.park, self.dice, self.houses)

    @property
    def scores(self) -> Odds:
        return tuple((min(energy, self.houses), chance) for energy, chance in odds(self.park, self.dice))


def plans(park: Park, houses: int, discs: Sequence[int]) -> Iterator[Plan]:
    """`park` has the new tile, and `discs` are the two that are left."""
    for removed in range(PARK_LIMIT) if len(park) > PARK_LIMIT else [None]:
        kept = park if removed is None else without(park, removed)
        room = capacity(kept)
        for house_disc, dice in (discs, discs[::-1]):
            yield Plan(removed, kept, house_disc, dice, houses_after(min(houses, room), house_disc, room))
