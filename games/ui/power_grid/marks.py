"""What a board's rules put on its map: tolls, and letters for cities with a rule of their own."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.map import USUAL_SLOTS, Map
from games.engines.power_grid.rules import Rules
from games.ui.lists import listed
from games.ui.power_grid.city_names import alphabetical, city_name
from games.ui.power_grid.layout import (
    CITY_HEIGHT,
    CITY_WIDTHS,
    COST_WIDTHS,
    LINE_HEIGHT,
    Layout,
    priced_links,
)
from games.ui.power_grid.local_layout import local_layout

# In px.
LETTER_SIZE = (14, 14)
TOLL_SIZE = (28, 18)
CLEARANCE = 3

# Where on its city's rim a mark may go, best first: degrees clockwise from the right end.
LETTER_BEARINGS = (-45, -135, 45, 135, 0, 180, -22, -158, 22, 158, -68, -112, 68, 112, -90, 90)
TOLL_BEARINGS = (180, 0, -90, 90)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def gap(self, other: "Box") -> float:
        across = abs(self.x - other.x) - (self.width + other.width) / 2
        return max(across, abs(self.y - other.y) - (self.height + other.height) / 2)


class Mark(NamedTuple):
    city: str
    text: str
    box: Box
    note: str = ""


class Note(NamedTuple):
    letter: str
    sentence: str
    cities: str


@dataclass(frozen=True)
class Marks:
    tolls: list[Mark]
    letters: list[Mark]
    notes: list[Note]  # what the letters stand for
    route_note: str
    slot_cost: int | None  # where every slot shows its cost, the least of them for the legend
    last_step: int  # in which a slot opens

    @cached_property
    def svg(self) -> SafeString:
        return render_to_string("games/power_grid/map_parts.html#marks", {"marks": self})


def blocked_names(view: View) -> str:
    cities = view.rules.map.cities
    return listed(alphabetical(city_name(cities[city].name) for city in view.rules.closed_cities(view.facts)))


def marks(view: View) -> Marks:
    return marks_in(view.rules, view.regions, get_language())


@lru_cache(maxsize=512)
def marks_in(rules: Rules, regions: tuple[str, ...], language: str) -> Marks:
    board, layout = rules.map, local_layout(rules.map.key, language)
    in_play, taken = board.neighbours(regions), list(_boxes(board, layout))

    def place(city: str, size: tuple[int, int], bearings: tuple[int, ...]) -> Box:
        own = _capsule(board, layout, city)
        near = [box for box in taken if box != own and box.gap(own) < max(size) + CLEARANCE]
        spots = (_on_rim(own, size, bearing) for bearing in bearings)
        taken.append(max(spots, key=lambda spot: min([CLEARANCE, *map(spot.gap, near)])))
        return taken[-1]

    tolls = [
        Mark(city, f"+{toll}", place(city, TOLL_SIZE, TOLL_BEARINGS))
        for city in in_play
        if (toll := rules.entry_cost(city))
    ]
    noted: dict[str, list[str]] = {}
    for city in in_play:
        if sentence := rules.city_note(city):
            noted.setdefault(_(sentence), []).append(city)
    letters, notes = [], []
    for letter, (sentence, cities) in zip(ascii_uppercase, noted.items(), strict=False):
        letters += [
            Mark(city, letter, place(city, LETTER_SIZE, LETTER_BEARINGS), sentence) for city in cities
        ]
        names = alphabetical(city_name(board.cities[city].name, language) for city in cities)
        notes.append(Note(letter, sentence, listed(names)))
    slots = [board.cities[city].slots for city in in_play]
    return Marks(
        tolls,
        letters,
        notes,
        route_note=_(rules.route_note) if rules.route_note else "",
        slot_cost=None if USUAL_SLOTS in slots else min(slot.cost for own in slots for slot in own),
        last_step=max(slot.step for own in slots for slot in own),
    )


def _capsule(board: Map, layout: Layout, city: str) -> Box:
    place = layout.cities[city]
    return Box(place.x, place.y, CITY_WIDTHS[len(board.cities[city].slots)], CITY_HEIGHT)


def _boxes(board: Map, layout: Layout) -> Iterator[Box]:
    """All that a mark must keep off."""
    for city, place in layout.cities.items():
        yield _capsule(board, layout, city)
        yield Box(place.name_x, place.name_y, place.name_width, LINE_HEIGHT * len(place.lines))
    for one, other, cost in priced_links(board):
        if centre := layout.costs.get(f"{one} {other}"):  # another revision may lack the link
            yield Box(*centre, COST_WIDTHS[len(str(cost))], LINE_HEIGHT)


def _on_rim(city: Box, size: tuple[int, int], bearing: int) -> Box:
    """Tucked just under one of the capsule's round ends."""
    across, down = math.cos(math.radians(bearing)), math.sin(math.radians(bearing))
    end = math.copysign(city.width - city.height, across) / 2
    reach = [(city.height + length) / 2 - 1 for length in size]
    return Box(round(city.x + end + across * reach[0]), round(city.y + down * reach[1]), *size)
