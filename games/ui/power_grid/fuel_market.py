"""The fuel markets, as rows for their template."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.engines.power_grid import View, storage
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.power_grid.fuel_market import FuelMarket, room_on
from games.engines.protocol import Event
from games.ui.power_grid import changes, words

TRACK_WIDTH = 240  # in its own SVG units
TRACK_GAP = 4


class Level(NamedTuple):
    """The spaces that share a price."""

    price: int
    tokens: int
    spaces: int
    is_barred: bool = False  # over the market's ceiling
    is_store: bool = False

    @property
    def filled(self) -> list[bool]:
        return [False] * (self.spaces - self.tokens) + [True] * self.tokens


class Stock(NamedTuple):
    """One kind of fuel on one market."""

    market: str  # its name, where there are several
    left: int
    prices: tuple[int, ...]  # of every token that can be bought, cheapest first
    spaces: tuple[int, ...]  # none where the market does not deal in this kind
    ceiling: int | None  # where some spaces are over it
    stored: int
    resupply: int
    at_most: int | None  # what the supply can give, where that is too little
    bought: int  # since the reader's last turn, as is the next
    refilled: int

    @property
    def next_prices(self) -> tuple[int, ...]:
        return self.prices[: 3 if self.market else 4]

    @property
    def barred_prices(self) -> tuple[int, ...]:
        return self.spaces[max(self._empty_spaces, self._open_spaces) :]

    @property
    def levels(self) -> list[Level]:
        in_row = len(self.prices) - self.stored
        tokens = self.prices[:in_row] + self.barred_prices
        barred = self.spaces[self._open_spaces :]
        levels = [
            Level(price, tokens.count(price), self.spaces.count(price), price in barred)
            for price in sorted({*self.spaces, *tokens})
        ]
        return levels + [Level(price, self.stored, 0, is_store=True) for price in self.prices[in_row:][:1]]

    @property
    def empty(self) -> str:
        """The track's empty spaces as an SVG path. The next three have its tokens and its ceiling."""
        return self._path(0, self._empty_spaces)

    @property
    def full(self) -> str:
        return self._path(self._empty_spaces, self._open_spaces)

    @property
    def barred(self) -> str:
        return self._path(max(self._empty_spaces, self._open_spaces), len(self.spaces))

    @property
    def bar(self) -> str:
        if self.ceiling is None:
            return ""
        return f"M{_boxes(self.spaces)[self._open_spaces][0] - TRACK_GAP:.1f} -2h2v12h-2z"

    @property
    def _empty_spaces(self) -> int:
        return len(self.spaces) - self.left

    @property
    def _open_spaces(self) -> int:
        return sum(self.ceiling is None or price <= self.ceiling for price in self.spaces)

    def _path(self, start: int, end: int) -> str:
        return "".join(
            f"M{x:.1f} 0h{width:.1f}v8h-{width:.1f}z" for x, width in _boxes(self.spaces)[start:end]
        )


class MarketRow(NamedTuple):
    kind: str
    name: StrOrPromise
    stocks: tuple[Stock, ...]  # one for each market


class Note(NamedTuple):
    kind: str | None
    text: str


class MarketRows(NamedTuple):
    markets: tuple[str, ...]  # their names, where there are several
    rows: list[MarketRow]
    notes: list[Note]


def market_rows(view: View, news: Sequence[Event] = ()) -> MarketRows:
    markets = view.at_each_market()
    rows = [
        MarketRow(kind, words.FUELS[kind], tuple(_stock(at, kind, news) for at in markets))
        for kind in kinds_sold(view)
    ]
    return MarketRows(tuple(filter(None, map(market_name, markets))), rows, notes(view))


def kinds_sold(view: View) -> list[str]:
    return [kind for kind in KINDS if any(market.spaces[kind] for market in view.fuel_markets)]


def market_name(view: View) -> str:
    return _(view.fuel_market.name) if view.fuel_market.name else ""


def notes(view: View, step: int | None = None) -> list[Note]:
    cities = () if view.seat is None else view.me.cities
    found = view.rules.fuel_notes(view.facts, step or view.step, cities)
    return [Note(note.kind, _(note.text) % note.values) for note in found]


def _stock(view: View, kind: str, news: Sequence[Event]) -> Stock:
    market = view.fuel_market
    is_capped = market.ceiling is not None and any(price > market.ceiling for price in market.spaces[kind])
    return Stock(
        market=market_name(view),
        left=market.tokens[kind],
        prices=tuple(market.prices[kind]),
        spaces=market.spaces[kind],
        ceiling=market.ceiling if is_capped else None,
        stored=market.store[kind],
        resupply=market.resupply[view.step - 1][kind],
        at_most=short_refill(view, kind),
        bought=changes.fuel_moved(news, "bought", market.key)[kind],
        refilled=changes.fuel_moved(news, "resupplied", market.key)[kind],
    )


def short_refill(view: View, kind: str) -> int | None:
    """The most that this round's refill can bring to the view's market, if the supply cannot meet it.

    Burnt fuel goes back to the supply before the refill, so all that may still be burnt counts.
    """

    def due(market: FuelMarket) -> int:
        return min(market.resupply[view.step - 1][kind], room_on(market.spaces, market.tokens)[kind])

    own, markets = view.fuel_market, view.fuel_markets
    wanted = due(own)
    most = view.supply[kind] + own.store[kind]
    most -= sum(due(other) for other in markets if other.refilled_first and other is not own)
    for player in view.players:
        if most < wanted and not view.has_finished("power", player.seat):
            burns = storage.load(view.cards, player.plants).most(kind, NO_FUEL)
            on_sale = max(market.tokens[kind] for market in markets)
            may_buy = 0 if view.has_finished("fuel", player.seat) else on_sale
            most += min(burns, player.fuel[kind] + may_buy)
    return max(0, most) if max(0, most) < wanted and view.phase != "over" else None


@cache
def _boxes(prices: tuple[int, ...]) -> list[tuple[float, float]]:
    """Each space's start and width, with a gap where the price changes."""
    levels = sorted(set(prices))
    pitch = (TRACK_WIDTH - TRACK_GAP * (len(levels) - 1)) / max(1, len(prices))
    return [(at * pitch + levels.index(price) * TRACK_GAP, pitch - 2) for at, price in enumerate(prices)]
