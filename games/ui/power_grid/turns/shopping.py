"""The fuel turn where tokens are sold one at a time: a shopping list, of which the site buys the rest."""

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.power_grid import Fuel, following, shopping
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.plan import FuelPlan, Orders
from games.ui.lists import listed
from games.ui.power_grid import words
from games.ui.power_grid.fields import amount_field, asks_field
from games.ui.power_grid.planner.caps import Cap, usual_fuel_cap
from games.ui.power_grid.turns.buying import BuyTurn
from games.ui.turn import Change


class ShoppingTurn(BuyTurn):
    is_list = True

    fuel_cap = amount_field(required=False)
    asks = asks_field()

    estimate: shopping.Estimate | None = None
    cap: Cap | None = None

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        budget, line = self.budget, self.budget.fuel_line
        if line.asks == "when_bought" and self.view.basket.fuel.total and not budget.fuel.total:
            self.budget = budget = budget.with_fuel_line(None)  # that list is done with
            line = budget.fuel_line
        super().suggest(draft, fresh=fresh)
        if fresh:
            draft["asks"] = line.asks
            # A limit that has been passed would only refuse the draft.
            if line.own_cap and line.cap >= self.view.basket.price + budget.fuel_estimate.least:
                draft["fuel_cap"] = str(line.cap)

    @property
    def quote(self) -> str:
        return repr((self.move, self.orders))

    @property
    def so_far(self) -> str:
        basket = self.view.basket
        values = {"fuel": words.amounts(basket.fuel.counts()), "price": basket.price}
        return _("You have bought %(fuel)s for %(price)d so far.") % values if basket.fuel.total else ""

    def price(self, fuel: Fuel) -> FuelPlan:
        view, basket, typed = self.view, self.view.basket, self.cleaned_data["fuel_cap"]
        self.estimate = estimate = shopping.estimate(view, fuel)
        usual = usual_fuel_cap(view, estimate)
        self.cap = Cap(typed, usual if typed is None else typed)
        line = FuelPlan(
            view.round,
            basket.fuel + fuel,
            self.cap.amount,
            own_cap=typed is not None,
            asks=self.cleaned_data["asks"],
            on=False,
        )
        if not fuel.total:
            self.move = view.buying(NO_FUEL)
            self.button = _("Buy no more") if basket.fuel.total else _("Buy nothing")
            return line
        most = max(0, min(estimate.most, line.cap - basket.price, view.money))
        is_sure = estimate.least == estimate.most == most
        wording = (
            _("Buy %(count)d fuel for %(price)d") if is_sure else _("Buy %(count)d fuel for up to %(price)d")
        )
        self.button = wording % {"count": fuel.total, "price": most}
        self.move = following.first_token(view, line)
        self.orders = Orders(fuel=replace(line, on=True)).dump()
        return line

    def is_as_suggested(self, line: FuelPlan) -> bool:
        return super().is_as_suggested(line) and not line.own_cap and line.asks == "if_unmet"

    def spend(self, price: int, *changes: Change) -> None:
        """The list has been held against the cash already, at today's prices."""
        assert self.estimate and self.cap
        money, estimate = self.view.money, self.estimate
        label = _("Elektro") if estimate.least == estimate.most else _("Elektro, about")
        price = min(price, money, max(0, self.cap.amount - self.view.basket.price))
        self.changes = [Change(label, money, money - price), *changes]
        if estimate.at_risk:
            kinds = listed(str(words.FUELS[kind]) for kind in estimate.at_risk)
            self.warnings.append(
                _("Rivals may take the last %(fuel)s before you have yours.") % {"fuel": kinds}
            )
