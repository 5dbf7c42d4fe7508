"""Standing orders: read from their forms, and put into words."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Fuel, View
from games.engines.power_grid.orders import (
    BuildPlan,
    FuelPlan,
    Maximum,
    NoPlant,
    Orders,
    RunPlan,
    next_round_of,
)
from games.engines.power_grid.storage import Run, runs
from games.engines.protocol import Json
from games.ui.lists import listed
from games.ui.power_grid import words
from games.ui.power_grid.turns.auction import check_limit
from games.ui.power_grid.turns.base import FuelField, amount_field, fuel_code, offer_plants, plant_field
from games.ui.power_grid.turns.building import add_city_fields
from games.ui.protocol import Context


class OrderForm(forms.Form):
    """Each form names its round, and a maximum its plant, so that a late one lapses."""

    round = forms.IntegerField(min_value=1, max_value=9999)
    plant = plant_field()
    limit = amount_field(required=False)
    fuel = FuelField()
    run = forms.CharField(required=False, max_length=60)

    def __init__(self, view: View, data: QueryDict) -> None:
        super().__init__(data)
        offer_plants(self, view)
        add_city_fields(self, view)


def read_order(view: View, data: QueryDict) -> Json:
    """The change that a form asks for. Raises `ValidationError`."""
    if (kind := data.get("withdraw")) in Orders.__struct_fields__:
        return {kind: None}
    if not (read := READERS.get(data.get("order", ""))):
        raise ValidationError(_("There is no such order."))
    form = OrderForm(view, data)
    if not form.is_valid():
        raise ValidationError(str(next(iter(form.errors.values()))[0]))
    return read(view, form.cleaned_data).dump()


def _limit(entered: dict[str, Any]) -> int:
    if entered["limit"] is None:
        raise ValidationError(_("Enter the most that you will pay."))
    return int(entered["limit"])


def _maximum(view: View, entered: dict[str, Any]) -> Orders:
    if view.auction and view.auction.plant == entered["plant"]:
        check_limit(view, _limit(entered), least=view.auction.bid + 1)
    return Orders(maximum=Maximum(entered["round"], entered["plant"] or 0, _limit(entered)))


def _run(view: View, entered: dict[str, Any]) -> Orders:
    for run in _runs(view):
        if _run_code(run) == entered["run"]:
            return Orders(run=RunPlan(entered["round"], run.plants, run.fuel))
    raise ValidationError(_("Your plants and fuel do not allow that run now."))


READERS: dict[str, Callable[[View, dict[str, Any]], Orders]] = {
    "maximum": _maximum,
    "out": lambda view, entered: Orders(maximum=Maximum(entered["round"], entered["plant"] or 0, 0)),
    "no_plant": lambda view, entered: Orders(no_plant=NoPlant(entered["round"])),
    "fuel": lambda view, entered: Orders(
        fuel=FuelPlan(entered["round"], entered["fuel"] or Fuel(), _limit(entered))
    ),
    "build": lambda view, entered: Orders(
        build=BuildPlan(
            entered["round"],
            tuple(dict.fromkeys(entered["cities"])),
            _limit(entered),
            entered["special"] or None,
        )
    ),
    "run": _run,
    "best_run": lambda view, entered: Orders(best_run=True),
}


def _runs(view: View) -> list[Run]:
    found = runs(view.cards, view.me.plants, view.me.fuel, pooled=view.options.pooled_fuel)
    return sorted(found, key=lambda run: -run.capacity)


def _run_code(run: Run) -> str:
    return "/".join([fuel_code(run.fuel), *map(str, run.plants)])


def _run_words(run: Run | RunPlan) -> str:
    plants, fuel = listed(map(words.plant_name, run.plants)), words.amounts(run.fuel.counts())
    if not plants:
        return _("Run no plant")
    return (_("Run %(plants)s on %(fuel)s") if fuel else _("Run %(plants)s")) % {
        "plants": plants,
        "fuel": fuel,
    }


def desk(view: View, stored: Json) -> Context:
    """The orders given, and what can still be ordered."""
    orders, auction = Orders.load(stored), view.auction
    auction_round = next_round_of(view, "auction")
    given = _in_words(view, orders)
    return {
        "given": given,
        "planned": [order for kind, order in given if kind not in ("maximum", "best_run")],
        "orders": orders,
        "bidding": auction if auction and view.seat in auction.bidders else None,
        "least": auction and auction.bid + 1,
        "suggested": auction and max(auction.bid + 1, orders.maximum.limit if orders.maximum else 0),
        "no_plant_round": auction_round if auction_round > 1 and not orders.no_plant else None,
        "power_round": next_round_of(view, "power"),
        "runs": lambda: [(_run_code(run), _run_words(run)) for run in _runs(view)],
    }


def _in_words(view: View, orders: Orders) -> list[tuple[str, str]]:
    def in_round(number: int, order: str) -> str:
        return _("Round %(round)d: %(order)s") % {"round": number, "order": order}

    said = {}
    if maximum := orders.maximum:
        wording = (
            _("Bid up to %(limit)d for plant %(plant)s")
            if maximum.limit
            else _("Bid no more for plant %(plant)s")
        )
        said["maximum"] = wording % {"limit": maximum.limit, "plant": words.plant_name(maximum.plant)}
    if orders.no_plant:
        said["no_plant"] = in_round(orders.no_plant.round, _("Buy no plant"))
    if fuel := orders.fuel:
        wording = _("Buy %(fuel)s for up to %(cap)d") if fuel.fuel.total else _("Buy no fuel")
        said["fuel"] = in_round(
            fuel.round, wording % {"fuel": words.amounts(fuel.fuel.counts()), "cap": fuel.cap}
        )
    if build := orders.build:
        wording = _("Build in %(cities)s for up to %(cap)d") if build.cities else _("Build nothing")
        cities = listed(words.city(view, city) for city in build.cities)
        said["build"] = in_round(build.round, wording % {"cities": cities, "cap": build.cap})
    if orders.run:
        said["run"] = in_round(orders.run.round, _run_words(orders.run))
    if orders.best_run:
        said["best_run"] = _("Always run my best plants")
    return list(said.items())
