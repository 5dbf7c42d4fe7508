"""Phase 3: buying fuel (P14, P15)."""

from games.engines.power_grid.moves import Buy
from games.engines.power_grid.prices import check_storage, fuel_price
from games.engines.power_grid.table import Table


def begin(table: Table) -> None:
    table.state.waiting = table.state.order[::-1]


def end(table: Table) -> None:
    pass


def buy(table: Table, move: Buy) -> None:
    state = table.state
    player = state.players[move.seat]
    price = fuel_price(table.rules.fuel_prices(state), move.fuel)
    check_storage(player.plants, player.fuel + move.fuel)
    table.charge(move.seat, price)
    table.change_player(move.seat, fuel=player.fuel + move.fuel)
    from_market = move.fuel.up_to(state.fuel)
    state.fuel -= from_market
    state.supply -= move.fuel - from_market  # where a board sells from the supply
    table.finish_turn(move.seat)
    table.tell("bought", move.seat, fuel=move.fuel.counts(), price=price)
