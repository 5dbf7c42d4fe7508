"""Phase 3: buying fuel (P14, P15)."""

from games.engines.power_grid.fuel_market import FuelMarket
from games.engines.power_grid.moves import Buy
from games.engines.power_grid.prices import check_storage, fuel_price
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove, Json


def begin(game: WorkingCopy) -> None:
    game.state.waiting = game.state.order[::-1]


def end(game: WorkingCopy) -> None:
    pass


def buy(game: WorkingCopy, move: Buy) -> None:
    state, rules = game.state, game.rules
    player = state.players[move.seat]
    if rules.buys_singly and move.fuel.total > 1:
        raise IllegalMove("one_token")
    rules.check_purchase(state, move)
    market = _chosen(rules.fuel_markets(state, player.cities), move)
    price = fuel_price(market.prices, move.fuel)
    check_storage(game.cards, player.plants, player.fuel + move.fuel)
    game.charge(move.seat, price)
    game.change_player(move.seat, fuel=player.fuel + move.fuel)
    rules.take_fuel(game, move)
    game.finish_turn(move.seat)
    if rules.buys_singly and move.fuel.total:
        state.waiting += (move.seat,)
    more: Json = {"market": market.key} if market.key and move.fuel.total else {}
    if rules.buys_singly:
        basket = rules.basket(state.facts, move.seat)
        more["in_all"] = {"fuel": basket.fuel.counts(), "price": basket.price}
    game.tell("bought", move.seat, fuel=move.fuel.counts(), price=price, **more)


def _chosen(markets: tuple[FuelMarket, ...], move: Buy) -> FuelMarket:
    if len(markets) == 1 or (move.market is None and not move.fuel.counts()):
        return markets[0]
    for market in markets:
        if market.key == move.market:
            return market
    raise IllegalMove("choose_market")
