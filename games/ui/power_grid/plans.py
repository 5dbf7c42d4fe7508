"""Some cities, put in their cheapest order and priced: for the building turn and the planner."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.engines.power_grid import IllegalMove, View
from games.engines.power_grid.advice import crowding
from games.engines.power_grid.choices import BuildChoices, build_choices
from games.engines.power_grid.network import House
from games.engines.power_grid.prices import cheapest_order, price_next, special_houses
from games.engines.power_grid.signs import Note
from games.ui.lists import listed
from games.ui.power_grid import errors, words


@dataclass(frozen=True)
class CityRow:
    city: str
    name: str
    price: int | None = None  # none where it cannot be built
    detail: str = ""
    affordable: bool = True
    note: str = ""  # the city's own rule


class BuildPlan:
    def __init__(self, view: View, cities: Iterable[str], special: str | None = None, spent: int = 0) -> None:
        self.view = view
        self.special = special
        self.cities = cheapest_order(
            view.rules, view.network, [*cities, *([special] if special else [])], special
        )
        self.houses: tuple[House, ...] = ()
        self.error: IllegalMove | None = None
        self.network = view.network
        try:
            for city in self.cities:
                self.houses += (price_next(view.rules, self.network, city, special),)
                self.network = view.rules.extend(self.network, self.houses[-1])
        except IllegalMove as error:
            self.error = error
        self.price = sum(house.price for house in self.houses)
        self.money_left = view.money - spent - self.price

    @cached_property
    def choices(self) -> BuildChoices:
        return build_choices(self.view, self.houses)

    @property
    def chosen(self) -> list[CityRow]:
        refused = [CityRow(city, words.city(self.view, city)) for city in self.cities[len(self.houses) :]]
        return [self._row(house, affordable=True) for house in self.houses] + refused

    @cached_property
    def others(self) -> list[CityRow]:
        """The cities that could come next, cheapest first; for a first house, by their neighbours."""
        houses = self.choices.houses
        if not self.houses and not self.view.me.cities:
            houses = sorted(houses, key=lambda house: (house.price, crowding(self.network, house.city)))
        return [self._row(house, affordable=house.price <= self.money_left) for house in houses]

    @property
    def specials(self) -> list[CityRow]:
        """Where a special house could stand, be that city in the build already or not."""
        ordinary = tuple(house for house in self.houses if not house.special)
        networks = (self.view.rules.extend(self.view.network, *houses) for houses in ((), ordinary))
        houses = {
            each.city: each for network in networks for each in special_houses(self.view.rules, network)
        }
        return [self._row(house, affordable=True) for house in houses.values()]

    @property
    def city_notes(self) -> list[str]:
        """The rules that the chosen cities have of their own."""
        names: dict[str, list[str]] = {}
        for row in self.chosen:
            if row.note:
                names.setdefault(row.note, []).append(row.name)
        wording = _("%(cities)s. %(rule)s")
        return [wording % {"cities": listed(cities), "rule": rule} for rule, cities in names.items()]

    def board_note(self, powered: int) -> Note | None:
        """What the board makes of this build, for a player who then powers so many."""
        network = self.network
        return self.view.rules.build_note(self.view.facts, network.facts, powered, len(network.cities))

    def earnings(self, powered: int) -> int:
        """In this round, once these houses stand."""
        return self.view.rules.earnings(self.network.facts, powered, len(self.network.cities))

    def why_not(self, city: str) -> str:
        try:
            self.view.rules.price_house(self.network, city)
        except IllegalMove as error:
            return errors.explain(error)
        return ""

    def _row(self, house: House, *, affordable: bool) -> CityRow:
        name, detail = words.city(self.view, house.city), words.house_price(self.view, house)
        note = self.view.rules.city_note(house.city, self.network.cities)
        return CityRow(house.city, name, house.price, detail, affordable, _(note) if note else "")
