from games.engines.power_grid.boards.phase_out import NuclearPhaseOut
from games.engines.power_grid.fuel import Fuel
from games.engines.protocol import gettext_noop


class Italy(NuclearPhaseOut):
    key = "italy"
    has_one_source = True
    name = gettext_noop("Italy")
    tagline = gettext_noop("Dear coal, cheap garbage")
    summary = gettext_noop("Dear coal and oil, and cheap garbage.")

    def notes(self) -> list[str]:
        return [gettext_noop("Coal and oil start dearer, and garbage cheaper."), *super().notes()]

    def opening_fuel(self) -> Fuel:
        return Fuel(coal=18, oil=15, garbage=12, uranium=2)  # I1
