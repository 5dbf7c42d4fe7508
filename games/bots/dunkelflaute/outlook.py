"""How soon, and how well, a park can expect to finish if nobody else ends the game.

It plays the coming rounds for every score: the lowest disc buys a tile that makes the park a little
roomier and stronger, and the other two are split in the better way.
"""

from functools import lru_cache

from games.engines.dunkelflaute.forecast import odds
from games.engines.dunkelflaute.notebook import ALL_HOUSES, discs_for, houses_after
from games.engines.dunkelflaute.tiles import PARK_LIMIT, Park, capacity

HORIZON_ROUNDS = 9  # rounds
WORTH_KEPT_PER_ROUND = 0.5  # the share of a finish's worth that is left a round later
WORTH_KEPT_PER_DARK_HOUSE = 0.65  # the same, for each house that it leaves dark
# The energy a die that a tile brings, with and without room for it.
ADDED_TILE_ENERGY, REPLACED_TILE_ENERGY = 0.22, 0.08
ADDED_SPACES, REPLACED_SPACES = 2, 0.7
DISCS = [discs_for(score) for score in range(ALL_HOUSES + 1)]


class Outlook:
    def __init__(self, park: Park) -> None:
        self.park = park
        self._worth: dict[tuple[int, int, tuple[int, ...]], float] = {}
        self._energies: dict[tuple[int, int], list[tuple[int, float]]] = {}

    def worth(self, houses: int, dice: int, ahead: int = 0) -> float:
        """Of rolling these dice for these houses, some rounds ahead. 1 is twelve houses powered at once."""
        energies = self._energy(ahead, dice)
        if houses == ALL_HOUSES:
            return sum(
                chance * WORTH_KEPT_PER_DARK_HOUSE ** (ALL_HOUSES - energy) for energy, chance in energies
            )
        return WORTH_KEPT_PER_ROUND * sum(
            chance * self._round(ahead + 1, houses, DISCS[min(energy, houses)]) for energy, chance in energies
        )

    def _round(self, ahead: int, houses: int, discs: tuple[int, ...]) -> float:
        if ahead == HORIZON_ROUNDS:
            return WORTH_KEPT_PER_DARK_HOUSE ** (2 * ALL_HOUSES - houses)
        if (worth := self._worth.get((ahead, houses, discs))) is None:
            room = capacity(self.park) + int(self._gain(ahead, ADDED_SPACES, REPLACED_SPACES))
            worth = self._worth[ahead, houses, discs] = max(
                self.worth(houses_after(houses, disc, room), dice, ahead)
                for disc, dice in (discs[1:], discs[:0:-1])
            )
        return worth

    def _energy(self, ahead: int, dice: int) -> list[tuple[int, float]]:
        """In whole numbers up to twelve; a fraction is shared between its neighbours."""
        if (ahead, dice) not in self._energies:
            chances, bonus = (
                [0.0] * (ALL_HOUSES + 1),
                dice * self._gain(ahead, ADDED_TILE_ENERGY, REPLACED_TILE_ENERGY),
            )
            for energy, chance in odds(self.park, dice):
                whole, part = divmod(energy + bonus, 1)
                chances[min(int(whole), ALL_HOUSES)] += chance * (1 - part)
                chances[min(int(whole) + 1, ALL_HOUSES)] += chance * part
            self._energies[ahead, dice] = [each for each in enumerate(chances) if each[1]]
        return self._energies[ahead, dice]

    def _gain(self, ahead: int, added: float, replaced: float) -> float:
        free = min(ahead, PARK_LIMIT - len(self.park))
        return free * added + (ahead - free) * replaced


outlook_of = lru_cache(maxsize=128)(Outlook)
