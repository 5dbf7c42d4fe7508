"""The players, the city track, the auction and the result, as rows for the templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.phases.auction import bidding_order
from games.engines.power_grid.plants import Cards
from games.engines.power_grid.view import PlayerView
from games.ui.leavers import placed_last
from games.ui.lists import listed
from games.ui.power_grid import words
from games.ui.power_grid.cards import Card, Stack, owned_cards
from games.ui.power_grid.fuel_market import market_rows as market_rows  # the manual draws it too
from games.ui.power_grid.rivals import Rival, is_late
from games.ui.protocol import Seat


@dataclass(frozen=True)
class PlayerRow:
    seat: Seat
    player: PlayerView
    status: str
    plant_cards: Cards
    end_cities: int
    is_racing: bool  # to so many, late in the game
    needs: int | None  # what the way there costs, unless too few slots are open

    @property
    def cards(self) -> list[Card]:
        return owned_cards(self.plant_cards, self.player)

    @property
    def holdings(self) -> tuple[object, ...]:
        """All that the row's tallies and chips go by, as a key that is quick to write."""
        player = self.player
        plants = (tuple(self.plant_cards[number]) for number in player.plants)
        return len(player.cities), player.capacity, player.fuel, *plants

    @property
    def stack(self) -> Stack | None:
        return Stack.of(self.cards)

    @property
    def fuel(self) -> dict[str, int]:
        return self.player.fuel.counts()


def player_rows(view: View, seats: Sequence[Seat]) -> list[PlayerRow]:
    late, rows = is_late(view), []
    for seat in map(seats.__getitem__, view.order):
        rival = Rival(view, seat)
        is_racing = late and rival.is_racing
        needs = rival.price if is_racing and rival.way else None
        rows.append(
            PlayerRow(seat, rival.player, _status(view, seat), view.cards, view.end_cities, is_racing, needs)
        )
    return rows


def _status(view: View, seat: Seat) -> str:
    if view.phase == "auction":
        return _auction_status(view, seat)
    if view.phase == "over":
        return ""
    if seat.is_awaited:
        return _("to move")
    if seat.number in view.waiting:
        return _("next") if view.waiting[1:2] == (seat.number,) else ""
    return "" if view.phase == "picking" else _("done")


def _auction_status(view: View, seat: Seat) -> str:
    if seat.is_awaited:
        return _("to move")
    if view.auction and seat.number == view.auction.leader:
        return _("leading at %(bid)d") % {"bid": view.auction.bid}
    if seat.number in view.waiting and view.auction:
        if not _may_bid(view, seat.number):
            return _("may not bid")
        return _("still in") if seat.number in view.auction.bidders else _("passed")
    if bought := view.bought(seat.number, view.round):
        return _("bought %(plant)s") % {"plant": listed(map(words.plant_name, bought))}
    return "" if seat.number in view.waiting else _("no plant")


def _may_bid(view: View, seat: int) -> bool:
    assert view.auction
    return view.rules.may_bid(view.cards[view.auction.plant], view.players[seat].cities)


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
            is_in=seat in auction.bidders and _may_bid(view, seat),
        )
        for seat in bidding_order(view.waiting, view.options, len(seats))
    ]


class Space(NamedTuple):
    """A number on the city track: the race to Step 2 and the end."""

    cities: int
    colours: tuple[str, ...]  # of the players who have so many
    is_goal: bool
    is_numbered: bool


def track(view: View, seats: Sequence[Seat]) -> list[Space]:
    colours: dict[int, tuple[str, ...]] = {}
    for seat in view.order:
        count = len(view.players[seat].cities)
        colours[count] = (*colours.get(count, ()), seats[seat].colour)
    goals = {view.step_2_cities or view.end_cities, view.end_cities}
    named = goals | colours.keys()
    # Every other number is given besides, where it would not crowd one of those.
    numbered = named | {even for even in range(0, view.end_cities, 2) if not named & {even - 1, even + 1}}
    return [
        Space(cities, colours.get(cities, ()), cities in goals, cities in numbered)
        for cities in range(max(named) + 1)
    ]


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
