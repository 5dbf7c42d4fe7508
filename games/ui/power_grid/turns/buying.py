from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from games.engines.power_grid import Buy, Fuel, View
from games.engines.power_grid.advice import fuel_to_fill, fuel_to_run, plants_to_power
from games.engines.power_grid.choices import BuyChoices
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.power_grid.plan import FuelPlan, Orders
from games.engines.power_grid.prices import check_storage, fuel_price
from games.engines.power_grid.storage import fuelled_capacity, storage
from games.ui.power_grid import words
from games.ui.power_grid.cards import owned_cards
from games.ui.power_grid.fields import (
    amount_field,
)
from games.ui.power_grid.planner.budget import Budget, affordable_houses
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.turn import Change, Circumstances

PRICES_SHOWN = 6


class Preset(NamedTuple):
    key: str
    label: str
    fuel: Fuel
    price: int


@dataclass(frozen=True)
class FuelRow:
    kind: str
    name: StrOrPromise
    entered: Any
    count: int
    held: int
    room: int
    most: int  # beside the rest of the draft
    prices: tuple[int, ...]

    @property
    def price(self) -> int:
        return sum(self.prices[: self.count])

    @property
    def tokens(self) -> list[tuple[int, bool]]:
        """The prices around the last token taken, each with whether it is taken."""
        first = max(0, self.count - PRICES_SHOWN + 1)
        return [(price, at < self.count) for at, price in enumerate(self.prices)][
            first : first + PRICES_SHOWN
        ]


class BuyTurn(PowerGridTurn):
    key = "buy"
    is_stored = True

    coal = amount_field(required=False)
    oil = amount_field(required=False)
    garbage = amount_field(required=False)
    uranium = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        super().__init__(view, entered, circumstances)
        self.cards = owned_cards(view.cards, view.me)
        self.button = _("Buy fuel")

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        budget = self.budget
        self.suggested, cities = _suggestion(budget)
        self.presets = _presets(self.view, self.suggested, cities)
        fuel = next((preset.fuel for preset in self.presets if preset.key == draft.get("preset")), None)
        if fresh:
            fuel = self.suggested if budget.fuel_line.suggested or budget.fuel_problem else budget.fuel
        if fuel is not None:
            for kind in KINDS:
                draft[kind] = str(fuel[kind])

    @property
    def fuel(self) -> Fuel:
        return Fuel(*(self.cleaned_data.get(kind) or 0 for kind in KINDS))

    @property
    def rows(self) -> list[FuelRow]:
        """One for each kind that the player's plants store."""
        assert isinstance(self.view.choices, BuyChoices)
        room, fuel, prices = storage(self.view.cards, self.me.plants), self.fuel, self.view.fuel_prices
        return [
            FuelRow(
                kind=kind,
                name=words.FUELS[kind],
                entered=self.data.get(kind, 0),
                count=fuel[kind],
                held=self.me.fuel[kind],
                room=room.most(kind, self.me.fuel),
                most=len(self.view.choices.prices[kind]),
                prices=tuple(prices[kind]),
            )
            for kind in KINDS
            if room.most(kind, NO_FUEL) or fuel[kind]
        ]

    def compose(self) -> None:
        me, fuel = self.me, self.fuel
        self.move = Buy(self.seat, fuel)
        price = fuel_price(self.view.fuel_prices, fuel)
        wording = _("Buy %(count)d fuel for %(price)d") if fuel.total else _("Buy nothing")
        self.button = wording % {"count": fuel.total, "price": price}
        self.does_nothing = not fuel.total
        check_storage(self.view.cards, me.plants, me.fuel + fuel)
        line = FuelPlan(self.view.round, fuel, price, own_cap=False, on=False)
        self.sketch = {"fuel": None} if fuel == self.suggested else Orders(fuel=line).dump()
        self.budget = Budget(self.view, replace(self.given, fuel=line))
        self.renew_cities()
        fuelled = fuelled_capacity(self.view.cards, me.plants, me.fuel + fuel)
        self.spend(price, Change(_("Can power"), me.fuelled_capacity, fuelled))
        if fuelled < min(len(me.cities), me.capacity):
            warning = _("With this fuel you can power only %(fuelled)d of your %(cities)s.")
            self.warnings.append(warning % {"fuelled": fuelled, "cities": words.cities(len(me.cities))})
        elif not fuelled and me.plants:
            self.warnings.append(_("Without fuel you cannot power any city that you build."))
        elif shortage := self.budget.shortage:
            self.warnings.append(shortage)
        if warning := self.end_in_sight(seat for seat in self.view.order if seat != self.seat):
            self.warnings.append(warning)


def _suggestion(budget: Budget) -> tuple[Fuel, int]:
    """The cheapest fuel for as many cities as the money then left can hold, and that number.

    The cities are those that the player has planned, or else the cheapest.
    """
    view, me = budget.view, budget.me
    houses = [house.price for house in budget.build.houses] or affordable_houses(view, view.money)
    for cities in range(min(len(me.cities) + len(houses), me.capacity), 0, -1):
        running = plants_to_power(view, me.plants, me.fuel, cities)
        fuel = fuel_to_run(view, me.plants, me.fuel, running)
        if fuel is not None and view.cards.capacity(running) >= cities:
            to_build = sum(houses[: max(0, cities - len(me.cities))])
            if fuel_price(view.fuel_prices, fuel) + to_build <= view.money:
                return fuel, cities
    return NO_FUEL, 0


def _presets(view: View, suggested: Fuel, cities: int) -> list[Preset]:
    """Those that the player can pay for, and each purchase once."""
    me, prices = view.me, view.fuel_prices
    for_all = fuel_to_run(view, me.plants, me.fuel, me.plants)
    needed = suggested if cities and suggested != for_all else None
    offers = [
        ("needed", _("For %(cities)s") % {"cities": words.cities(cities)}, needed),
        ("enough", _("Run all"), for_all),
        ("fill", _("Fill up"), fuel_to_fill(view, me.plants, me.fuel)),
        ("none", _("None"), NO_FUEL),
    ]
    presets: list[Preset] = []
    for key, label, fuel in offers:
        if fuel is not None and all(preset.fuel != fuel for preset in presets):
            presets.append(Preset(key, label, fuel, fuel_price(prices, fuel)))
    return [preset for preset in presets if preset.price <= view.money]
