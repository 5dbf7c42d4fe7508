"""What fuel will cost, now and in the rounds to come."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.bots.power_grid.weights import Weights
from games.engines.power_grid import Fuel, View
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.fuel_market import FuelMarket
from games.engines.power_grid.plants import Cards
from games.engines.power_grid.storage import Plants, load, selections
from games.engines.power_grid.view import PlayerView

COAL, OIL = KINDS.index("coal"), KINDS.index("oil")
SOLD_OUT_PRICE = 200  # for a token that this round's market lacks
USUAL_TOKENS = 3  # of one kind in a purchase, by which markets are compared

Tariff = tuple[tuple[int, ...], ...]  # for each kind, the price of a player's first, second … token


def tokens_to_run(cards: Cards, tariff: Tariff, running: Plants) -> list[int]:
    """The cheapest mix for one run, by kind."""
    room = load(cards, running)
    counts = list(room[: len(KINDS)])
    for _ in range(room.hybrid):
        counts[COAL if tariff[COAL][counts[COAL]] <= tariff[OIL][counts[OIL]] else OIL] += 1
    for _ in range(room.flux):
        counts[min(range(len(KINDS)), key=lambda kind: tariff[kind][counts[kind]])] += 1
    return counts


def running_cost(cards: Cards, tariff: Tariff, running: Plants) -> int:
    coal, oil, garbage, uranium = tokens_to_run(cards, tariff, running)
    return sum(tariff[0][:coal] + tariff[1][:oil] + tariff[2][:garbage] + tariff[3][:uranium])


@lru_cache(maxsize=2048)
def running_costs(cards: Cards, tariff: Tariff, plants: Plants) -> tuple[tuple[int, int], ...]:
    """Capacity and cost of each way to run the plants that no other way beats, the largest first."""
    ways: list[tuple[int, int]] = []
    for less, cost in sorted(
        (less, running_cost(cards, tariff, running)) for less, running in _choices(cards, plants)
    ):
        if not ways or cost < ways[-1][1]:
            ways.append((-less, cost))
    return tuple(ways)


@lru_cache(maxsize=2048)
def _choices(cards: Cards, plants: Plants) -> tuple[tuple[int, Plants], ...]:
    return tuple((-cards.capacity(running), running) for running in selections(cards.generating(plants)))


def demand(view: View, players: Iterable[PlayerView], *, less_stock: bool = False) -> list[int]:
    """The tokens of each kind that these players burn in a round, or must still buy for it."""
    totals = [0] * len(KINDS)
    cheaper = COAL if view.fuel.coal >= view.fuel.oil else OIL
    for player in players:
        for kind, count in enumerate(
            _needs(view.cards, player.plants, player.fuel if less_stock else Fuel(), cheaper)
        ):
            totals[kind] += count
    return totals


def bought_first(view: View) -> list[int]:
    """The tokens of each kind that rivals will buy in this round before the seat has its own."""
    if view.rules.buys_singly:
        rivals = (player for player in view.players if player is not view.me)
        return [count // 2 for count in demand(view, rivals, less_stock=True)]
    earlier = view.order[view.order.index(view.me.seat) + 1 :]
    return demand(view, (view.players[seat] for seat in earlier), less_stock=True)


@lru_cache(maxsize=2048)
def _needs(cards: Cards, plants: Plants, held: Fuel, cheaper: int) -> tuple[int, ...]:
    room = load(cards, plants)
    needs = [places - count for places, count in zip(room, held, strict=False)]
    spare = max(0, -needs[COAL]) + max(0, -needs[OIL])
    needs = [max(0, need) for need in needs]
    needs[cheaper] += max(0, room.hybrid + room.flux - spare)
    return tuple(needs)


def share_of(view: View, market: FuelMarket, kind: str) -> float:
    """The part of the rivals' demand that falls on this market: its part of the spaces."""
    spaces = sum([len(each.spaces[kind]) for each in view.fuel_markets])
    return len(market.spaces[kind]) / spaces if spaces else 1


def step_ahead(view: View) -> int:
    """The Step whose resupply to reckon with. Where a card brings Step 2, everyone can see it coming."""
    if view.step > 1 or view.step_2_cities is not None:
        return view.step
    if view.cards_before_step_3 is not None and view.cards_before_step_3 <= 2 * len(view.players):
        return view.rules.step_of_card(view.facts)
    return view.coming_step


def scarce_price(market: FuelMarket, kind: str, weights: Weights) -> int:
    """What a token is taken to cost when a later market lacks it."""
    spaces = market.spaces[kind]
    return spaces[-1] + round(weights.scarcity) if spaces else SOLD_OUT_PRICE


def price_after(view: View, kind: str, sold: int, missing: int) -> int:
    """A token's price once so many more have left the market than have come back."""
    if sold < 0 and (spaces := view.fuel_market.spaces[kind]):
        return spaces[max(0, len(spaces) - view.fuel[kind] + sold)]
    prices = view.fuel_prices[kind]
    return prices[sold] if 0 <= sold < len(prices) else missing


def _most_tokens(view: View) -> int:
    """Of one kind in one run, for a player who has yet to scrap a plant."""
    return (view.plant_limit + 1) * view.cards.most_burnt


def tariff_now(view: View, player: PlayerView, sold: Sequence[int] = (0, 0, 0, 0)) -> Tariff:
    """This round's prices after rivals have bought `sold`. The tokens that the player holds are free."""
    tokens = _most_tokens(view)
    padding = (SOLD_OUT_PRICE,) * tokens
    return tuple(
        ((0,) * held + _cheapest(_left(view, kind, gone, padding)))[:tokens]
        for kind, held, gone in zip(KINDS, player.fuel, sold, strict=True)
    )


def _left(view: View, kind: str, sold: int, padding: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [
        (*market.prices[kind][sold and round(sold * share_of(view, market, kind)) :], *padding)
        for market in view.fuel_markets
    ]


def _cheapest(rows: list[tuple[int, ...]]) -> tuple[int, ...]:
    """Of each market's prices for one kind. That a turn buys all kinds at one market is left aside."""
    return min(rows, key=lambda row: sum(row[:USUAL_TOKENS])) if rows[1:] else rows[0]


def tariff_later(view: View, weights: Weights) -> Tariff:
    """The prices that the rivals' plants and the resupply are leading to."""
    burnt = demand(view, (player for player in view.players if player is not view.me))
    return tuple(
        _cheapest([_prices_later(view, weights, market, kind, count) for market in view.fuel_markets])
        for kind, count in zip(KINDS, burnt, strict=True)
    )


def _prices_later(view: View, weights: Weights, market: FuelMarket, kind: str, burnt: int) -> tuple[int, ...]:
    taken, resupplied = burnt * share_of(view, market, kind), market.resupply[step_ahead(view) - 1][kind]
    return _climb(
        tuple(market.prices[kind]),
        market.spaces[kind],
        market.tokens[kind],
        taken / 2 + weights.foresight * (taken - resupplied),  # half the rivals buy first
        weights.own_demand,
        scarce_price(market, kind, weights),
        _most_tokens(view),
    )


@lru_cache(maxsize=2048)
def _climb(
    on_sale: tuple[int, ...],
    spaces: tuple[int, ...],
    count: int,
    sold: float,
    stride: float,
    missing: int,
    tokens: int,
) -> tuple[int, ...]:
    empty = spaces[: len(spaces) - count]
    prices = (*empty, *on_sale, missing)
    first = max(0, len(empty) + sold)
    return tuple(prices[min(len(prices) - 1, round(first + token * stride))] for token in range(tokens))
