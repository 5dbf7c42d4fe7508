"""The planner, as its template shows it."""

from functools import cached_property
from itertools import compress
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.power_grid import IllegalMove, View, following, foresight
from games.engines.power_grid.plan import BuildPlan, FuelPlan, Orders
from games.engines.power_grid.plants import Number
from games.ui.lists import listed
from games.ui.power_grid import errors, fuel_market, words
from games.ui.power_grid.cards import Card, market_card
from games.ui.power_grid.market_choice import MarketChoice, market_choices
from games.ui.power_grid.planner.budget import Budget
from games.ui.power_grid.planner.caps import Cap, usual_cap, usual_fuel_cap
from games.ui.power_grid.planner.outlook import cheapest_prices, planned_view

COMPARED_HOUSES = 3
LINES_BY_TASK: dict[str | None, str] = {"buy": "fuel", "build": "build"}


class Wanted(NamedTuple):
    card: Card
    limit: int
    least: int


class StepPrices(NamedTuple):
    step: int
    cities: int
    now: int | None  # none if so many are not open
    then: int


class Planner:
    def __init__(self, now: View, view: View, orders: Orders, *, is_awaited: bool) -> None:
        self.now, self.view, self.orders, self.is_awaited = now, view, orders, is_awaited
        self.budget = Budget(view, orders)
        # This line is the turn that the player has before them, so it has no switch.
        self.own_turn = LINES_BY_TASK.get(now.task) if is_awaited else None

    @classmethod
    def of(cls, now: View, orders: Orders, *, is_awaited: bool) -> "Planner | None":
        view = planned_view(now, orders)
        return cls(now, view, orders, is_awaited=is_awaited) if view else None

    @property
    def is_next_round(self) -> bool:
        return self.view.round > self.now.round

    @property
    def is_brief(self) -> bool:
        """Only the cities are left to plan."""
        return not (self.budget.plant_is_open or self.budget.fuel_is_open)

    @property
    def lines(self) -> list[str]:
        budget = self.budget
        is_open = {"plant": budget.plant_is_open, "fuel": budget.fuel_is_open, "build": True, "power": True}
        return [line for line in is_open if is_open[line]]

    @property
    def switched_on(self) -> list[str]:
        budget = self.budget
        is_on = budget.plant_line.on, budget.fuel_line.on, budget.city_line.on, self.power_is_on
        return list(compress(("plant", "fuel", "build", "power"), is_on))

    @property
    def seen(self) -> dict[str, list[str]]:
        view = self.view
        facts = {
            "step": [view.coming_step],
            "ending": [foresight.ending(view)],
            "for_sale": view.for_sale,
            "bought": [len(view.bought(view.me.seat, view.round))],
        }
        return {f"seen_{name}": [str(value) for value in values] for name, values in facts.items()}

    @property
    def seen_fields(self) -> tuple[tuple[str, str], ...]:
        return tuple((name, value) for name, values in self.seen.items() for value in values)

    # Plant

    def least_bid(self, plant: Number) -> int:
        view = self.view
        if view.auction and view.auction.plant == plant:
            return view.auction.bid + (view.auction.leader != view.seat)
        return view.for_sale.get(plant, view.cards[plant].minimum_bid)

    @cached_property
    def wanted(self) -> list[Wanted]:
        maxima = self.budget.maxima.items()
        return [
            Wanted(market_card(self.view, plant), limit, self.least_bid(plant)) for plant, limit in maxima
        ]

    @cached_property
    def limits(self) -> dict[str, int]:
        return {each.card.number: each.limit for each in self.wanted}

    @property
    def unwanted(self) -> tuple[Card, ...]:
        market = (*self.view.for_sale, *self.view.future)
        return tuple(market_card(self.view, plant) for plant in market if plant not in self.budget.maxima)

    @property
    def scrappable(self) -> list[Card]:
        return [Card(self.view.cards[plant]) for plant in self.budget.scrappable]

    @property
    def whatever_comes(self) -> bool:
        line = self.budget.plant_line
        return not line.seen and (line.on or line is self.orders.plant)

    @property
    def plant_result(self) -> str:
        budget = self.budget
        if not budget.purchase:
            if self.view.bought(budget.me.seat, self.view.round):
                return _("No second plant")
            return _("No plant") if self.view.round > 1 else _("In round 1 everyone buys one")
        values = {"plant": budget.plant_name, "price": budget.plant_price, "fuel": budget.lost_words}
        if budget.lost.total:
            return _("If you win %(plant)s for %(price)d, and lose %(fuel)s") % values
        return _("If you win %(plant)s for %(price)d") % values

    @property
    def plant_note(self) -> str:
        line = self.budget.plant_line
        for each in self.wanted:
            if each.limit and each.card.barred:
                return each.card.barred
            if 0 < each.limit < each.least:
                values = {"plant": each.card.name, "least": each.least}
                return _("Plant %(plant)s takes a bid of %(least)d or more.") % values
        if line.on and self.is_awaited and not self.is_next_round:
            return _("This turn is still yours to play. The order starts after it.")
        if extra := next((each.card for each in self.wanted if each.limit and each.card.is_extra), None):
            wording = _("If you win plant %(plant)s, this list ends, and you are asked about a second plant.")
            return wording % {"plant": extra.name}
        return ""

    # Fuel

    @property
    def has_exact_fuel(self) -> bool:
        """The tokens were counted out in a fuel turn, or for an earlier release's order."""
        return bool(self.budget.fuel_line.fuel.total)

    @cached_property
    def runnable(self) -> list[tuple[Card, bool]]:
        budget = self.budget
        plants = self.view.cards.generating(budget.plants)
        return [(Card(self.view.cards[plant]), plant in budget.running) for plant in plants]

    @property
    def fuel_cap(self) -> Cap:
        return self._cap(self.budget.fuel_line, usual_fuel_cap(self.view, self.budget.fuel_estimate))

    @cached_property
    def markets(self) -> list[MarketChoice]:
        budget = self.budget
        line = replace(budget.fuel_line, plants=budget.running)
        return market_choices(budget.fuel_view, line, budget.plants, budget.held)

    @property
    def fuel_notes(self) -> list[str]:
        """Those that bear on what the line buys."""
        view, budget = self.view, self.budget
        notes = fuel_market.notes(view, view.coming_step)
        bears = {None, *budget.fuel.counts()} if budget.fuel.total or budget.fuel_problem else set()
        return [note.text for note in notes if note.kind in bears]

    # Cities

    @property
    def city_cap(self) -> Cap:
        return self._cap(self.budget.city_line, usual_cap(self.budget.build.price))

    @property
    def city_note(self) -> str:
        budget, line = self.budget, self.budget.city_line
        if budget.build.error:
            return errors.explain(budget.build.error)
        try:
            following.check_step(self.view, line)
        except IllegalMove as error:
            return f"{errors.explain(error)} {_('As it stands, you will be asked.')}" if line.on else ""
        if taken := [city for city in line.cities if city not in budget.cities]:
            others = [city for city in budget.cities if city not in line.cities]
            names = [listed(words.city(self.view, city) for city in cities) for cities in (taken, others)]
            return _("Taken: %(taken)s. Instead: %(others)s.") % {"taken": names[0], "others": names[1]}
        special = self.view.rules.special_house_words
        is_unasked = not line.special and any(house.special for house in budget.build.houses)
        return _(special.unasked) if special and is_unasked else ""

    @property
    def board_note(self) -> tuple[str, bool] | None:
        """With whether it is a warning."""
        note = self.budget.build.board_note(self.budget.powered)
        return (words.note(note), note.is_warning) if note else None

    @cached_property
    def step_prices(self) -> StepPrices | None:
        """What the cheapest cities cost now and under a Step that is near."""
        view, chosen = self.view, self.budget.city_line.step
        step = chosen if chosen and chosen > view.coming_step else foresight.near_step(view)
        if not step:
            return None
        count = len(self.budget.cities) or COMPARED_HOUSES
        now, then = (
            cheapest_prices(view.rules, view.network._replace(step=each), count) for each in (view.step, step)
        )
        price_now = sum(now[: len(then)]) if len(now) >= len(then) else None
        return StepPrices(step, len(then), price_now, sum(then))

    # Power

    @property
    def power_is_on(self) -> bool:
        orders, number = self.orders, self.view.round
        return (
            orders.best_run or number in orders.best_run_in or bool(orders.run and orders.run.round == number)
        )

    @property
    def power_result(self) -> str:
        budget = self.budget
        if not budget.powered:
            return _("No city is powered")
        plants = listed(map(words.plant_name, budget.run.plants))
        return _("Best run: %(plants)s, for %(cities)s") % {
            "plants": plants,
            "cities": words.cities(budget.powered),
        }

    @staticmethod
    def _cap(line: FuelPlan | BuildPlan, usual: int) -> Cap:
        return Cap(line.cap if line.own_cap else None, line.cap if line.on or line.own_cap else usual)

    @cached_property
    def outdated(self) -> dict[str, str]:
        """For each line that is on, but would not be played as things stand, the reason."""
        budget, reasons = self.budget, {}
        least_for_fuel = self.view.basket.price + budget.fuel_estimate.least
        priced: dict[str, tuple[FuelPlan | BuildPlan, int]] = {
            "fuel": (budget.fuel_line, 0 if budget.fuel_line.asks == "never" else least_for_fuel),
            "build": (budget.city_line, budget.build.price),
        }
        for name in self.lines:
            try:
                if name == "plant" and budget.plant_line.on:
                    following.check_market(self.view, budget.plant_line)
                elif name in priced and (line := priced[name][0]).on:
                    following.check_facts(self.view, line, budget.plants)
                    following.check_cap(priced[name][1], line.cap)
                    if isinstance(line, BuildPlan):
                        following.check_earnings(self.view, line, budget.build.houses)
            except IllegalMove as error:
                reasons[name] = errors.explain(error)
        return reasons
