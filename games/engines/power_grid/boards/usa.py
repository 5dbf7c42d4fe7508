from games.engines.power_grid.editions import RECHARGED
from games.engines.power_grid.fuel_market import FuelPrices
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import State
from games.engines.protocol import gettext_noop

STOCKPILE_PRICE = 8


class Usa(Rules):
    key = "usa"
    name = gettext_noop("USA")
    tagline = gettext_noop("Cheap east, dear west")
    summary = gettext_noop("Coast to coast, with a dear west and a crowded east.")
    maps = {"recharged": "usa-recharged"}

    def notes(self) -> list[str]:
        note = gettext_noop("When the coal market is empty, coal can be bought from the supply at 8 a token.")
        return [note] if self.edition is RECHARGED else []

    def fuel_prices(self, state: State) -> FuelPrices:
        prices = super().fuel_prices(state)
        if self.edition is RECHARGED:  # R5
            return {**prices, "coal": (*prices["coal"], *[STOCKPILE_PRICE] * state.supply.coal)}
        return prices
