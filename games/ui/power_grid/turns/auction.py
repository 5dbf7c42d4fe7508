from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Bid, Fuel, IllegalMove, Offer, Pass, Scrap, View
from games.engines.power_grid.choices import BidChoices, OfferChoices, ScrapChoices
from games.engines.power_grid.plants import PLANTS, Number, capacity
from games.ui.power_grid import words
from games.ui.power_grid.cards import Card, market_card, owned_cards
from games.ui.power_grid.turns.base import (
    PLANT_CHOICES,
    PowerGridTurn,
    amount_field,
    fuel_code,
    plant_number,
    reset_bid,
)
from games.ui.turn import Change


def plants_with(view: View, plant: Number) -> tuple[Number, ...]:
    """The player's plants after buying one more. If one must go, it is taken to be the weakest."""
    plants = sorted(view.me.plants, key=lambda number: (PLANTS[number].powers, number), reverse=True)
    return (*plants[: view.plant_limit - 1], plant)


def capacity_with(view: View, plant: Number) -> Change:
    return Change(_("Capacity"), view.me.capacity, capacity(plants_with(view, plant)))


class OfferTurn(PowerGridTurn):
    key = "offer"

    plant = forms.TypedChoiceField(
        choices=PLANT_CHOICES, coerce=plant_number, required=False, empty_value=None
    )
    bid = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        super().__init__(view, entered)
        assert isinstance(view.choices, OfferChoices)
        self.choices = view.choices
        self.cards = [(market_card(view, plant), plant in view.choices.plants) for plant in view.for_sale]
        self.chosen = next(
            (card for card, _afford in self.cards if card.number == self.data.get("plant")), None
        )
        self.button = _("Choose a plant")
        if view.choices.may_pass:
            self.shortcuts["pass"] = Pass(self.seat)

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        reset_bid(draft, self.view)

    @property
    def quote(self) -> str:
        """The bid is its own price, so it need not be shown again."""
        return f"plant {self.data.get('plant', '')}"

    def confirmed(self, button: str) -> Offer | Pass | None:
        if button not in self.shortcuts and not self.data.get("plant"):
            self.add_error(None, _("First choose one of the plants for sale."))
        move: Offer | Pass | None = super().confirmed(button)
        return move

    def compose(self) -> None:
        if (plant := self.cleaned_data["plant"]) is None:
            return
        minimum = self.view.for_sale.get(plant, PLANTS[plant].minimum_bid)
        typed = self.cleaned_data["bid"]
        bid = minimum if typed is None or self.choices.last_buyer else typed
        self.move = Offer(self.seat, plant, bid)
        wording = (
            _("Buy plant %(plant)s for %(bid)d")
            if self.choices.last_buyer
            else _("Offer plant %(plant)s at %(bid)d")
        )
        self.button = wording % {"plant": words.plant_name(plant), "bid": bid}
        self.spend(bid, capacity_with(self.view, plant))
        if bid < minimum:
            raise IllegalMove("bid_too_low", minimum=minimum)


class BidTurn(PowerGridTurn):
    key = "bid"
    quote = "bid"

    bid = amount_field(required=True)

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        assert isinstance(view.choices, BidChoices)
        self.bids = view.choices.bids
        self.cannot_raise = not self.bids
        super().__init__(view, entered)
        self.button = _("Bid")
        self.shortcuts["pass"] = Pass(self.seat)

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        draft.setdefault("bid", str(self.bids.start))

    def compose(self) -> None:
        assert self.view.auction
        if self.cannot_raise:
            return
        bid = self.cleaned_data["bid"]
        self.move = Bid(self.seat, bid)
        self.button = _("Bid %(bid)d") % {"bid": bid}
        self.spend(bid, capacity_with(self.view, self.view.auction.plant))
        if bid < self.bids.start:
            raise IllegalMove("bid_too_low", minimum=self.bids.start)


@dataclass(frozen=True)
class ScrapOption:
    card: Card
    drop: Fuel

    @property
    def value(self) -> str:
        return f"{self.card.number}/{fuel_code(self.drop)}"

    @property
    def lost(self) -> str:
        return words.amounts(self.drop.counts())


class ScrapTurn(PowerGridTurn):
    key = "scrap"

    scrap = forms.CharField()

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        assert isinstance(view.choices, ScrapChoices)
        drops = view.choices.drops
        self.options = [
            ScrapOption(card, drop)
            for card in owned_cards(view.me)
            for drop in drops.get(card.plant.number, ())
        ]
        super().__init__(view, entered)

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        if all(option.value != draft.get("scrap") for option in self.options):
            draft["scrap"] = min(
                self.options, key=lambda option: (option.card.plant.powers, option.drop.total)
            ).value

    def compose(self) -> None:
        chosen = next(option for option in self.options if option.value == self.cleaned_data["scrap"])
        card, drop = chosen.card, chosen.drop
        self.move = Scrap(self.seat, card.plant.number, drop)
        self.button = _("Scrap plant %(plant)s") % {"plant": card.name}
        self.changes = [
            Change(_("Capacity"), self.me.capacity, self.me.capacity - card.plant.powers),
            Change(_("Fuel stored"), self.me.fuel.total, self.me.fuel.total - drop.total),
        ]
