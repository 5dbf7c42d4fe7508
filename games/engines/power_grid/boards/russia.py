from collections.abc import Sequence
from random import Random

from games.engines.power_grid import plant_market, printed
from games.engines.power_grid.deck import Piles, deal_classic, deal_recharged, shuffled
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.plants import Number
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import gettext_noop

EARLY_PLANTS = (10, 11)
REMOVED_HIGH = {2: 6, 3: 8, 4: 4, 5: 0, 6: 0}


class Russia(Rules):
    key = "russia"
    has_one_source = True
    name = gettext_noop("Russia")
    tagline = gettext_noop("A small plant market")
    summary = gettext_noop("A small plant market that moves when someone passes.")
    special_phases = ("auction", "fuel")
    boxed_plants = (6, 14)
    market_size = 6  # U2
    plants_for_sale = 3
    has_discount = False  # U4
    has_obsolete_plants = False
    resupply_table = {  # U1
        "coal": {2: (2, 2, 4), 3: (2, 3, 4), 4: (3, 4, 5), 5: (4, 5, 6), 6: (5, 6, 7)},
        "oil": {2: (3, 4, 3), 3: (3, 4, 3), 4: (5, 6, 4), 5: (5, 7, 5), 6: (7, 9, 6)},
        "garbage": {2: (2, 2, 3), 3: (2, 2, 3), 4: (3, 3, 4), 5: (4, 3, 5), 6: (4, 5, 6)},
        "uranium": printed.RESUPPLY["uranium"],
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "The plant market holds six plants, three of them for sale; in Step 3 it holds four."
            ),
            gettext_noop(
                "The first time in a round that a player passes on offering, the lowest plant is replaced. "
                "Low plants never become obsolete."
            ),
            gettext_noop(
                "Oil is plentiful, and there is no garbage at first. Plants 6 and 14 are out of the game."
            ),
        ]

    def opening_fuel(self) -> Fuel:
        return Fuel(coal=18, oil=24, garbage=0, uranium=7)

    def deal_plants(self, players: int, chance: Random) -> Piles:
        """The market is smaller, and the low plants that it leaves out lie near the top of the deck (U3)."""
        size = self.market_size
        if self.edition.low_backs:
            removed = 0, REMOVED_HIGH[players]
            return deal_recharged(self.plants, chance, market_size=size, removed=removed, on_top=5)
        others = [plant for plant in self.plants if plant not in EARLY_PLANTS]
        market, top, rest = deal_classic(others, chance, market_size=size, removed=printed.REMOVED[players])
        return Piles(market, top + shuffled([*EARLY_PLANTS, *rest[:3]], chance), rest[3:])

    def after_declining(self, game: WorkingCopy) -> None:
        state = game.state
        if len(state.players) - len(state.waiting) - len(state.buyers) == 1:  # U4: the round's first
            plant_market.replace_lowest(game, "declined")

    def lost_by_declining(self, for_sale: Sequence[Number], declined: int) -> Number | None:
        return None if declined else min(for_sale, default=None)

    def after_auction(self, game: WorkingCopy) -> None:
        """U4 takes the place of P12."""
