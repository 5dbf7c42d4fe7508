from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.engines.power_grid import Buy, Fuel, View
from games.engines.power_grid.advice import fuel_to_fill, fuel_to_run
from games.engines.power_grid.choices import BuyChoices
from games.engines.power_grid.fuel import KINDS, NO_FUEL
from games.engines.power_grid.prices import check_storage, fuel_price
from games.engines.power_grid.storage import fuelled_capacity, storage
from games.ui.power_grid import words
from games.ui.power_grid.cards import owned_cards
from games.ui.power_grid.turns.base import PowerGridTurn, amount_field
from games.ui.turn import Change

PRICES_SHOWN = 6
CHEAP_HOUSE_PRICE = 15  # with its route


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

    coal = amount_field(required=False)
    oil = amount_field(required=False)
    garbage = amount_field(required=False)
    uranium = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        self.presets = _presets(view)
        super().__init__(view, entered)
        self.cards = owned_cards(view.cards, view.me)
        self.button = _("Buy fuel")

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        key = draft.get("preset")
        if fresh:
            key = next((preset.key for preset in self.presets if preset.key in ("needed", "enough")), "none")
        for preset in self.presets:
            if preset.key == key:
                for kind in KINDS:
                    draft[kind] = str(preset.fuel[kind])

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
        fuelled = fuelled_capacity(self.view.cards, me.plants, me.fuel + fuel)
        self.spend(price, Change(_("Can power"), me.fuelled_capacity, fuelled))
        if fuelled < min(len(me.cities), me.capacity):
            warning = _("With this fuel you can power only %(fuelled)d of your %(cities)s.")
            self.warnings.append(warning % {"fuelled": fuelled, "cities": words.cities(len(me.cities))})
        elif not fuelled and me.plants:
            self.warnings.append(_("Without fuel you cannot power any city that you build."))
        elif warning := self.end_in_sight(seat for seat in self.view.order if seat != self.seat):
            self.warnings.append(warning)


def _presets(view: View) -> list[Preset]:
    """Those that the player can pay for, and each purchase once."""
    me, prices = view.me, view.fuel_prices
    reach = max(1, len(me.cities) + view.money // CHEAP_HOUSE_PRICE)
    for_all, needed = fuel_to_run(view, me.plants, me.fuel, me.plants), _fuel_to_power(view, reach)
    offers = [
        (
            "needed",
            _("For %(cities)s") % {"cities": words.cities(reach)},
            None if needed == for_all else needed,
        ),
        ("enough", _("Run all"), for_all),
        ("fill", _("Fill up"), fuel_to_fill(view, me.plants, me.fuel)),
        ("none", _("None"), NO_FUEL),
    ]
    presets: list[Preset] = []
    for key, label, fuel in offers:
        if fuel is not None and all(preset.fuel != fuel for preset in presets):
            presets.append(Preset(key, label, fuel, fuel_price(prices, fuel)))
    return [preset for preset in presets if preset.price <= view.money]


def _fuel_to_power(view: View, cities: int) -> Fuel | None:
    """The cheapest purchase that powers so many cities; None if there is none."""
    me, prices = view.me, view.fuel_prices
    purchases = (
        fuel_to_run(view, me.plants, me.fuel, running)
        for count in range(len(me.plants) + 1)
        for running in combinations(me.plants, count)
        if view.cards.capacity(running) >= cities
    )
    possible = [fuel for fuel in purchases if fuel is not None]
    return min(possible, key=lambda fuel: fuel_price(prices, fuel), default=None)
