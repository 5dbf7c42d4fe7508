"""What the table says of a player's orders."""

from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engines.power_grid import IllegalMove, View, following, foresight
from games.engines.power_grid.advice import sale_income
from games.engines.power_grid.plan import BuildPlan, FuelPlan, Maximum, Orders, PlantPlan
from games.ui.lists import listed
from games.ui.power_grid import words
from games.ui.power_grid.fuel_market import market_name
from games.ui.power_grid.planner.outlook import ordered_run


class Coming(NamedTuple):
    """An order that has yet to be played."""

    kind: str
    round: int
    words: str
    income: int | None = None


class Desk:
    def __init__(self, view: View, orders: Orders) -> None:
        self.view, self.orders = view, orders
        self.planned_round = foresight.planned_round(view)
        self.has_built = self.planned_round > view.round

    @property
    def has_more_to_plan(self) -> bool:
        if self.view.phase == "picking":
            return False
        return not (self.has_built and foresight.ending(self.view) == foresight.END_CERTAIN)

    @property
    def plans_cities_next(self) -> bool:
        """The fuel is bought, and nothing is ordered for the turn that follows."""
        is_ordered = self.orders.build and self.orders.build.on and not self._will_ask(self.orders.build)
        is_being_bought = bool(self.view.basket.fuel.total and self.orders.fuel and self.orders.fuel.on)
        has_fuel = is_being_bought or self.view.has_finished("fuel", self.view.me.seat)
        return has_fuel and not self.has_built and not is_ordered

    @property
    def is_asked_for_maximum(self) -> bool:
        auction, plant = self.view.auction, self.orders.plant
        has_said = self.orders.maximum or self.orders.no_plant or (plant and plant.on)
        may_bid = auction and self.view.seat in auction.bidders and auction.plant not in self.view.barred
        return bool(may_bid and not has_said)

    @property
    def suggested_maximum(self) -> int:
        assert self.view.auction
        planned = dict(self.orders.plant.maxima if self.orders.plant else ()).get(self.view.auction.plant, 0)
        return max(self.view.auction.bid + 1, min(planned, self.view.money))

    @cached_property
    def next_money(self) -> int | None:
        """For the next round, once nothing more is asked in this one."""
        if not (self.has_built and self.has_more_to_plan):
            return None
        if self.view.has_finished("power", self.view.me.seat):
            return self.view.money + sale_income(self.view, self.view.me.plants)  # paid once all have powered
        return self.view.money + (self._power.income or 0) if self._power else None

    @cached_property
    def coming(self) -> list[Coming]:
        """In the order in which they will be played."""
        orders, found = self.orders, []
        if maximum := orders.maximum:
            found.append(Coming("maximum", maximum.round, _maximum_words(maximum)))
        if scrap := orders.scrap:
            values = {"plant": words.plant_name(scrap.plant), "bought": words.plant_name(scrap.bought)}
            found.append(
                Coming("scrap", scrap.round, _("Scrap plant %(plant)s if you win %(bought)s") % values)
            )
        if orders.plant and orders.plant.on:
            found.append(Coming("plant", orders.plant.round, _plant_words(orders.plant)))
        if orders.no_plant:
            found.append(Coming("no_plant", orders.no_plant.round, _("Buy no plant")))
        if orders.fuel and orders.fuel.on and (said := _fuel_words(self.view, orders.fuel)):
            found.append(self._of_line("fuel", orders.fuel, said))
        if orders.build and orders.build.on:
            found.append(self._of_line("build", orders.build, self._build_words(orders.build)))
        if (aside := orders.next_build) and aside.on:
            found.append(Coming("next_build", aside.round, self._build_words(aside)))
        found += [self._power] if self._power else []
        later = (number for number in orders.best_run_in if number >= self.planned_round)
        found += [Coming("best_run_in", number, _("Run your best plants")) for number in later]
        if sale := self.view.rules.sale_words:
            runs = {order.round for order in found if order.kind in ("run", "best_run_in")}
            ahead = (n for n in orders.hold_back_in if n >= foresight.next_round_of(self.view, "power"))
            held = (number for number in ahead if number in runs or orders.best_run)
            found += [Coming("hold_back_in", number, _(sale.holding_back)) for number in held]
        return [self._dated(order) for order in sorted(found, key=lambda order: order.round)]

    @property
    def beside_the_plan(self) -> list[Coming]:
        """The orders that no line of the planner shows."""
        apart = ("maximum", "scrap", "run")
        return [
            order
            for order in self.coming
            if order.kind in apart
            or order.round > self.planned_round
            or (order.kind == "hold_back_in" and order.round < self.planned_round)
        ]

    @cached_property
    def _power(self) -> Coming | None:
        view, chosen = self.view, self.orders.run
        if not self.has_built:
            return Coming("run", chosen.round, words.run(chosen.plants, chosen.fuel)) if chosen else None
        is_ahead = self.has_more_to_plan and not view.has_finished("power", view.me.seat)
        if not (is_ahead and (run := ordered_run(view, self.orders))):
            return None
        powered = min(run.capacity, len(view.me.cities))
        values = {"cities": words.cities(powered), "plants": listed(map(words.plant_name, run.plants))}
        said = _("Will power %(cities)s with %(plants)s") % values if powered else _("Will power nothing")
        sale = sale_income(view, view.me.plants) if following.sells(view, self.orders) else 0
        return Coming("run" if chosen else "best_run_in", view.round, said, view.earnings(powered) + sale)

    def _will_ask(self, line: FuelPlan | BuildPlan) -> bool:
        """Whether it is already certain that the line will not be played."""
        view = self.view
        if line.round == view.round:
            try:
                has_plants = view.has_finished("auction", view.me.seat) and not view.scrapping
                following.check_facts(view, line, view.me.plants if has_plants else None)
            except IllegalMove:
                return True
        return False

    def _of_line(self, kind: str, line: FuelPlan | BuildPlan, said: str) -> Coming:
        if self._will_ask(line):
            said = _("%(order)s (things have changed, so you will be asked)") % {"order": said}
        return Coming(kind, line.round, said)

    def _dated(self, order: Coming) -> Coming:
        if order.round == self.view.round:
            return order
        return order._replace(
            words=_("Round %(round)d: %(order)s") % {"round": order.round, "order": order.words}
        )

    def _build_words(self, build: BuildPlan) -> str:
        wording = _("Build in %(cities)s for up to %(cap)d") if build.cities else _("Build nothing")
        return wording % {
            "cities": listed(words.city(self.view, city) for city in build.cities),
            "cap": build.cap,
        }


