"""Some cities, put in their cheapest order and priced: for the building turn and the planner."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engines.power_grid import IllegalMove, View
from games.engines.power_grid.advice import crowding
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.prices import cheapest_order, next_houses, price_next, special_houses
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.signs import Note
from games.ui.lists import listed
from games.ui.power_grid import errors, words
from games.ui.power_grid.city_names import city_name


class CityRow(NamedTuple):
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

    @property
    def chosen(self) -> list[CityRow]:
        refused = [CityRow(city, words.city(self.view, city)) for city in self.cities[len(self.houses) :]]
        return [self._row(house) for house in self.houses] + refused

    @cached_property
    def others(self) -> tuple[CityRow, ...]:
        """The cities that could come next, cheapest first; for a first house, by their neighbours."""
        rows = _next_rows(self.view.rules, self.network, get_language())
        return tuple(
            row if (row.price or 0) <= self.money_left else row._replace(affordable=False) for row in rows
        )

    @property
    def specials(self) -> list[CityRow]:
        """Where a special house could stand, be that city in the build already or not."""
        ordinary = tuple(house for house in self.houses if not house.special)
        networks = (self.view.rules.extend(self.view.network, *houses) for houses in ((), ordinary))
        houses = {
            each.city: each for network in networks for each in special_houses(self.view.rules, network)
        }
        return [self._row(house) for house in houses.values()]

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

    @property
    def closed(self) -> Mapping[str, str]:
        """For each city that cannot take the next house, the reason."""
        return _closed(self.view.rules, self.network, get_language())

    def _row(self, house: House) -> CityRow:
        return _row(self.view.rules, self.network, house)


def _row(rules: Rules, network: Network, house: House) -> CityRow:
    name, note = city_name(rules.map.cities[house.city].name), rules.city_note(house.city, network.cities)
    detail = words.house_price(rules, network.grid, house)
    return CityRow(house.city, name, house.price, detail, note=_(note) if note else "")


@lru_cache(maxsize=256)  # a network stays the same for most of a round
def _next_rows(rules: Rules, network: Network, language: str) -> tuple[CityRow, ...]:
    houses = next_houses(rules, network, network.grid.neighbours)
    if not network.cities:
        houses.sort(key=lambda house: (house.price, crowding(network, house.city)))
    return tuple(_row(rules, network, house) for house in houses)


@lru_cache(maxsize=256)
def _closed(rules: Rules, network: Network, language: str) -> Mapping[str, str]:
    reasons = {}
    for city in network.grid.neighbours:
        try:
            rules.price_house(network, city)
        except IllegalMove as error:
            reasons[city] = errors.explain(error)
    return reasons
