"""The players, the markets and the auction, as rows for the templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.engines.power_grid import View
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.phases.auction import bidding_order
from games.engines.power_grid.plants import Cards
from games.engines.power_grid.view import PlayerView
from games.ui.leavers import placed_last
from games.ui.power_grid import words
from games.ui.power_grid.cards import Card, owned_cards
from games.ui.protocol import Seat

TRACK_WIDTH = 240  # of the fuel and city tracks, in their own SVG units


@dataclass(frozen=True)
class PlayerRow:
    seat: Seat
    player: PlayerView
    status: str
    plant_cards: Cards

    @property
    def cards(self) -> list[Card]:
        return owned_cards(self.plant_cards, self.player)

    @property
    def fuel(self) -> dict[str, int]:
        return self.player.fuel.counts()


def player_rows(view: View, seats: Sequence[Seat]) -> list[PlayerRow]:
    return [
        PlayerRow(seats[seat], view.players[seat], _status(view, seats[seat]), view.cards)
        for seat in view.order
    ]


def _status(view: View, seat: Seat) -> str:
    if view.phase == "auction":
        return _auction_status(view, seat)
    if view.phase == "over":
        return ""
    if seat.is_awaited:
        return _("to move")
    if seat.number in view.waiting:
        return _("next") if view.waiting[1:2] == (seat.number,) else ""
    return _("done")


def _auction_status(view: View, seat: Seat) -> str:
    if seat.is_awaited:
        return _("to move")
    if view.auction and seat.number == view.auction.leader:
        return _("leading at %(bid)d") % {"bid": view.auction.bid}
    if seat.number in view.waiting:
        return (_("still in") if seat.number in view.auction.bidders else _("passed")) if view.auction else ""
    bought = [sale.plant for sale in view.sales if (sale.seat, sale.round) == (seat.number, view.round)]
    return _("bought %(plant)s") % {"plant": words.plant_name(bought[0])} if bought else _("no plant")


class Bidder(NamedTuple):
    seat: Seat
    status: str
    bids: list[int]  # the last few
    leads: bool
    is_in: bool


def bidders(view: View, seats: Sequence[Seat]) -> list[Bidder]:
    auction = view.auction
    assert auction
    return [
        Bidder(
            seat=seats[seat],
            status=_("in the lead") if seat == auction.leader else _auction_status(view, seats[seat]),
            bids=[bid for bidder, bid in auction.bids if bidder == seat][-3:],
            leads=seat == auction.leader,
            is_in=seat in auction.bidders,
        )
        for seat in bidding_order(view.waiting, view.options, len(seats))
    ]


class MarketRow(NamedTuple):
    kind: str
    name: StrOrPromise
    left: int
    prices: tuple[int, ...]
    resupply: int
    empty: str  # the track's spaces, as SVG paths
    full: str


def market_rows(view: View) -> list[MarketRow]:
    rows = []
    for kind in filter(view.rules.fuel_spaces.get, KINDS):
        spaces, left = _spaces(view.rules.fuel_spaces[kind]), view.fuel[kind]
        empty = len(spaces) - left
        prices, resupply = tuple(view.fuel_prices[kind][:4]), view.resupply[view.step - 1][kind]
        track = "".join(spaces[:empty]), "".join(spaces[empty:])
        rows.append(MarketRow(kind, words.FUELS[kind], left, prices, resupply, *track))
    return rows


@cache
def _spaces(prices: tuple[int, ...]) -> list[str]:
    """A box for each space, with a gap where the price changes."""
    levels, gap = sorted(set(prices)), 4
    pitch = (TRACK_WIDTH - gap * (len(levels) - 1)) / len(prices)
    return [
        f"M{at * pitch + levels.index(price) * gap:.1f} 0h{pitch - 2:.1f}v8h-{pitch - 2:.1f}z"
        for at, price in enumerate(prices)
    ]


class Track(NamedTuple):
    """The race to Step 2 and the end."""

    ticks: tuple[int, ...]
    step_2: int
    markers: tuple[tuple[str, int], ...]  # each with its colour


def track(view: View, seats: Sequence[Seat]) -> Track:
    def x(cities: int) -> int:
        return round(min(cities, view.end_cities) * TRACK_WIDTH / view.end_cities)

    markers, counts = [], [len(player.cities) for player in view.players]
    for seat, count in enumerate(counts):
        # Players on one number overlap like a hand of cards.
        offset = counts[:seat].count(count) - (counts.count(count) - 1) / 2
        markers.append((seats[seat].colour, x(count) + round(6 * offset)))
    return Track(tuple(map(x, range(view.end_cities))), x(view.step_2_cities), tuple(markers))


class ResultRow(NamedTuple):
    seat: Seat
    place: int
    powered: int
    money: int
    cities: int


def result_rows(view: View, seats: Sequence[Seat]) -> list[ResultRow]:
    rows = (
        ResultRow(seat, seat.place or score.place, score.powered, player.money or 0, len(player.cities))
        for seat, score, player in zip(seats, view.result or (), view.players, strict=True)
    )
    return sorted(rows, key=lambda row: row.place)


def verdict(rows: Sequence[ResultRow], explained: int | None = None) -> str:
    """What decided the places, or so many of them, with each tie-break that was needed (P27)."""
    sentences = [_("Most cities powered wins.")]
    for ahead, behind in pairwise(row for row in rows[:explained] if not row.seat.has_left):
        if ahead.powered > behind.powered:
            continue
        if ahead.money > behind.money:
            wording = _("%(ahead)s and %(behind)s are level, and %(ahead)s has more money.")
        elif ahead.cities > behind.cities:
            wording = _("%(ahead)s and %(behind)s are level on money too, and %(ahead)s holds more cities.")
        else:
            wording = _("%(ahead)s and %(behind)s are level on everything, and share a place.")
        sentences.append(wording % {"ahead": ahead.seat.name, "behind": behind.seat.name})
    return " ".join(sentences + placed_last([row.seat for row in rows]))
