"""The fuel market, as rows for its template."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from games.engines.power_grid import View, storage
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.protocol import Event
from games.ui.power_grid import changes, words

TRACK_WIDTH = 240  # in its own SVG units


class Level(NamedTuple):
    """The spaces that share a price."""

    price: int
    tokens: int
    spaces: int

    @property
    def filled(self) -> list[bool]:
        return [False] * (self.spaces - self.tokens) + [True] * self.tokens


class MarketRow(NamedTuple):
    kind: str
    name: StrOrPromise
    left: int
    prices: tuple[int, ...]  # of every token, cheapest first
    spaces: tuple[int, ...]
    resupply: int
    at_most: int | None  # what the supply can give, where that is too little
    bought: int  # since the reader's last turn, as is the next
    refilled: int

    @property
    def next_prices(self) -> tuple[int, ...]:
        return self.prices[:4]

    @property
    def levels(self) -> list[Level]:
        prices = sorted({*self.spaces, *self.prices})
        return [Level(price, self.prices.count(price), self.spaces.count(price)) for price in prices]

    @property
    def empty(self) -> str:
        """The track's empty spaces as an SVG path; the next has the others."""
        return "".join(_boxes(self.spaces)[: len(self.spaces) - self.left])

    @property
    def full(self) -> str:
        return "".join(_boxes(self.spaces)[len(self.spaces) - self.left :])


def market_rows(view: View, news: Sequence[Event] = ()) -> list[MarketRow]:
    bought, refilled = changes.fuel_moved(news, "bought"), changes.fuel_moved(news, "resupplied")
    return [
        MarketRow(
            kind=kind,
            name=words.FUELS[kind],
            left=view.fuel[kind],
            prices=tuple(view.fuel_prices[kind]),
            spaces=view.rules.fuel_spaces[kind],
            resupply=view.resupply[view.step - 1][kind],
            at_most=short_refill(view, kind),
            bought=bought[kind],
            refilled=refilled[kind],
        )
        for kind in filter(view.rules.fuel_spaces.get, KINDS)
    ]


def short_refill(view: View, kind: str) -> int | None:
    """The most that this round's refill can bring, if the supply cannot meet it.

    Burnt fuel goes back to the supply before the refill, so all that may still be burnt counts.
    """
    wanted = min(view.resupply[view.step - 1][kind], len(view.rules.fuel_spaces[kind]) - view.fuel[kind])
    most = view.supply[kind]
    for player in view.players:
        if most < wanted and not view.has_finished("power", player.seat):
            burns = storage.load(view.cards, player.plants).most(kind, NO_FUEL)
            may_buy = 0 if view.has_finished("fuel", player.seat) else view.fuel[kind]
            most += min(burns, player.fuel[kind] + may_buy)
    return most if most < wanted and view.phase != "over" else None


@cache
def _boxes(prices: tuple[int, ...]) -> list[str]:
    """A box for each space, with a gap where the price changes."""
    levels, gap = sorted(set(prices)), 4
    pitch = (TRACK_WIDTH - gap * (len(levels) - 1)) / len(prices)
    return [
        f"M{at * pitch + levels.index(price) * gap:.1f} 0h{pitch - 2:.1f}v8h-{pitch - 2:.1f}z"
        for at, price in enumerate(prices)
    ]
