from games.api.power_grid.choices import ready_moves
from games.api.power_grid.shapes import PowerGridChoice, PowerGridView
from games.api.power_grid.view import show
from games.api.wire import Wire
from games.engines.power_grid import Bid, IllegalMove, Move, Pass, View, power_grid
from games.engines.power_grid.boards import latest_rules
from games.engines.power_grid.plan import Maximum, Orders
from games.engines.protocol import Json


class PowerGridWire(Wire[View, Move]):
    def view(self, view: View) -> PowerGridView:
        return show(view)

    def choices(self, view: View) -> list[PowerGridChoice]:
        return ready_moves(view)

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
