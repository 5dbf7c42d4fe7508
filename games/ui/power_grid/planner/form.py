"""What a player has entered in their round, as changes to their orders."""

from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.power_grid import View, following
from games.engines.power_grid.advice import cuts_earnings
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.plan import BuildPlan, FuelPlan, Orders, PlantPlan, Seen
from games.engines.power_grid.plants import Number
from games.engines.protocol import Json
from games.ui.power_grid.fields import (
    add_city_fields,
    add_market_field,
    amount_field,
    asks_field,
    offer_plants,
    plant_field,
    plants_field,
    settle_special,
)
from games.ui.power_grid.planner.budget import Budget
from games.ui.power_grid.planner.caps import usual_cap, usual_fuel_cap
from games.ui.power_grid.planner.lines import Planner
from games.ui.power_grid.sales import holding_back

Capped = TypeVar("Capped", FuelPlan, BuildPlan)
SWITCHES = [(line, line) for line in ("plant", "fuel", "build", "power")]


class PlanForm(forms.Form):
    """The whole round at once, so that sending it twice changes nothing."""

    round = forms.IntegerField(min_value=1, max_value=9999)
    shown = forms.MultipleChoiceField(choices=SWITCHES, required=False)  # the lines that could be edited
    on = forms.MultipleChoiceField(choices=SWITCHES, required=False)
    was_on = forms.MultipleChoiceField(choices=SWITCHES, required=False)  # as the page was drawn

    renew = forms.CharField(required=False)  # a line whose limit is to follow today's price

    # What the page showed. The game may have moved on since.
    seen_step = forms.IntegerField(min_value=1, max_value=3)
    seen_ending = forms.IntegerField(min_value=0, max_value=2)
    seen_for_sale = plants_field()
    seen_bought = forms.IntegerField(min_value=0, max_value=99, required=False)

    wanted = plants_field()
    prefer = plant_field()
    scrap = plant_field()
    offers = forms.BooleanField(required=False)
    whatever_comes = forms.BooleanField(required=False)

    running = plants_field()
    runnable = plants_field()
    suggested = plants_field()
    is_suggested = forms.BooleanField(required=False)
    fuel_cap = amount_field(required=False)
    asks = asks_field()

    if_taken = forms.ChoiceField(choices=[("next", "next"), ("ask", "ask")], required=False)
    step = forms.IntegerField(min_value=2, max_value=3, required=False)
    build_cap = amount_field(required=False)

    hold_back = forms.BooleanField(required=False)

    def __init__(self, view: View, entered: QueryDict) -> None:
        draft = entered.copy()
        settle_special(draft)
        super().__init__(draft)
        for name in ("seen_for_sale", "wanted", "prefer", "scrap", "running", "runnable", "suggested"):
            offer_plants(self, view, name)
        for plant in (*view.for_sale, *view.future):
            self.fields[f"limit_{plant}"] = amount_field(required=False)
        add_market_field(self, view)
        add_city_fields(self, view)


def read_plan(planner: Planner, entered: QueryDict) -> Json:
    """Raises `ValidationError`. No change that it returns plays the turn that the player has before them."""
    before = planner.budget
    form = PlanForm(before.view, entered)
    if not form.is_valid():
        raise ValidationError(str(next(iter(form.errors.values()))[0]))
    if form.cleaned_data["round"] != before.view.round:
        raise ValidationError(
            _("The game had moved on, so that change was not kept. This is your round now.")
        )
    return _Reading(planner, form.cleaned_data).changes()


