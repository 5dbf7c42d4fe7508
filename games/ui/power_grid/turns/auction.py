from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Bid, IllegalMove, Offer, Pass, View
from games.engines.power_grid.choices import BidChoices, OfferChoices
from games.engines.power_grid.orders import Maximum, Orders
from games.engines.power_grid.plants import Number
from games.engines.protocol import Json
from games.ui.power_grid import words
from games.ui.power_grid.cards import market_card
from games.ui.power_grid.turns.base import (
    PowerGridTurn,
    amount_field,
    offer_plants,
    plant_field,
    reset_bid,
)
from games.ui.turn import Change, Play


def plants_with(view: View, plant: Number) -> tuple[Number, ...]:
    """The player's plants after buying one more. If one must go, it is taken to be the weakest."""
    plants = sorted(view.me.plants, key=lambda number: (view.cards[number].powers, number), reverse=True)
    return (*plants[: view.plant_limit - 1], plant)


def capacity_with(view: View, plant: Number) -> Change:
    return Change(_("Capacity"), view.me.capacity, view.cards.capacity(plants_with(view, plant)))


def check_limit(view: View, limit: int, least: int) -> None:
    if limit > view.money:
        raise ValidationError(
            _("Your maximum cannot be more than the %(money)d that you have.") % {"money": view.money}
        )
    if limit < least:
        raise ValidationError(_("Your maximum must be at least %(least)d.") % {"least": least})


def maximum(view: View, plant: Number, limit: int) -> Json:
    return Orders(maximum=Maximum(view.round, plant, limit)).dump()


def _amounts(turn: PowerGridTurn, least: int) -> str:
    """For a quote: what the player has typed beyond the least bid."""
    typed = {name: turn.cleaned_data.get(name) for name in ("bid", "limit")}
    return "".join(f" {name} {amount}" for name, amount in typed.items() if amount not in (None, least))


class OfferTurn(PowerGridTurn):
    key = "offer"

    plant = plant_field()
    bid = amount_field(required=False)
    limit = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        super().__init__(view, entered)
        offer_plants(self, view)
        assert isinstance(view.choices, OfferChoices)
        self.choices = view.choices
        self.cards = [(market_card(view, plant), plant in view.choices.plants) for plant in view.for_sale]
        self.chosen = next(
            (card for card, _afford in self.cards if card.number == self.data.get("plant")), None
        )
        self.button = _("Choose a plant")
        if view.choices.may_pass:
            self.shortcuts["pass"] = Play(Pass(self.seat))
            if lost := view.choices.lost_by_passing:
                warning = _("If you buy no plant, plant %(plant)s leaves the market.")
                self.warnings.append(warning % {"plant": words.plant_name(lost)})

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        if draft.get("bid_for") not in (None, draft.get("plant")):
            draft["limit"] = ""
        reset_bid(draft, self.view)

    @property
    def quote(self) -> str:
        plant = self.cleaned_data.get("plant")
        return f"plant {plant}{_amounts(self, self._minimum(plant))}" if plant else "plant"

    def _minimum(self, plant: Number) -> int:
        return self.view.for_sale.get(plant, self.view.cards[plant].minimum_bid)

    def confirmed(self, button: str) -> Play | None:
        if button not in self.shortcuts and not self.data.get("plant"):
            self.add_error(None, _("First choose one of the plants for sale."))
        return super().confirmed(button)

    def compose(self) -> None:
        if (plant := self.cleaned_data["plant"]) is None:
            return
        minimum = self._minimum(plant)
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
        if (limit := self.limit_for(bid)) is not None and not self.choices.last_buyer:
            check_limit(self.view, limit, least=bid)
            self.orders = maximum(self.view, plant, limit)
            if limit > bid:
                self.button = _("%(move)s, up to %(limit)d") % {"move": self.button, "limit": limit}

    def limit_for(self, bid: int) -> int | None:
        limit: int | None = self.cleaned_data["limit"]
        return limit


class QuickOfferTurn(OfferTurn):
    """The offerer is not asked again, so their opening bid is their maximum unless they name one."""

    def limit_for(self, bid: int) -> int:
        return super().limit_for(bid) or bid


class BidTurn(PowerGridTurn):
    key = "bid"

    bid = amount_field(required=True)
    limit = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        assert isinstance(view.choices, BidChoices)
        self.bids = view.choices.bids
        self.cannot_raise = not self.bids
        super().__init__(view, entered)
        self.button = _("Bid")
        self.shortcuts["pass"] = Play(Pass(self.seat))

    @property
    def quote(self) -> str:
        return f"bid{_amounts(self, self.bids.start)}"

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
        if (limit := self.cleaned_data["limit"]) is not None:
            check_limit(self.view, limit, least=bid)
            self.orders = maximum(self.view, self.view.auction.plant, limit)
            self.button = _("%(move)s, up to %(limit)d") % {"move": self.button, "limit": limit}


class MaximumTurn(PowerGridTurn):
    """A quick auction's one question."""

    key = "maximum"

    limit = amount_field(required=True)

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        assert view.auction
        self.plant = view.auction.plant
        self.bids = range(view.auction.bid + 1, view.money + 1)
        self.cannot_raise = not self.bids
        super().__init__(view, entered)
        self.button = _("Bid")
        self.shortcuts["pass"] = Play(orders=maximum(view, self.plant, 0))

    @property
    def quote(self) -> str:
        return f"maximum{_amounts(self, self.bids.start)}"

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        draft.setdefault("limit", str(self.bids.start))

    def compose(self) -> None:
        if self.cannot_raise:
            return
        limit = self.cleaned_data["limit"]
        self.button = _("Bid up to %(limit)d") % {"limit": limit}
        check_limit(self.view, limit, least=self.bids.start)
        self.orders = maximum(self.view, self.plant, limit)
        self.spend(limit, capacity_with(self.view, self.plant))
