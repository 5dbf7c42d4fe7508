from msgspec.structs import replace

from games.engines.power_grid.editions import RECHARGED
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import State
from games.engines.protocol import gettext_noop

LAST_NUCLEAR_PLANT = 39


class NuclearPhaseOut(Rules):
    """In Recharged, uranium is never resupplied once plant 39 has been bought (R6)."""

    def notes(self) -> list[str]:
        note = gettext_noop("Once plant 39 has been bought, uranium is never resupplied.")
        return [note] if self.edition is RECHARGED else []

    def resupply(self, state: State, step: int) -> Fuel:
        resupply = super().resupply(state, step)
        if self.edition is RECHARGED and any(sale.plant == LAST_NUCLEAR_PLANT for sale in state.sales):
            return replace(resupply, uranium=0)
        return resupply
