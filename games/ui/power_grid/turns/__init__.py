"""A form for each thing that the game asks."""

from django.http import QueryDict

from games.engines.power_grid import View
from games.ui.power_grid.turns.auction import BidTurn, MaximumTurn, OfferTurn, QuickOfferTurn
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.power_grid.turns.building import BuildTurn
from games.ui.power_grid.turns.buying import BuyTurn
from games.ui.power_grid.turns.power import PowerTurn
from games.ui.power_grid.turns.scrapping import ScrapTurn

TURNS: dict[str | None, type[PowerGridTurn]] = {
    "offer": OfferTurn,
    "bid": BidTurn,
    "scrap": ScrapTurn,
    "buy": BuyTurn,
    "build": BuildTurn,
    "power": PowerTurn,
}
QUICK_TURNS: dict[str | None, type[PowerGridTurn]] = {**TURNS, "offer": QuickOfferTurn}


def turn_for(view: View, entered: QueryDict | None, *, quick_auctions: bool) -> PowerGridTurn | None:
    turn: PowerGridTurn
    if quick_auctions and view.auction and view.seat in view.auction.bidders:
        turn = MaximumTurn(view, entered)
    elif view.choices is None:
        return None
    else:
        turn = (QUICK_TURNS if quick_auctions else TURNS)[view.task](view, entered)
    turn.full_clean()
    return turn
