from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from games.engines.power_grid import Fuel, View, following, shopping
from games.engines.power_grid.advice import fuel_to_fill, fuel_to_run, plants_to_power_from
from games.engines.power_grid.following import FuelPurchase
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.power_grid.plan import FuelPlan, Orders
from games.engines.power_grid.prices import check_storage
from games.engines.power_grid.storage import Plants, fuelled_capacity, storage
from games.ui.power_grid import fuel_market, words
from games.ui.power_grid.cards import owned_cards
from games.ui.power_grid.fields import add_market_field, amount_field
from games.ui.power_grid.market_choice import MarketChoice, market_choices
from games.ui.power_grid.planner.budget import Budget
from games.ui.power_grid.planner.outlook import affordable_houses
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
    limit: str
    notes: tuple[str, ...]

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
    is_list = False

    coal = amount_field(required=False)
    oil = amount_field(required=False)
    garbage = amount_field(required=False)
    uranium = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        super().__init__(view, entered, circumstances)
        add_market_field(self, view)
        self.cards = owned_cards(view.cards, view.me)
        self.button = _("Buy fuel")

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        budget = self.budget
        if fresh:
            draft["market"] = budget.fuel_line.market or ""
        self.markets = following.markets_for(self.view, draft.get("market"))
        self.at = self.markets[0]  # the one whose prices are shown
        self.suggested, cities = _suggestion(budget, self.markets)
        self.presets = _presets(self.markets, self.suggested, cities)
        fuel = next((preset.fuel for preset in self.presets if preset.key == draft.get("preset")), None)
        if fresh:
            fuel = self.suggested.fuel if budget.fuel_line.suggested or budget.fuel_problem else budget.fuel
        if fuel is not None:
            for kind in KINDS:
                draft[kind] = str(fuel[kind])

    @property
    def fuel(self) -> Fuel:
        return Fuel(*(self.cleaned_data.get(kind) or 0 for kind in KINDS))

    @property
    def market_choices(self) -> list[MarketChoice]:
        return market_choices(
            self.view, FuelPlan(self.view.round, self.fuel, 0), self.me.plants, self.me.fuel
        )

    @property
    def notes(self) -> list[str]:
        return [note.text for note in fuel_market.notes(self.view) if not note.kind]

    @property
    def rows(self) -> list[FuelRow]:
        """One for each kind that is sold here, and that the player's plants store."""
        room, fuel, held = storage(self.view.cards, self.me.plants), self.fuel, self.me.fuel
        sold, notes = fuel_market.kinds_sold(self.view), fuel_market.notes(self.view)
        return [
            FuelRow(
                kind=kind,
                name=words.FUELS[kind],
                entered=self.data.get(kind, 0),
                count=fuel[kind],
                held=held[kind],
                room=room.most(kind, held),
                most=min(room.most(kind, held), max(len(at.fuel_prices[kind]) for at in self.markets)),
                prices=tuple(self.at.fuel_prices[kind]),
                limit=_limit(self.at, kind),
                notes=tuple(note.text for note in notes if note.kind == kind),
            )
            for kind in KINDS
            if (room.most(kind, NO_FUEL) and kind in sold) or fuel[kind]
        ]

    def price(self, fuel: Fuel) -> FuelPlan:
        """Set the move and its button, and return the draft as a line of the plan."""
        line = FuelPlan(self.view.round, fuel, 0, own_cap=False, market=self.cleaned_data["market"], on=False)
        self.at, fuel, price = following.fuel_purchase(self.view, line, self.me.plants, self.me.fuel)
        self.move = self.at.buying(fuel)
        market = fuel_market.market_name(self.at)
        wording = (
            _("Buy %(count)d fuel for %(price)d (%(market)s)")
            if market
            else _("Buy %(count)d fuel for %(price)d")
        )
        values = {"count": fuel.total, "price": price, "market": market}
        self.button = wording % values if fuel.total else _("Buy nothing")
        return replace(line, cap=price)

    def is_as_suggested(self, line: FuelPlan) -> bool:
        return self.fuel == self.suggested.fuel and not line.market

    def compose(self) -> None:
        me, fuel = self.me, self.fuel
        line = self.price(fuel)
        self.does_nothing = not fuel.total
        check_storage(self.view.cards, me.plants, me.fuel + fuel)
        self.sketch = {"fuel": None} if self.is_as_suggested(line) else Orders(fuel=line).dump()
        self.budget = self.budget.with_fuel_line(line)
        self.renew_cities()
        fuelled = fuelled_capacity(self.view.cards, me.plants, me.fuel + fuel)
        self.spend(self.budget.fuel_price, Change(_("Can power"), me.fuelled_capacity, fuelled))
        if fuelled < min(len(me.cities), me.capacity):
            warning = _("With this fuel you can power only %(fuelled)d of your %(cities)s.")
            self.warnings.append(warning % {"fuelled": fuelled, "cities": words.cities(len(me.cities))})
        elif not fuelled and me.plants:
            self.warnings.append(_("Without fuel you cannot power any city that you build."))
        elif shortage := self.budget.shortage:
            self.warnings.append(shortage)
        if warning := self.end_in_sight(seat for seat in self.view.order if seat != self.seat):
            self.warnings.append(warning)


