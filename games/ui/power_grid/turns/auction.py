from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Bid, IllegalMove, Offer, Pass, View
from games.engines.power_grid.choices import BidChoices, OfferChoices
from games.engines.power_grid.plan import Maximum, Orders, ScrapPlan
from games.engines.power_grid.plants import Number
from games.engines.protocol import Json
from games.ui.power_grid import words
from games.ui.power_grid.cards import Card, Stack, market_card, owned_cards
from games.ui.power_grid.fields import (
    MAX_AMOUNT,
    amount_field,
    offer_plants,
    plant_field,
)
from games.ui.power_grid.planner.budget import Budget, Purchase
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.turn import Circumstances, Play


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


class AuctionTurn(PowerGridTurn):
    """A turn that may win a plant. It shows what the price leaves for the rest of the round."""

    scrap = plant_field()
    scrap_for_me = forms.BooleanField(required=False)

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        super().__init__(view, entered, circumstances)
        offer_plants(self, view, "scrap")
        self.is_priced = False

    @property
    def own_cards(self) -> list[Card]:
        return [card for card in owned_cards(self.view.cards, self.me) if card.plant.powers]

    @property
    def own_stack(self) -> Stack | None:
        return Stack.of(owned_cards(self.view.cards, self.me))

    def suggest_plan(self, draft: QueryDict, plant: Number, least: int) -> None:
        """The planned maximum and scrap, where this plant is on the player's list."""
        if (limit := min(self.budget.maxima.get(plant, 0), self.view.money)) >= least:
            draft["limit"] = str(limit)
        if plant in self.budget.maxima or self.given.scrap:
            draft["scrap_for_me"] = "on"

    def outbid_plan(self, draft: QueryDict, plant: Number) -> None:
        """A bid above the planned maximum takes its place."""
        planned, bid = self.budget.maxima.get(plant), draft.get("bid", "")
        if planned and draft.get("limit") == str(planned) and bid.isdecimal() and int(bid[:9]) > planned:
            draft["limit"] = ""

    def bid_on(self, plant: Number, bid: int, limit: int | None = None) -> None:
        """The sum goes by the most that the player may have to pay."""
        most = max(bid, limit or 0)
        self.budget = Budget(self.view, self.given, Purchase(plant, most), self.cleaned_data["scrap"])
        self.is_priced, scrap = True, self.budget.scrap
        if scrap and self.cleaned_data["scrap_for_me"]:
            self.order(Orders(scrap=ScrapPlan(self.view.round, plant, scrap)).dump())
        elif self.given.scrap:
            self.order({"scrap": None})
        if bid > self.view.money:
            raise IllegalMove("too_dear", price=bid, money=self.view.money)
        if most <= self.view.money and (shortage := self.budget.shortage):
            self.warnings.append(shortage)

    def order(self, orders: Json) -> None:
        self.orders = (self.orders or {}) | orders