class _Reading:
    def __init__(self, planner: Planner, entered: dict[str, Any]) -> None:
        self.planner, self.entered, self.before = planner, entered, planner.budget
        self.view = self.before.view
        self.lines = {line for line in entered["shown"] if line in planner.lines}
        # A page that was left open must not bring back an order that has been withdrawn since.
        withdrawn = set(entered["was_on"]) - set(planner.switched_on)
        self.on = self.lines & set(entered["on"]) - {planner.own_turn} - withdrawn
        self.seen = Seen(entered["seen_step"], entered["seen_ending"], tuple(entered["seen_for_sale"]), ())

    def changes(self) -> Json:
        """Each line is read under those above it."""
        orders = self.before.orders
        if "plant" in self.lines:
            orders = self._with_plant(orders)
        if "build" in self.lines:
            orders = replace(orders, build=self._cities())
        if "fuel" in self.lines:
            orders = replace(orders, fuel=self._fuel(Budget(self.view, orders)))
        after = Budget(self.view, orders)
        seen = replace(self.seen, plants=after.plants)
        if "fuel" in self.lines:
            line = replace(after.fuel_line, seen=seen)
            usual = usual_fuel_cap(self.view, after.fuel_estimate)
            orders = replace(orders, fuel=self._capped(line, self.before.fuel_line, "fuel", usual))
        if "build" in self.lines:
            cuts = cuts_earnings(self.view, after.build.houses)
            cities = replace(after.city_line, seen=replace(seen, cuts_earnings=cuts))
            orders = replace(
                orders,
                build=self._capped(cities, self.before.city_line, "build", usual_cap(after.build.price)),
            )
        if "power" in self.lines:
            orders = self._with_power(orders)
        old, new = self.before.orders.dump(), orders.dump()
        return {kind: new.get(kind) for kind in old | new if old.get(kind) != new.get(kind)}

    def _with_plant(self, orders: Orders) -> Orders:
        entered, view, old = self.entered, self.view, self.before.plant_line
        market = {*view.for_sale, *view.future}
        listed = [entered["prefer"], *self.before.maxima, *entered["wanted"]]
        wanted = [plant for plant in dict.fromkeys(listed) if plant in market and plant in entered["wanted"]]
        # "Buy no plant" is an order of its own, and not what is left when a list has run out.
        has_run_out = old.on and any(dict(old.maxima).values()) and not wanted
        line = PlantPlan(
            view.round,
            tuple((plant, self._limit(plant)) for plant in wanted),
            entered["scrap"],
            entered["offers"],
            following.turn_mark(self.planner.now) if self.planner.is_awaited else (),
            entered["seen_bought"] or 0,
            on="plant" in self.on and bool(wanted or view.round > 1) and not has_run_out,
            seen=None if entered["whatever_comes"] and not wanted else self.seen,
        )
        if line.on and self._overrules_maximum(line, old):
            orders = replace(orders, maximum=None)
        is_other_scrap = orders.scrap and line.scrap not in (None, orders.scrap.plant)
        if orders.scrap and line.scrap and is_other_scrap:
            orders = replace(orders, scrap=replace(orders.scrap, plant=line.scrap))
        orders = replace(orders, plant=line, no_plant=None)
        return replace(orders, plant=replace(line, scrap=Budget(view, orders).scrap))

    def _limit(self, plant: Number) -> int:
        typed: int | None = self.entered[f"limit_{plant}"]
        return self.planner.least_bid(plant) if typed is None else typed

    def _overrules_maximum(self, line: PlantPlan, old: PlantPlan) -> bool:
        """The later word on the running auction counts."""
        auction = self.view.auction
        if not auction or (line.maxima and auction.plant not in dict(line.maxima)):
            return False
        return not old.on or dict(old.maxima).get(auction.plant) != dict(line.maxima).get(auction.plant)

    def _cities(self) -> BuildPlan:
        entered, special = self.entered, self.entered["special"] or None
        return BuildPlan(
            self.view.round,
            tuple(sorted({*entered["cities"], *([special] if special else ())})),
            0,
            special,
            next_cheapest=entered["if_taken"] != "ask",
            step=entered["step"],
            on="build" in self.on,
        )

    def _fuel(self, budget: Budget) -> FuelPlan:
        entered, on = self.entered, "fuel" in self.on
        terms = {"market": entered["market"], "asks": entered["asks"], "on": on}
        if self.planner.has_exact_fuel and (on or self.planner.own_turn == "fuel"):
            return replace(budget.fuel_line, **terms)
        ticked, runnable = set(entered["running"]), entered["runnable"]
        if self.planner.has_exact_fuel or (entered["is_suggested"] and ticked == set(entered["suggested"])):
            line = FuelPlan(self.view.round, NO_FUEL, 0, suggested=True, **terms)
            return replace(line, plants=budget.with_fuel_line(line).suggested_plants)
        plants = self.view.cards.generating(budget.plants)
        running = tuple(plant for plant in plants if plant in ticked or plant not in runnable)
        return FuelPlan(self.view.round, NO_FUEL, 0, running, **terms)

    def _capped(self, line: Capped, old: Capped, name: str, usual: int) -> Capped:
        """A limit that is not typed follows the price, but not while the order stands as it was."""
        if (typed := self.entered[f"{name}_cap"]) is not None:
            return replace(line, cap=typed, own_cap=True)
        kept = replace(line, cap=old.cap, own_cap=False)
        stands = (
            old.on and self.entered["renew"] != name and replace(kept, seen=None) == replace(old, seen=None)
        )
        return kept if stands else replace(kept, cap=usual)

    def _with_power(self, orders: Orders) -> Orders:
        """Whoever orders their cities wants them powered too, unless they then say otherwise."""
        number = self.view.round
        is_on = "power" in self.on or ("build" in self.on and not self.before.city_line.on)
        others = [each for each in orders.best_run_in if self.planner.now.round <= each != number]
        run = None if orders.run and orders.run.round == number and not is_on else orders.run
        held = holding_back(orders.hold_back_in, number, holds=self.entered["hold_back"])
        return replace(
            orders,
            run=run,
            hold_back_in=held,
            best_run_in=tuple(sorted([*others, *([number] if is_on else ())])),
        )
