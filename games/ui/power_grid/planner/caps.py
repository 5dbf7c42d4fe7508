"""Price limits that the player has not typed."""

from typing import NamedTuple

from games.engines.power_grid import View
from games.engines.power_grid.shopping import Estimate

LEAST_LEEWAY = 3  # Elektro


class Cap(NamedTuple):
    typed: int | None
    amount: int


def usual_cap(price: int) -> int:
    """A quarter more, since rivals who come first make things dearer."""
    return price + max(LEAST_LEEWAY, price // 4) if price else 0


def usual_fuel_cap(view: View, estimate: Estimate) -> int:
    if not view.rules.buys_singly:
        return usual_cap(estimate.least)
    return view.basket.price + min(estimate.most, usual_cap(estimate.likely))
