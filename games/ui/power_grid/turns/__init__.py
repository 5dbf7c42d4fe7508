"""A form for each thing that the game asks."""

from typing import assert_never
from urllib.parse import urlencode

from django.http import QueryDict

from games.engines.power_grid import Bid, Build, Buy, Fuel, Move, Offer, Pass, Pick, Power, Scrap, View
from games.engines.power_grid.fuel import KINDS
from games.ui.power_grid.fields import fuel_code
from games.ui.power_grid.turns.auction import BidTurn, MaximumTurn, OfferTurn, QuickOfferTurn
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.power_grid.turns.building import BuildTurn
from games.ui.power_grid.turns.buying import BuyTurn
from games.ui.power_grid.turns.picking import PickTurn
from games.ui.power_grid.turns.power import PowerTurn
from games.ui.power_grid.turns.scrapping import ScrapTurn
from games.ui.power_grid.turns.shopping import ShoppingTurn
from games.ui.turn import Circumstances, Turn

TURNS: dict[str | None, type[PowerGridTurn]] = {
    "offer": OfferTurn,
    "bid": BidTurn,
    "scrap": ScrapTurn,
    "buy": BuyTurn,
    "build": BuildTurn,
    "power": PowerTurn,
}
QUICK_TURNS: dict[str | None, type[PowerGridTurn]] = {**TURNS, "offer": QuickOfferTurn}


def entries(move: Move) -> QueryDict | None:
    fields: dict[str, object]
    match move:
        case Pick(_, region):
            fields = {"region": region}
        case Offer(_, plant, bid):
            fields = {"plant": plant, "bid_for": plant, "bid": bid}
        case Bid(_, bid):
            fields = {"bid": bid}
        case Scrap(_, plant, drop):
            fields = {"scrap": f"{plant}/{fuel_code(drop or Fuel())}"}
        case Buy():
            fields = _fuel_entries(move)
        case Build(_, cities, special):
            fields = {"cities": cities, "special": special or ""}
        case Power(_, plants, fuel, sell):
            fields = {"plants": plants, "mix": fuel_code(fuel), "mix_for": " ".join(sorted(map(str, plants)))}
            fields |= {} if sell else {"hold_back": "on"}
        case Pass():
            return None
        case _:
            assert_never(move)
    return QueryDict(urlencode(fields, doseq=True))


def _fuel_entries(move: Buy) -> dict[str, object]:
    fields: dict[str, object] = {kind: move.fuel[kind] for kind in KINDS}
    if move.market:
        fields["market"] = move.market
    elif move.fuel.total == 1:
        fields["asks"] = "when_bought"  # as a shopping list: this move, and no more
    return fields


def turn_for(view: View, entered: QueryDict | None, circumstances: Circumstances) -> Turn | None:
    turn: Turn
    quick_auctions = circumstances.quick_auctions
    if quick_auctions and view.auction and view.seat in view.auction.bidders:
        turn = MaximumTurn(view, entered, circumstances)
    elif view.choices is None:
        return None
    elif view.task == "pick":
        turn = PickTurn(view, entered)
    elif view.task == "buy" and view.rules.buys_singly:
        turn = ShoppingTurn(view, entered, circumstances)
    else:
        turn = (QUICK_TURNS if quick_auctions else TURNS)[view.task](view, entered, circumstances)
    turn.full_clean()
    return turn