def _maximum_words(maximum: Maximum) -> str:
    wording = (
        _("Bid up to %(limit)d for plant %(plant)s")
        if maximum.limit
        else _("Bid no more for plant %(plant)s")
    )
    return wording % {"limit": maximum.limit, "plant": words.plant_name(maximum.plant)}


def _plant_words(line: PlantPlan) -> str:
    maxima = (_maximum_words(Maximum(line.round, plant, limit)) for plant, limit in line.maxima if limit)
    return " · ".join(maxima) or _("Buy no plant")


def _fuel_words(view: View, line: FuelPlan) -> str:
    if line.asks == "when_bought" and not line.plants and view.basket.fuel.covers(line.fuel):
        return ""
    said = _purchase_words(line)
    if len(view.fuel_markets) == 1 or not (line.plants or line.fuel.total):
        return said
    market = (
        market_name(following.markets_for(view, line.market)[0]) if line.market else _("the cheaper market")
    )
    return _("%(order)s (%(market)s)") % {"order": said, "market": market}


def _purchase_words(line: FuelPlan) -> str:
    values = {
        "plants": listed(map(words.plant_name, line.plants)),
        "fuel": words.amounts(line.fuel.counts()),
        "cap": line.cap,
    }
    if line.plants:
        return _("Buy fuel to run %(plants)s, for up to %(cap)d") % values
    return _("Buy %(fuel)s for up to %(cap)d") % values if line.fuel.total else _("Buy no fuel")
