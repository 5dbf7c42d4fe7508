from random import Random

from games.engines.power_grid import plant_market
from games.engines.power_grid.boards.tabled import Tabled
from games.engines.power_grid.deck import Piles, deal_recharged
from games.engines.power_grid.plants import is_low
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import gettext_noop


class Europe(Tabled):
    key = "europe"
    name = gettext_noop("Europe")
    tagline = gettext_noop("A market of nine plants")
    summary = gettext_noop("Seven regions, and a market of nine plants.")
    market_size = 9

    def notes(self) -> list[str]:
        return [
            gettext_noop("There are seven regions, and fuel prices run up to 9."),
            gettext_noop(
                "The market starts with nine plants. The one that leaves for Step 2 is not replaced."
            ),
        ]

    def deal_plants(self, players: int, chance: Random) -> Piles:
        """EU1."""
        removed = self.removed_low[players], self.removed_high[players]
        piles = deal_recharged(self.plants, chance, market_size=self.market_size, removed=removed, on_top=0)
        top = chance.choice([plant for plant in piles.rest if not is_low(plant)])
        return Piles(piles.market, [top], [plant for plant in piles.rest if plant != top])

    def remove_for_step_2(self, game: WorkingCopy) -> None:
        for plant in game.state.market[:1]:  # EU2
            plant_market.remove(game, plant, "step_2")
