"""A form for each thing that the game asks."""

from django.http import QueryDict

from games.engines.power_grid import View
from games.ui.power_grid.turns.auction import BidTurn, OfferTurn, ScrapTurn
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.power_grid.turns.building import BuildTurn
from games.ui.power_grid.turns.buying import BuyTurn
from games.ui.power_grid.turns.power import PowerTurn

TURNS: dict[str | None, type[PowerGridTurn]] = {
    "offer": OfferTurn,
    "bid": BidTurn,
    "scrap": ScrapTurn,
    "buy": BuyTurn,
    "build": BuildTurn,
    "power": PowerTurn,
}


def turn_for(view: View, entered: QueryDict | None) -> PowerGridTurn | None:
    if view.choices is None:
        return None
    turn = TURNS[view.task](view, entered)
    turn.full_clean()
    return turn
