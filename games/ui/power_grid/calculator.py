"""Adds up a plant, fuel and cities against the player's cash. It plays nothing."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from games.engines.power_grid import Fuel, IllegalMove, View
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.orders import next_round_of
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.storage import fuelled_capacity, storage
from games.ui.power_grid import errors, words
from games.ui.power_grid.cards import market_card
from games.ui.power_grid.turns.auction import plants_with
from games.ui.power_grid.turns.base import amount_field, fuel_code, offer_plants, plant_field, reset_bid
from games.ui.power_grid.turns.building import add_city_fields, plan_from, settle_special


class Calculator(forms.Form):
    plant = plant_field()
    bid = amount_field(required=False)
    coal = amount_field(required=False)
    oil = amount_field(required=False)
    garbage = amount_field(required=False)
    uranium = amount_field(required=False)

    def __init__(self, view: View, entered: QueryDict) -> None:
        draft = entered.copy()
        reset_bid(draft, view)
        settle_special(draft)
        super().__init__(draft)
        offer_plants(self, view)
        add_city_fields(self, view)
        self.view = view
        self.cards = [market_card(view, plant) for plant in (*view.for_sale, *view.future)]
        self.full_clean()

    def clean(self) -> None:
        view, plant = self.view, self.cleaned_data.get("plant")
        self.plants = view.me.plants
        self.plant_price = self.fuel_price = 0
        if plant and plant not in self.plants:
            self.plants = plants_with(view, plant)
            self.plant_price = self.cleaned_data.get("bid") or 0
        self.fuel = Fuel(*(self.cleaned_data.get(kind) or 0 for kind in KINDS))
        problem = None
        try:
            self.fuel_price = fuel_price(view.fuel_prices, self.fuel)
        except IllegalMove as error:
            problem = error
        self.plan = plan_from(self, view, spent=self.plant_price + self.fuel_price)
        if problem := problem or self.plan.error:
            raise ValidationError(errors.explain(problem))

    @property
    def fuel_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "kind": kind,
                "name": words.FUELS[kind],
                "entered": self.data.get(kind, 0),
                "held": self.view.me.fuel[kind],
                "most": len(prices),
                "price": sum(prices[: self.fuel[kind]]),
            }
            for kind, prices in self.view.fuel_prices.items()
        ]

    @property
    def fuel_code(self) -> str:
        return fuel_code(self.fuel)

    @property
    def rounds(self) -> dict[str, int]:
        """The rounds in which a planned purchase and a planned build would be played."""
        return {"fuel": next_round_of(self.view, "fuel"), "build": next_round_of(self.view, "building")}

    @property
    def total(self) -> int:
        return self.plant_price + self.fuel_price + self.plan.price

    @property
    def overflow(self) -> int:
        return storage(self.view.cards, self.plants).overflow(self.view.me.fuel + self.fuel)

    @property
    def powered(self) -> int:
        cities = len(self.view.me.cities) + len(self.plan.houses)
        return min(cities, fuelled_capacity(self.view.cards, self.plants, self.view.me.fuel + self.fuel))

    @property
    def income(self) -> int:
        return self.view.rules.income(self.powered)
