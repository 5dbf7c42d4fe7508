"""Phase 3: buying fuel (P14, P15)."""

from games.engines.power_grid.moves import Buy
from games.engines.power_grid.prices import check_storage, fuel_price
from games.engines.power_grid.working_copy import WorkingCopy


def begin(game: WorkingCopy) -> None:
    game.state.waiting = game.state.order[::-1]


def end(game: WorkingCopy) -> None:
    pass


def buy(game: WorkingCopy, move: Buy) -> None:
    state = game.state
    player = state.players[move.seat]
    price = fuel_price(game.rules.fuel_prices(state), move.fuel)
    check_storage(game.cards, player.plants, player.fuel + move.fuel)
    game.charge(move.seat, price)
    game.change_player(move.seat, fuel=player.fuel + move.fuel)
    from_market = move.fuel.up_to(state.fuel)
    state.fuel -= from_market
    state.supply -= move.fuel - from_market  # where a board sells from the supply
    game.finish_turn(move.seat)
    game.tell("bought", move.seat, fuel=move.fuel.counts(), price=price)
