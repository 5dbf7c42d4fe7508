from games.engines.power_grid import plant_market
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import gettext_noop


class EnBW(Rules):
    key = "enbw"
    has_one_source = True
    name = gettext_noop("EnBW edition")
    tagline = gettext_noop("Order is set after bidding")
    summary = gettext_noop("Turn order is set after the auction.")
    special_phases = ("auction", "building")
    maps = {"classic": "baden-wuerttemberg", "recharged": "baden-wuerttemberg"}
    orders_after_auction = True  # B1
    step_2_cities = {2: 9, 3: 6, 4: 6, 5: 6, 6: 5}  # B3

    def notes(self) -> list[str]:
        return [
            gettext_noop("Turn order is set after the auction instead of before it."),
            gettext_noop("Five cities have only two slots: 15 from Step 2 and 20 from Step 3."),
            gettext_noop("Step 2 starts one city earlier."),
        ]


class BadenWuerttemberg(EnBW):
    key = "baden-wuerttemberg"
    name = gettext_noop("Baden-Württemberg")
    tagline = gettext_noop("Low plants stay")
    summary = gettext_noop("Turn order is set after the auction, and low plants stay.")
    special_phases = ("auction", "building")
    has_discount = False  # B4
    has_obsolete_plants = False

    def notes(self) -> list[str]:
        note = gettext_noop(
            "If no plant is sold in a round, the two lowest are replaced. Low plants never become obsolete."
        )
        return [*super().notes(), note]

    def after_auction(self, game: WorkingCopy) -> None:
        if not game.state.buyers:
            plant_market.replace_lowest(game, "unsold", count=2)
