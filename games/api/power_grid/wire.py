from typing import get_args, get_type_hints

from django.utils.translation import gettext as _

from games.api.errors import Problem
from games.api.power_grid.choices import priced_build, priced_purchase, ready_moves
from games.api.power_grid.shapes import PowerGridChoice, PowerGridView
from games.api.power_grid.view import show
from games.api.wire import Wire
from games.engines.power_grid import Bid, Build, Buy, IllegalMove, Move, Pass, View, power_grid
from games.engines.power_grid.boards import latest_rules
from games.engines.power_grid.plan import Maximum, Orders
from games.engines.power_grid.state import Options
from games.engines.protocol import Event, Json

MOST_REORDERED = 25  # more cities than end any game
DETAILS = ("plant", "bid", "price", "income", "fuel", "market", "cities", "regions", "order", "step")


class PowerGridWire(Wire[View, Move]):
    def view(self, view: View) -> PowerGridView:
        return show(view)

    def choices(self, view: View) -> list[PowerGridChoice]:
        return ready_moves(view)

    def details(self, event: Event) -> Json:
        details = {name: event.values[name] for name in DETAILS if name in event.values}
        if event.kind == "powered":
            details["powered"] = details.pop("cities")
        return details

    def options(self) -> dict[str, list[bool | str]]:
        return {
            name: list(dict.fromkeys([getattr(Options(), name), *(get_args(kind) or (False, True))]))
            for name, kind in get_type_hints(Options).items()
        }

    def priced(self, view: View, move: Move, *, reorder: bool) -> PowerGridChoice | None:
        if view.phase == "picking":
            raise IllegalMove("wrong_move", task="pick")
        if isinstance(move, Build):
            if reorder and len(move.cities) > MOST_REORDERED:
                message = _("Up to %(limit)d cities can be put in order.") % {"limit": MOST_REORDERED}
                raise Problem(422, "invalid", message)
            return priced_build(view, move, reorder=reorder)
        return priced_purchase(view, move) if isinstance(move, Buy) else None

    def regions(self, board: str) -> list[str]:
        return list(latest_rules(board, power_grid.editions_of(board)[0]).map.region_ids)

    def maximum(self, view: View, move: Move) -> Json:
        assert view.auction
        if isinstance(move, Bid):
            view.rules.check_bidder(view.cards[view.auction.plant], view.me.cities)
            if move.bid <= view.auction.bid:
                raise IllegalMove("bid_too_low", minimum=view.auction.bid + 1)
            if move.bid > view.money:
                raise IllegalMove("too_dear", price=move.bid, money=view.money)
        elif not isinstance(move, Pass):
            raise IllegalMove("wrong_move", task="bid")
        limit = move.bid if isinstance(move, Bid) else 0
        return Orders(maximum=Maximum(view.round, view.auction.plant, limit)).dump()