def _limit(view: View, kind: str) -> str:
    """Why none of this kind can be bought, if so."""
    market = view.fuel_market
    if market.prices[kind]:
        return ""
    if market.tokens[kind]:
        return _("all over %(price)s") % {"price": market.ceiling}
    return _("sold out") if market.spaces[kind] else _("not sold here")


def _purchase(view: View, fuel: Fuel) -> FuelPurchase:
    return FuelPurchase(view, fuel, shopping.estimate(view, fuel).likely)


def _to_run(markets: list[View], running: Plants) -> FuelPurchase | None:
    """The cheapest, if any of these markets has the fuel."""
    needs = ((at, fuel_to_run(at, at.me.plants, at.me.fuel, running)) for at in markets)
    purchases = (_purchase(at, fuel) for at, fuel in needs if fuel is not None)
    return min(purchases, key=lambda purchase: purchase.price, default=None)


def _suggestion(budget: Budget, markets: list[View]) -> tuple[FuelPurchase, int]:
    """The cheapest fuel for as many cities as the money then left can hold, and that number.

    The cities are those that the player has planned, or else the cheapest.
    """
    view, me = budget.view, budget.me
    houses = [house.price for house in budget.build.houses] or affordable_houses(view, view.money)
    for cities in range(min(len(me.cities) + len(houses), me.capacity), 0, -1):
        running = plants_to_power_from(markets, me.plants, me.fuel, cities)
        purchase = _to_run(markets, running)
        if purchase and view.cards.capacity(running) >= cities:
            to_build = sum(houses[: max(0, cities - len(me.cities))])
            if purchase.price + to_build <= view.money:
                return purchase, cities
    return _purchase(view, NO_FUEL), 0


def _presets(markets: list[View], suggested: FuelPurchase, cities: int) -> list[Preset]:
    """Those that the player can pay for, and each purchase once."""
    view, me = markets[0], markets[0].me
    for_all = _to_run(markets, me.plants)
    needed = suggested if cities and not (for_all and for_all.fuel == suggested.fuel) else None
    fills = (_purchase(at, fuel_to_fill(at, me.plants, me.fuel)) for at in markets)
    offers = [
        ("needed", _("For %(cities)s") % {"cities": words.cities(cities)}, needed),
        ("enough", _("Run all"), for_all),
        ("fill", _("Fill up"), min(fills, key=lambda fill: (-fill.fuel.total, fill.price))),
        ("none", _("None"), _purchase(view, NO_FUEL)),
    ]
    presets: list[Preset] = []
    for key, label, purchase in offers:
        if purchase and all(preset.fuel != purchase.fuel for preset in presets):
            presets.append(Preset(key, label, purchase.fuel, purchase.price))
    return [preset for preset in presets if preset.price <= view.money]
