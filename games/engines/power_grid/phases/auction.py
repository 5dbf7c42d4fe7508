"""Phase 2: offering, bidding and scrapping (P7 to P13)."""

from games.engines.power_grid import plant_market, storage, tables
from games.engines.power_grid.moves import Bid, Offer, Pass, Scrap
from games.engines.power_grid.plants import Number
from games.engines.power_grid.state import Auction, Sale, State
from games.engines.power_grid.table import Table
from games.engines.protocol import IllegalMove


def begin(table: Table) -> None:
    state = table.state
    if state.round > 1 and not table.rules.orders_after_auction:
        table.set_turn_order()
    state.waiting = state.order
    if table.rules.has_discount and state.market:
        state.discount = state.market[0]
    _close_if_sold_out(state)


def end(table: Table) -> None:
    state = table.state
    table.rules.after_auction(table)
    if state.step_3_due:
        plant_market.shrink_for_step_3(table)
    if state.round == 1 or table.rules.orders_after_auction:
        table.set_turn_order()


def offer(table: Table, move: Offer) -> None:
    state = table.state
    if move.plant not in table.rules.for_sale(state):
        raise IllegalMove("not_for_sale" if move.plant in state.market else "not_in_market", plant=move.plant)
    minimum = table.rules.minimum_bid(state, move.plant)
    _check_bid(table, move, minimum)
    if rivals := _rivals(state, move.seat):
        state.auction = Auction(move.plant, (*rivals, move.seat), ((move.seat, move.bid),))
        table.tell("offered", move.seat, plant=move.plant, bid=move.bid)
    else:
        _sell(table, move.seat, move.plant, minimum)  # P9


def decline(table: Table, move: Pass) -> None:
    if table.state.round == 1:
        raise IllegalMove("must_buy")
    table.finish_turn(move.seat)
    table.tell("declined", move.seat)
    table.rules.after_declining(table)
    _close_if_sold_out(table.state)


def bid(table: Table, move: Bid) -> None:
    auction = table.state.auction
    assert auction
    _check_bid(table, move, auction.bid + 1)
    bidders = (*auction.bidders[1:], move.seat)
    table.state.auction = Auction(auction.plant, bidders, (*auction.bids, (move.seat, move.bid)))
    table.tell("bid", move.seat, plant=auction.plant, bid=move.bid)


def drop_out(table: Table, move: Pass) -> None:
    auction = table.state.auction
    assert auction
    table.tell("passed", move.seat, plant=auction.plant)
    if len(auction.bidders) > 2:
        table.state.auction = Auction(auction.plant, auction.bidders[1:], auction.bids)
    else:
        table.state.auction = None
        _sell(table, auction.leader, auction.plant, auction.bid)


def scrap(table: Table, move: Scrap) -> None:
    state = table.state
    assert state.scrapping
    player = state.players[move.seat]
    if move.plant not in player.plants:
        raise IllegalMove("not_your_plant", plant=move.plant)
    if move.plant == state.scrapping.plant:
        raise IllegalMove("scrap_new_plant", plant=move.plant)
    kept = tuple(plant for plant in player.plants if plant != move.plant)
    drops = storage.drops(kept, player.fuel)
    if move.drop is None and len(drops) > 1:
        raise IllegalMove("choose_drop", count=drops[0].total)
    drop = drops[0] if move.drop is None else move.drop
    if drop not in drops:
        raise IllegalMove("wrong_drop", count=drops[0].total)
    table.change_player(move.seat, plants=kept, fuel=player.fuel - drop)
    state.supply += drop
    state.discards += (move.plant,)
    state.scrapping = None
    table.tell("scrapped", move.seat, plant=move.plant, fuel=drop.counts())


def _check_bid(table: Table, move: Offer | Bid, minimum: int) -> None:
    if move.bid < minimum:
        raise IllegalMove("bid_too_low", minimum=minimum)
    table.check_funds(move.seat, move.bid)


def _rivals(state: State, offerer: int) -> list[int]:
    """Who may bid against an offer, in the order of bidding (P8). The offerer is first in turn order."""
    rivals = list(state.waiting[1:])
    if state.options.bidding == "clockwise":
        rivals.sort(key=lambda seat: (seat - offerer) % len(state.players))
    return rivals


def _sell(table: Table, seat: int, plant: Number, price: int) -> None:
    state = table.state
    plants = tuple(sorted((*state.players[seat].plants, plant)))
    table.charge(seat, price)
    table.change_player(seat, plants=plants)
    table.finish_turn(seat)
    table.tell("won", seat, plant=plant, price=price)
    state.sales += (Sale(seat, plant, price, state.round),)
    if len(plants) > tables.PLANT_LIMIT[len(state.players)]:
        state.scrapping = state.sales[-1]
    plant_market.take(table, plant)
    plant_market.draw(table)  # P10
    _close_if_sold_out(state)


def _close_if_sold_out(state: State) -> None:
    """P13."""
    if not state.market:
        state.waiting = ()
