from random import Random

from games.engines.power_grid import printed
from games.engines.power_grid.deck import Piles, deal_classic, deal_recharged
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.rules import Rules
from games.engines.protocol import gettext_noop

FIRST_REACTOR = 11
REMOVED = {2: (0, 5), 3: (1, 6), 4: (0, 3), 5: (0, 0), 6: (0, 0)}  # low and high


class France(Rules):
    key = "france"
    has_one_source = True
    name = gettext_noop("France")
    tagline = gettext_noop("Cheap uranium, triple Paris")
    summary = gettext_noop("Cheap uranium, and a Paris of three cities.")
    boxed_plants = (13,)

    def notes(self) -> list[str]:
        return [
            gettext_noop("Uranium starts cheap and plant 11 comes early. Plant 13 is out of the game."),
            gettext_noop("Paris is three cities, joined at no cost."),
        ]

    def opening_fuel(self) -> Fuel:
        return Fuel(coal=24, oil=18, garbage=6, uranium=8)  # F1

    def deal_plants(self, players: int, chance: Random) -> Piles:
        """Plant 11 comes early: on top of the classic deck, and in the Recharged market (F2)."""
        if not self.edition.low_backs:
            removed = printed.REMOVED[players]
            return deal_classic(self.plants, chance, market_size=8, removed=removed, top=[FIRST_REACTOR])
        others = [plant for plant in self.plants if plant != FIRST_REACTOR]
        piles = deal_recharged(others, chance, market_size=7, removed=REMOVED[players])
        return piles._replace(market=[*piles.market, FIRST_REACTOR])
