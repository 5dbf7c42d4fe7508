"""The games that the network learns from: `hard` and `normal`, with some moves that neither would make."""

from random import Random

from games.bots.power_grid.judgment import judge
from games.bots.power_grid.sites import plans_for
from games.bots.power_grid.weights import SOUND, TUNED
from games.engines.power_grid import Bid, Build, Buy, Fuel, Move, Offer, Pass, Settings, View, power_grid
from games.engines.power_grid.choices import BidChoices, BuyChoices, OfferChoices
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.state import State
from games.engines.power_grid.storage import storage

TABLE_SIZES = {2: 10, 3: 18, 4: 50, 5: 12, 6: 10}  # and their shares of the games
USUAL_BOARDS, USUAL_SHARE = 2, 0.36  # the first boards are played most
OPTION_CHANCE = 0.15
NORMAL_SHARE = 0.25
WHIM_CHANCES = {"offer": 0.08, "bid": 0.05, "buy": 0.12, "build": 0.12}
LARGEST_JUMP = 10  # Elektro, in a bid


def is_landmark(before: State, after: State) -> bool:
    """Whether a move has ended an auction phase or a round. The network judges only such positions."""
    return after.round > before.round or before.phase == "auction" != after.phase


def practise(seed: int, number: int) -> list[State]:
    """One game's landmarks, from its first position to its last."""
    # `simulate` takes whole numbers for seeds, so it can never deal one of these games.
    chance = Random(f"training {seed}/{number}")
    settings = _settings(chance)
    state = power_grid.start(settings, power_grid.deal(settings, chance))
    landmarks, styles = [state], {}
    while state.to_move:
        seat = state.to_move[0]
        # Drawn anew each round, or the network would learn to tell the players apart by their positions.
        if (state.round, seat) not in styles:
            styles[state.round, seat] = SOUND if chance.random() < NORMAL_SHARE else TUNED
        view = power_grid.view(state, seat)
        move = judge(view, styles[state.round, seat]).move
        if chance.random() < WHIM_CHANCES.get(view.task or "", 0):
            move = chance.choice(_whims(view, move, chance) or [move])
        before, state = state, power_grid.apply(state, move)[0]
        if state.result or is_landmark(before, state):
            landmarks.append(state)
    return landmarks


def _settings(chance: Random) -> Settings:
    usual = chance.random() < USUAL_SHARE
    board = chance.choice(power_grid.boards[:USUAL_BOARDS] if usual else power_grid.boards)
    options = {"bidding": "turn_order", "open_money": True}
    return Settings(
        board=board,
        edition=chance.choice(power_grid.editions_of(board)),
        players=chance.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))[0],
        options={name: value for name, value in options.items() if chance.random() < OPTION_CHANCE},
        revision=power_grid.revision,
    )


def _whims(view: View, usual: Move, chance: Random) -> list[Move]:
    """Moves of the kinds that the expert will ask the network about."""
    seat = view.me.seat
    if isinstance(usual, Build):
        plans, count = plans_for(view, TUNED), len(usual.cities)
        if len(view.me.cities) + count >= view.end_cities:
            return []
        counts = range(max(0, count - 2), min(count + 3, len(plans), view.end_cities - len(view.me.cities)))
        return [Build.of(seat, chance.choice(plans[each])) for each in counts]
    match view.choices:
        case OfferChoices(plants=plants, may_pass=may_pass):
            return [*(Offer(seat, *offer) for offer in plants.items()), *[Pass(seat)] * may_pass]
        case BidChoices(bids=bids) if bids:
            return [Pass(seat), Bid(seat, bids[0]), Bid(seat, chance.choice(bids[:LARGEST_JUMP]))]
        case BuyChoices() if isinstance(usual, Buy) and not view.rules.buys_singly:
            return _other_purchases(view, usual, chance)
    return []


def _other_purchases(view: View, usual: Buy, chance: Random) -> list[Move]:
    view = next((at for at in view.at_each_market() if at.fuel_market.key == usual.market), view)
    room, baskets = storage(view.cards, view.me.plants), []
    for kind in KINDS:
        most = min(room.most(kind, view.me.fuel + usual.fuel), len(view.fuel_prices[kind]) - usual.fuel[kind])
        changes = [chance.randint(1, most), most] if most > 0 else []
        changes += [-chance.randint(1, usual.fuel[kind])] if usual.fuel[kind] else []
        baskets += [usual.fuel + Fuel(**{kind: change}) for change in changes]
    return [view.buying(each) for each in baskets if fuel_price(view.fuel_prices, each) <= view.money]
