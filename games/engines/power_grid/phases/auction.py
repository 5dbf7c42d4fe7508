"""Phase 2: offering, bidding and scrapping (P7 to P13)."""

from games.engines.power_grid import plant_market, storage
from games.engines.power_grid.moves import Bid, Offer, Pass, Scrap
from games.engines.power_grid.plants import Number
from games.engines.power_grid.state import Auction, Options, Sale, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove


def begin(game: WorkingCopy) -> None:
    state = game.state
    if state.round > 1 and not game.rules.orders_after_auction:
        game.set_turn_order()
    state.waiting = state.order
    if game.rules.has_discount and state.market:
        state.discount = state.market[0]
    _close_if_sold_out(state)


def end(game: WorkingCopy) -> None:
    state = game.state
    game.rules.after_auction(game)
    if state.step_3_due:
        plant_market.shrink_for_step_3(game)
    if state.round == 1 or game.rules.orders_after_auction:
        game.set_turn_order()


def offer(game: WorkingCopy, move: Offer) -> None:
    state = game.state
    if move.plant not in game.rules.for_sale(state):
        raise IllegalMove("not_for_sale" if move.plant in state.market else "not_in_market", plant=move.plant)
    minimum = game.rules.minimum_bid(state, move.plant)
    _check_bid(game, move, move.plant, minimum)
    if rivals := bidding_order(state.waiting, state.options, len(state.players))[1:]:
        state.auction = Auction(move.plant, (*rivals, move.seat), ((move.seat, move.bid),))
        game.tell("offered", move.seat, plant=move.plant, bid=move.bid)
    else:
        _sell(game, move.seat, move.plant, minimum)  # P9


def decline(game: WorkingCopy, move: Pass) -> None:
    if game.state.round == 1 and move.seat not in game.state.buyers:
        raise IllegalMove("must_buy")
    game.finish_turn(move.seat)
    game.tell("declined", move.seat)
    game.rules.after_declining(game)
    _close_if_sold_out(game.state)


def bid(game: WorkingCopy, move: Bid) -> None:
    auction = game.state.auction
    assert auction
    _check_bid(game, move, auction.plant, auction.bid + 1)
    bidders = (*auction.bidders[1:], move.seat)
    game.state.auction = Auction(auction.plant, bidders, (*auction.bids, (move.seat, move.bid)))
    game.tell("bid", move.seat, plant=auction.plant, bid=move.bid)


def drop_out(game: WorkingCopy, move: Pass) -> None:
    auction = game.state.auction
    assert auction
    game.tell("passed", move.seat, plant=auction.plant)
    if len(auction.bidders) > 2:
        game.state.auction = Auction(auction.plant, auction.bidders[1:], auction.bids)
    else:
        game.state.auction = None
        _sell(game, auction.leader, auction.plant, auction.bid)


def scrap(game: WorkingCopy, move: Scrap) -> None:
    state = game.state
    assert state.scrapping
    player = state.players[move.seat]
    if move.plant not in player.plants:
        raise IllegalMove("not_your_plant", plant=move.plant)
    if move.plant == state.scrapping.plant:
        raise IllegalMove("scrap_new_plant", plant=move.plant)
    if not game.cards.generating([move.plant]):
        raise IllegalMove("never_scrapped", plant=move.plant)
    kept = tuple(plant for plant in player.plants if plant != move.plant)
    drops = storage.drops(game.cards, kept, player.fuel)
    if move.drop is None and len(drops) > 1:
        raise IllegalMove("choose_drop", count=drops[0].total)
    drop = drops[0] if move.drop is None else move.drop
    if drop not in drops:
        raise IllegalMove("wrong_drop", count=drops[0].total)
    game.change_player(move.seat, plants=kept, fuel=player.fuel - drop)
    state.supply += drop
    state.discards += (move.plant,)
    state.scrapping = None
    game.tell("scrapped", move.seat, plant=move.plant, fuel=drop.counts())


def _check_bid(game: WorkingCopy, move: Offer | Bid, plant: Number, minimum: int) -> None:
    game.rules.check_bidder(game.cards[plant], game.state.players[move.seat].cities)
    if move.bid < minimum:
        raise IllegalMove("bid_too_low", minimum=minimum)
    game.check_funds(move.seat, move.bid)


def bidding_order(waiting: tuple[int, ...], options: Options, players: int) -> list[int]:
    """Those who may bid, beginning with the offerer, who is the first of them in turn order (P8)."""
    if options.bidding == "clockwise":
        return sorted(waiting, key=lambda seat: (seat - waiting[0]) % players)
    return list(waiting)


def _sell(game: WorkingCopy, seat: int, plant: Number, price: int) -> None:
    state = game.state
    plants = tuple(sorted((*state.players[seat].plants, plant)))
    game.charge(seat, price)
    game.change_player(seat, plants=plants)
    if not game.rules.is_extra_purchase(plant, state.discount):
        game.finish_turn(seat)
    game.tell("won", seat, plant=plant, price=price)
    state.sales += (Sale(seat, plant, price, state.round),)
    if len(game.cards.generating(plants)) > game.rules.plant_limit[len(state.players)]:
        state.scrapping = state.sales[-1]
    plant_market.take(game, plant)
    game.rules.replace_sold(game)
    _close_if_sold_out(state)


def _close_if_sold_out(state: State) -> None:
    """With no plant left in the market, the phase ends for everyone (P13)."""
    if not state.market:
        state.waiting = ()
