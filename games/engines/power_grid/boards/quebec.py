from random import Random

from games.engines.power_grid import plant_market
from games.engines.power_grid.boards.tabled import Tabled
from games.engines.power_grid.deck import Piles, after_removal, deal_classic, deal_recharged, shuffled
from games.engines.power_grid.plants import PLANTS, Number, is_low
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import gettext_noop

EARLY_ECO = (18, 22)


class Quebec(Tabled):
    key = "quebec"
    name = gettext_noop("Québec")
    tagline = gettext_noop("Eco plants stay in play")
    summary = gettext_noop("Water power: eco plants come early and stay in the market.")
    special_phases = ("auction",)
    spared_plants = tuple(
        number for number, plant in PLANTS.items() if plant.fuel in ("eco", "fusion")
    )  # QC1

    @property
    def laid_on_top(self) -> tuple[Number, ...]:
        return EARLY_ECO if self.edition.low_backs else (13, *EARLY_ECO)

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "No eco or fusion plant is removed unseen. Plants 18 and 22 are the deck’s second and third "
                "cards."
            ),
            gettext_noop(
                "An eco plant never goes under the deck: the highest plant of another kind goes instead."
            ),
        ]

    def deal_plants(self, players: int, chance: Random) -> Piles:
        """QC2."""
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
        low = after_removal(shuffled(filter(is_low, self.plants), chance), self.removed_low[players], spared)
        high = [plant for plant in self.plants if not is_low(plant) and plant not in EARLY_ECO]
        piles = deal_recharged(
            low + high, chance, market_size=8, removed=(0, self.removed_high[players]), spared=spared
        )
        return piles._replace(top=[*piles.top, *EARLY_ECO])

    def renew_market(self, game: WorkingCopy) -> None:
        others = [plant for plant in game.state.market if game.cards[plant].fuel != "eco"]  # QC3
        for plant in others[-1:]:
            plant_market.bury(game, plant)
            plant_market.draw(game)
