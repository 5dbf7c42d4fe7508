from random import Random

from games.engines.power_grid.boards.tabled import Tabled
from games.engines.power_grid.deck import Piles, deal_classic, deal_recharged
from games.engines.power_grid.plants import PLANTS, Number
from games.engines.protocol import gettext_noop

EARLY_GARBAGE = (6, 14)


class Brazil(Tabled):
    key = "brazil"
    name = gettext_noop("Brazil")
    tagline = gettext_noop("Every garbage plant is in")
    summary = gettext_noop("Scarce coal, and every garbage plant is in the game.")
    spared_plants = tuple(number for number, plant in PLANTS.items() if plant.fuel == "garbage")  # BR1

    @property
    def laid_on_top(self) -> tuple[Number, ...]:
        return () if self.edition.low_backs else (13, 14)

    def notes(self) -> list[str]:
        return [
            gettext_noop("Little coal is resupplied, and plenty of oil and garbage."),
            gettext_noop("No garbage plant is removed unseen, and plants 6 and 14 come early."),
        ]

    def deal_plants(self, players: int, chance: Random) -> Piles:
        """BR2."""
        spared = self.spared_plants
        if not self.edition.low_backs:
            return deal_classic(
                self.plants,
                chance,
                market_size=8,
                removed=self.removed[players],
                top=self.laid_on_top,
                spared=spared,
            )
        others = [plant for plant in self.plants if plant not in EARLY_GARBAGE]
        removed = self.removed_low[players], self.removed_high[players]
        piles = deal_recharged(others, chance, market_size=6, removed=removed, spared=spared)
        return piles._replace(market=[*piles.market, *EARLY_GARBAGE])
