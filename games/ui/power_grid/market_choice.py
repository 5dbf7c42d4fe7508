"""The choice between fuel markets, with what a purchase costs at each."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.power_grid import Fuel, IllegalMove, View, following
from games.engines.power_grid.plan import FuelPlan
from games.engines.power_grid.storage import Plants
from games.ui.power_grid.fuel_market import market_name


class MarketChoice(NamedTuple):
    key: str  # empty for whichever is cheaper
    name: str
    detail: str


def market_choices(view: View, line: FuelPlan, plants: Plants, held: Fuel) -> list[MarketChoice]:
    """None on a board with one market."""
    if len(view.fuel_markets) == 1:
        return []

    def purchase(key: str | None) -> following.FuelPurchase | None:
        try:
            return following.fuel_purchase(view, replace(line, market=key), plants, held)
        except IllegalMove:
            return None

    best = purchase(None)
    choices = [MarketChoice("", _("The cheaper"), market_name(best.view) if best and best.fuel.total else "")]
    for at in view.at_each_market():
        there = purchase(at.fuel_market.key)
        detail = _("costs %(price)s") % {"price": there.price} if there else _("has too little")
        choices.append(MarketChoice(at.fuel_market.key or "", market_name(at), detail))
    return choices