class OfferTurn(AuctionTurn):
    key = "offer"

    plant = plant_field()
    bid = amount_field(required=False)
    limit = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        self.is_guided = circumstances.lessons_read is not None
        super().__init__(view, entered, circumstances)
        offer_plants(self, view)
        assert isinstance(view.choices, OfferChoices)
        self.choices = view.choices
        chosen = (plant for plant in view.for_sale if str(plant) == self.data.get("plant"))
        self.chosen = next((market_card(view, plant) for plant in chosen), None)
        self.button = _("Choose a plant")
        self.is_second = bool(view.bought(self.seat, view.round))
        if view.choices.may_pass:
            self.shortcuts["pass"] = Play(Pass(self.seat))
            if lost := view.choices.lost_by_passing:
                warning = _("If you buy no plant, plant %(plant)s leaves the market.")
                self.warnings.append(warning % {"plant": words.plant_name(lost)})

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        """A bid and a maximum belong to the plant for which they were typed."""
        view = self.view
        if fresh:
            listed = (
                plant
                for plant in self.budget.maxima
                if view.for_sale.get(plant, MAX_AMOUNT) <= view.money and plant not in view.barred
            )
            draft["plant"] = str(next(listed, self._first_plant()))
        plant = next((number for number in view.cards if str(number) == draft.get("plant")), None)
        if plant and draft.get("bid_for") != draft["plant"]:
            draft["bid"] = str(self._minimum(plant))
            if "bid_for" in draft:
                draft["limit"] = ""
            self.suggest_plan(draft, plant, least=self._minimum(plant) + 1)
        if plant:
            self.outbid_plan(draft, plant)

    def _first_plant(self) -> Number | str:
        """A newcomer's first move stands ready, with the cheapest plant."""
        view = self.view
        if not self.is_guided or view.round > 1:
            return ""
        offered = (plant for plant in view.for_sale if plant not in view.barred)
        return min(offered, key=view.for_sale.__getitem__, default="")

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
        self.view.rules.check_bidder(self.view.cards[plant], self.me.cities)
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
        limit = None if self.choices.last_buyer else self.limit_for(bid)
        self.bid_on(plant, bid, limit)
        if bid < minimum:
            raise IllegalMove("bid_too_low", minimum=minimum)
        if limit is not None:
            check_limit(self.view, limit, least=bid)
            self.order(maximum(self.view, plant, limit))
            if limit > bid:
                self.button = _("%(move)s, up to %(limit)d") % {"move": self.button, "limit": limit}

    def limit_for(self, bid: int) -> int | None:
        limit: int | None = self.cleaned_data["limit"]
        return limit


class QuickOfferTurn(OfferTurn):
    """The offerer is not asked again, so their opening bid is their maximum unless they name one."""

    def limit_for(self, bid: int) -> int:
        return super().limit_for(bid) or bid


class BidTurn(AuctionTurn):
    key = "bid"

    bid = amount_field(required=True)
    limit = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        assert isinstance(view.choices, BidChoices)
        self.bids = view.choices.bids
        self.cannot_raise = not self.bids
        super().__init__(view, entered, circumstances)
        self.button = _("Bid")
        self.shortcuts["pass"] = Play(Pass(self.seat))

    @property
    def quote(self) -> str:
        return f"bid{_amounts(self, self.bids.start)}"

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        assert self.view.auction
        draft.setdefault("bid", str(self.bids.start))
        if fresh:
            self.suggest_plan(draft, self.view.auction.plant, least=self.bids.start)
        self.outbid_plan(draft, self.view.auction.plant)

    def compose(self) -> None:
        assert self.view.auction
        if self.cannot_raise:
            return
        bid = self.cleaned_data["bid"]
        self.move = Bid(self.seat, bid)
        self.button = _("Bid %(bid)d") % {"bid": bid}
        self.bid_on(self.view.auction.plant, bid, self.cleaned_data["limit"])
        if bid < self.bids.start:
            raise IllegalMove("bid_too_low", minimum=self.bids.start)
        if (limit := self.cleaned_data["limit"]) is not None:
            check_limit(self.view, limit, least=bid)
            self.order(maximum(self.view, self.view.auction.plant, limit))
            if limit > bid:
                self.button = _("%(move)s, up to %(limit)d") % {"move": self.button, "limit": limit}


class MaximumTurn(AuctionTurn):
    """A quick auction's one question."""

    key = "maximum"

    limit = amount_field(required=True)

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        assert view.auction
        self.plant = view.auction.plant
        self.bids = range(view.auction.bid + 1, 0 if self.plant in view.barred else view.money + 1)
        self.cannot_raise = not self.bids
        super().__init__(view, entered, circumstances)
        self.button = _("Bid")
        self.shortcuts["pass"] = Play(orders=maximum(view, self.plant, 0))

    @property
    def quote(self) -> str:
        return f"maximum{_amounts(self, self.bids.start)}"

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        draft.setdefault("limit", str(self.bids.start))
        if fresh:
            self.suggest_plan(draft, self.plant, least=self.bids.start)

    def compose(self) -> None:
        if self.cannot_raise:
            return
        limit = self.cleaned_data["limit"]
        self.button = _("Bid up to %(limit)d") % {"limit": limit}
        check_limit(self.view, limit, least=self.bids.start)
        self.order(maximum(self.view, self.plant, limit))
        self.bid_on(self.plant, limit)
