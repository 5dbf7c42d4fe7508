"""A round added up, at the first maximum and today's prices."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace as changed

from games.engines.power_grid import Fuel, IllegalMove, View, following, foresight, shopping
from games.engines.power_grid.advice import best_run, cheapest_drop, plants_to_power_from
from games.engines.power_grid.choices import without
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.plan import BuildPlan, FuelPlan, Orders, PlantPlan
from games.engines.power_grid.plants import Number
from games.engines.power_grid.prices import cheapest_order, check_storage
from games.engines.power_grid.storage import Plants, Run
from games.ui.lists import listed
from games.ui.power_grid import errors, plans, words
from games.ui.power_grid.planner.outlook import affordable_houses
from games.ui.power_grid.sales import Sale, income_of

FREE = shopping.Estimate(0, 0, 0)


class Purchase(NamedTuple):
    plant: Number
    price: int


def weakest(view: View, plants: Plants) -> Number:
    return min(plants, key=lambda plant: (view.cards[plant].powers, plant))


class Budget:
    """`view` is that of the planned round. A turn gives the purchase and the scrap that it is composing."""

    def __init__(
        self, view: View, orders: Orders, purchase: Purchase | None = None, scrap: Number | None = None
    ) -> None:
        self.view, self.me, self.orders, number = view, view.me, orders, view.round
        is_scrapping = view.scrapping is not None and view.scrapping.seat == self.me.seat
        self.plant_is_open = not (view.has_finished("auction", self.me.seat) or is_scrapping)
        self.fuel_is_open = not view.has_finished("fuel", self.me.seat)

        self.plant_line = PlantPlan(number, on=bool(orders.no_plant and orders.no_plant.round == number))
        self.fuel_line = FuelPlan(number, NO_FUEL, 0, suggested=True, own_cap=False, on=False)
        self.city_line = BuildPlan(number, (), 0, next_cheapest=True, own_cap=False, on=False)
        if orders.plant and orders.plant.round == number:
            self.plant_line = orders.plant
        if orders.fuel and orders.fuel.round == number:
            self.fuel_line = orders.fuel
        if orders.build and orders.build.round == number:
            self.city_line = orders.build

        self.purchase = purchase or self._first_choice()
        self.plant_price = self.purchase.price if self.purchase else 0
        self._settle_plants(scrap)

    # Plant

    @cached_property
    def maxima(self) -> dict[Number, int]:
        """Of the listed plants that are still in the market."""
        market = {*self.view.for_sale, *self.view.future}
        return {plant: limit for plant, limit in self.plant_line.maxima if plant in market}

    def _first_choice(self) -> Purchase | None:
        if not self.plant_is_open:
            return None
        maxima, auction, maximum = dict(self.maxima), self.view.auction, self.orders.maximum
        if auction:
            limit = maximum.limit if maximum else maxima.get(auction.plant, 0)
            if auction.leader == self.me.seat or (maximum and limit > auction.bid):
                return Purchase(auction.plant, max(limit, auction.bid))
            is_undecided = not (maxima or maximum or self.plant_line.on)
            can_raise = auction.bid < self.view.money and auction.plant not in self.view.barred
            if is_undecided and can_raise and self.me.seat in auction.bidders:
                return Purchase(auction.plant, auction.bid + 1)
            if self.me.seat not in auction.bidders or limit <= auction.bid:
                maxima.pop(auction.plant, None)
        wanted = (Purchase(plant, limit) for plant, limit in maxima.items() if plant not in self.view.barred)
        return next((purchase for purchase in wanted if purchase.price), None)

    def _settle_plants(self, scrap: Number | None) -> None:
        view, sale = self.view, self.view.scrapping
        bought = self.purchase.plant if self.purchase else sale.plant if sale else None
        plants = tuple(sorted({*self.me.plants, *([self.purchase.plant] if self.purchase else ())}))
        counted = view.cards.generating(plants)
        self.scrappable = without(counted, bought) if bought and len(counted) > view.plant_limit else ()
        self.scrap: Number | None = None
        self.lost = NO_FUEL
        if self.scrappable:
            wishes = scrap, self.orders.scrap and self.orders.scrap.plant, self.plant_line.scrap
            chosen = next((wish for wish in wishes if wish and wish in self.scrappable), None)
            self.scrap = chosen or weakest(view, self.scrappable)
            plants = without(plants, self.scrap)
            self.lost = cheapest_drop(view, plants, self.me.fuel)
        self.plants, self.held = plants, self.me.fuel - self.lost

    @property
    def plant_name(self) -> str:
        return words.plant_name(self.purchase.plant) if self.purchase else ""

    @property
    def lost_words(self) -> str:
        return words.amounts(self.lost.counts())

    @property
    def capacity(self) -> int:
        return self.view.cards.capacity(self.plants)

    @property
    def after_plant(self) -> int:
        return self.view.money - self.plant_price

    # Fuel

    def with_fuel_line(self, line: FuelPlan | None) -> "Budget":
        return Budget(self.view, changed(self.orders, fuel=line))

    @cached_property
    def fuel_view(self) -> View:
        return foresight.fuel_view(self.view)

    @cached_property
    def suggested_plants(self) -> Plants:
        wanted = len(self.me.cities) + len(self.cities)
        markets = following.markets_for(self.fuel_view, self.fuel_line.market)
        return plants_to_power_from(markets, self.plants, self.held, max(1, wanted))

    @cached_property
    def running(self) -> Plants:
        line = self.fuel_line
        is_as_ordered = line.on and (not line.seen or line.seen.plants == self.plants)
        stands = (is_as_ordered or not line.suggested) and set(line.plants) <= set(self.plants)
        return line.plants if stands else self.suggested_plants

    @cached_property
    def _bought(self) -> tuple[Fuel, shopping.Estimate, str]:
        if not self.fuel_is_open:
            return NO_FUEL, FREE, ""
        try:
            line = changed(self.fuel_line, plants=self.running)
            at, fuel, _price = following.fuel_purchase(self.fuel_view, line, self.plants, self.held)
            check_storage(self.view.cards, self.plants, self.held + fuel)
            return fuel, shopping.estimate(at, fuel), ""
        except IllegalMove as error:
            return NO_FUEL, FREE, errors.explain(error)

    @property
    def fuel(self) -> Fuel:
        return self._bought[0]

    @property
    def fuel_estimate(self) -> shopping.Estimate:
        return self._bought[1]

    @property
    def fuel_price(self) -> int:
        return self.fuel_estimate.likely

    @property
    def fuel_problem(self) -> str:
        return self._bought[2]

    @property
    def fuel_words(self) -> str:
        return words.amounts(self.fuel.counts())

    @property
    def after_fuel(self) -> int:
        return self.after_plant - self.fuel_price

    # Cities

    @cached_property
    def building_view(self) -> View:
        """Under the Step in which the cities are priced."""
        step = max(self.view.coming_step, self.city_line.step or 0)
        return self.view if step == self.view.step else replace(self.view, step=step)

    @cached_property
    def cities(self) -> list[str]:
        """Those planned, with the next cheapest for any that are taken, where the line says so."""
        view, line = self.building_view, self.city_line
        if line.next_cheapest and self.me.cities and line.cities:
            with suppress(IllegalMove):
                in_order = cheapest_order(view.rules, view.network, line.cities, line.special)
                return following.with_next_cheapest(view, in_order, line.special)
        return list(line.cities)

    @cached_property
    def build(self) -> plans.BuildPlan:
        spent = self.plant_price + self.fuel_price
        return plans.BuildPlan(self.building_view, self.cities, self.city_line.special, spent)

    @property
    def city_names(self) -> str:
        return listed(row.name for row in self.build.chosen)

    @property
    def network_size(self) -> int:
        return len(self.me.cities) + len(self.build.houses)

    @property
    def after_cities(self) -> int:
        return self.build.money_left

    @cached_property
    def within_reach(self) -> int:
        """How many cities the money would pay for, while none are planned."""
        return len(affordable_houses(self.building_view, self.after_fuel))

    # Power, and what it all comes to

    @property
    def is_last_round(self) -> bool:
        return max(self.network_size, self.view.largest_network) >= self.view.end_cities

    @cached_property
    def run(self) -> Run:
        cities = (*self.me.cities, *(house.city for house in self.build.houses))
        then = changed(self.me, plants=self.plants, fuel=self.held + self.fuel, cities=cities)
        return best_run(self.view, then)

    @property
    def powered(self) -> int:
        return min(self.network_size, self.run.capacity)

    @property
    def income(self) -> int:
        if self.is_last_round:
            return self.view.rules.last_earnings(self.build.network.facts, self.powered, self.network_size)
        return self.build.earnings(self.powered)

    @cached_property
    def sale(self) -> Sale | None:
        """Nobody can hold back in the last round."""
        holds_back = self.view.round in self.orders.hold_back_in and not self.is_last_round
        return Sale.of(self.view, self.plants, is_held_back=holds_back)

    @property
    def whole_income(self) -> int:
        return self.income + income_of(self.sale)

    @property
    def present_income(self) -> int:
        earned = self.view.earnings(min(len(self.me.cities), self.me.capacity))
        return earned + income_of(Sale.of(self.view, self.me.plants))

    @property
    def after_run(self) -> int:
        return self.after_cities + self.income

    @property
    def after_power(self) -> int:
        return self.after_cities + self.whole_income

    @property
    def present_place(self) -> int:
        return self.view.order.index(self.me.seat) + 1

    @property
    def place(self) -> int:
        """In the next turn order, if the rivals stay as they are."""
        own = self.network_size, max(self.plants, default=0)
        rivals = (player for player in self.view.players if player is not self.me)
        return 1 + sum((len(rival.cities), max(rival.plants, default=0)) > own for rival in rivals)

    @property
    def most_to_bid(self) -> int:
        return self.after_cities + self.plant_price

    @property
    def shortage(self) -> str:
        """The first thing for which the money does not last."""
        if self.after_plant < 0:
            return _("That is %(amount)d more than you have.") % {"amount": -self.after_plant}
        if (left := self.after_fuel) < 0:
            return _("You are %(amount)d short of the fuel.") % {"amount": -left}
        for house in self.build.houses:
            if (left := left - house.price) < 0:
                values = {"amount": -left, "city": words.city(self.view, house.city)}
                return _("You are %(amount)d short of building in %(city)s.") % values
        return ""

    @property
    def shares(self) -> list[tuple[str, int, int]]:
        """For a bar of 100: each part's name, start and length."""
        parts = {"plant": self.plant_price, "fuel": self.fuel_price, "cities": self.build.price}
        whole, found, spent = max(1, self.view.money, sum(parts.values())), [], 0
        for name, price in parts.items():
            found.append((name, 100 * spent // whole, 100 * (spent + price) // whole - 100 * spent // whole))
            spent += price
        return found
