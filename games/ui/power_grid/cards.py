"""Plants, ready to draw."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.engines.power_grid import IllegalMove
from games.engines.power_grid.advice import fuel_to_run
from games.engines.power_grid.foresight import fuel_view
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.plants import Cards, Number, Plant
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.storage import arrange
from games.engines.power_grid.view import PlayerView, View
from games.ui.power_grid import errors, words
from games.ui.power_grid.changes import PlantNews


@dataclass(frozen=True)
class Card:
    plant: Plant
    minimum_bid: int | None = None
    discounted: bool = False
    on_offer: bool = False
    stored: tuple[str, ...] = ()
    news: PlantNews = ""
    barred: str = ""  # why the reader may not bid on it
    is_extra: bool = False  # its buyer may go on to buy another

    @property
    def number(self) -> str:
        """As forms send it."""
        return str(self.plant.number)

    @property
    def name(self) -> str:
        return words.plant_name(self.plant.number)

    @property
    def tokens(self) -> range:
        return range(self.plant.burns or 1)

    @property
    def places(self) -> tuple[str, ...]:
        """A kind of fuel for each place on the plant, or "" where it is empty."""
        return self.stored + ("",) * (self.plant.stores - len(self.stored))

    @property
    def burns(self) -> str:
        return words.burns(self.plant)

    @property
    def powers(self) -> str:
        return words.powers(self.plant)

    @cached_property
    def holds(self) -> str:
        if not self.stored:
            return _("Room for %(room)d, empty") % {"room": len(self.places)} if self.places else ""
        fuel = words.amounts({kind: self.stored.count(kind) for kind in self.stored})
        return _("Room for %(room)d, holds %(fuel)s") % {"fuel": fuel, "room": len(self.places)}

    @cached_property
    def label(self) -> str:
        parts = [_("Plant %(plant)s") % {"plant": self.name}, self.burns, self.powers]
        if self.discounted:
            parts.append(_("Discount: bids start at 1"))
        if self.is_extra:
            parts.append(_("Its buyer may buy another plant this round"))
        if self.news:
            parts.append(_("New in the market") if self.news == "drawn" else _("Newly for sale"))
        return ". ".join([*parts, self.barred.rstrip(".")] if self.barred else parts)


def running_cost(view: View, plant: Number) -> int | None:
    """At the cheapest market that has the fuel."""
    runs = ((at, fuel_to_run(at, (plant,), NO_FUEL, (plant,))) for at in fuel_view(view).at_each_market())
    return min((fuel_price(at.fuel_prices, fuel) for at, fuel in runs if fuel is not None), default=None)


def why_barred(view: View, plant: Number) -> str:
    try:
        if plant in view.barred:
            view.rules.check_bidder(view.cards[plant], view.me.cities)
    except IllegalMove as error:
        return errors.explain(error)
    return ""


def market_card(view: View, number: Number, news: PlantNews = "") -> Card:
    return Card(
        view.cards[number],
        minimum_bid=view.for_sale.get(number),
        discounted=number == view.discount,
        on_offer=bool(view.auction and view.auction.plant == number),
        news=news,
        barred=why_barred(view, number),
        is_extra=view.rules.is_extra_purchase(number, view.discount),
    )


def owned_cards(cards: Cards, player: PlayerView) -> list[Card]:
    laid = arrange(cards, player.plants, player.fuel)
    return [Card(cards[number], stored=tuple(laid[number])) for number in player.plants]


@dataclass(frozen=True)
class Stack:
    """A player's cards that power nothing. There may be five, so a row shows them as one."""

    cards: tuple[Card, ...]

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Stack | None":
        idle = tuple(card for card in cards if not card.plant.powers)
        return cls(idle) if idle else None

    @property
    def top(self) -> Card:
        """The highest, which counts for the turn order."""
        return self.cards[-1]

    @property
    def others(self) -> int:
        return len(self.cards) - 1

    @property
    def sells(self) -> int:
        return sum(card.plant.sells for card in self.cards)

    @property
    def label(self) -> str:
        return ". ".join(card.label for card in self.cards)
