"""The map, as shapes for the SVG templates."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engines.power_grid import View
from games.engines.power_grid.map import USUAL_SLOTS, City, Link, Map, Region
from games.ui.power_grid.city_names import city_name
from games.ui.power_grid.layout import CITY_WIDTHS, LINE_HEIGHT, Layout, Place
from games.ui.power_grid.local_layout import local_layout
from games.ui.power_grid.plans import BuildPlan
from games.ui.protocol import Seat

PARTS = "games/power_grid/map_parts.html"
SLOT_PITCH = 18
MARGIN = 50
COMPASS_INSET = (44, 96)
COST_GAP = 10  # a link stops this far from the centre of its cost


class Label(NamedTuple):
    text: str | int
    x: int
    y: int
    tint: str = ""


@dataclass(frozen=True)
class Ground:
    """All that never changes in a game."""

    key: str
    layout: Layout
    regions: list[tuple[Region, bool]]  # each with whether it is in play
    links: str  # an SVG path
    costs: list[Label]
    names: list[Label]
    faded_links: str
    faded_cities: list[Place]
    faded_names: list[Label]
    bounds: tuple[int, int, int, int]  # of the cities in play: left, top, right, bottom
    plain_links: str  # without gaps, for thumbnails

    @property
    def file(self) -> str:
        return f"maps/{self.key}.svg"

    @cached_property
    def svg(self) -> SafeString:
        return render_to_string(f"{PARTS}#ground", {"ground": self})

    @cached_property
    def names_svg(self) -> SafeString:
        return render_to_string(f"{PARTS}#names", {"ground": self})

    @property
    def compass(self) -> tuple[int, int]:
        """Where a turned map shows north: in the legend's corner, just inside the legend."""
        layout, (across, down) = self.layout, COMPASS_INSET
        return (
            across if "left" in layout.legend else layout.width - across,
            down if "top" in layout.legend else layout.height - down,
        )

    @property
    def shape(self) -> str:
        return "wide" if self.layout.width > self.layout.height else "tall"


def ground(board: Map, regions: tuple[str, ...]) -> Ground:
    return _ground(board, regions, get_language())


@lru_cache(maxsize=512)
def _ground(board: Map, regions: tuple[str, ...], language: str) -> Ground:
    layout, in_play = local_layout(board.key, language), board.neighbours(regions)
    links = [link for link in board.links if link.one in in_play and link.other in in_play]
    faded = {city: layout.cities[city] for city in board.cities if city not in in_play}
    xs, ys = zip(*((layout.cities[city].x, layout.cities[city].y) for city in in_play), strict=True)
    return Ground(
        key=board.key,
        layout=layout,
        regions=[(region, region.id in regions) for region in board.regions],
        links="".join(_gapped_line(layout, link) for link in links),
        costs=[_cost(layout, link) for link in links],
        names=[
            label
            for region in board.regions
            if region.id in regions
            for city in region.cities
            for label in _name(layout.cities[city.id], region.colour)
        ],
        faded_links="".join(_line(layout, link) for link in board.links if link not in links),
        faded_cities=list(faded.values()),
        faded_names=[label for place in faded.values() for label in _faded_name(place)],
        bounds=(min(xs) - MARGIN, min(ys) - MARGIN, max(xs) + MARGIN, max(ys) + MARGIN),
        plain_links="".join(_line(layout, link) for link in links),
    )


def _line(layout: Layout, link: Link) -> str:
    one, other = layout.cities[link.one], layout.cities[link.other]
    return f"M{one.x} {one.y}L{other.x} {other.y}"


def _gapped_line(layout: Layout, link: Link) -> str:
    cost, path = _cost(layout, link), ""
    for end in (layout.cities[link.one], layout.cities[link.other]):
        share = 1 - COST_GAP / math.dist((end.x, end.y), (cost.x, cost.y))
        path += f"M{end.x} {end.y}l{(cost.x - end.x) * share:.0f} {(cost.y - end.y) * share:.0f}"
    return path


def _cost(layout: Layout, link: Link) -> Label:
    one, other = layout.cities[link.one], layout.cities[link.other]
    halfway = (one.x + other.x) // 2, (one.y + other.y) // 2  # for a link that another revision lacks
    return Label(link.cost, *layout.costs.get(f"{link.one} {link.other}", halfway))


def _name(place: Place, tint: str = "") -> list[Label]:
    top = place.name_y - (len(place.lines) - 1) * LINE_HEIGHT // 2
    return [Label(line, place.name_x, top + at * LINE_HEIGHT, tint) for at, line in enumerate(place.lines)]


def _faded_name(place: Place) -> list[Label]:
    """Drawn in toward the dot, which is smaller than the capsule for which the name left room."""
    across, down = place.name_x - place.x, place.name_y - place.y
    beside = abs(down) < LINE_HEIGHT
    dx = -round(math.copysign(abs(across) - place.name_width / 2 - 8, across)) if beside else 0
    dy = 0 if beside else -round(math.copysign(6, down))
    return [label._replace(x=label.x + dx, y=label.y + dy) for label in _name(place)]


class Slot(NamedTuple):
    x: int
    colour: str  # of the house in it
    is_open: bool
    cost: int | None  # shown where it differs from the usual ones


@dataclass(frozen=True)
class Capsule:
    city: City
    name: str
    place: Place
    slots: tuple[Slot, ...]
    owners: tuple[str, ...]
    own: str  # the reader's colour, if they have a house here
    price: int | None
    look: str  # "chosen", "affordable", "dear" or ""
    new: str  # the colour of a house built since the reader's last turn
    why: str  # in a building turn, why no house can go here

    @property
    def width(self) -> int:
        return CITY_WIDTHS[len(self.city.slots)]

    @property
    def left(self) -> int:
        return -self.width // 2

    @property
    def svg(self) -> SafeString:
        return _capsule_svg(self)

    @property
    def tag(self) -> tuple[int, int, int]:
        """The left, width and middle of the price, which takes the place of the free slots."""
        left = self.slots[-1].x + SLOT_PITCH // 2 - 1 if self.slots else self.left
        return left, self.width // 2 - left, (left + self.width // 2) // 2


@lru_cache(maxsize=4096)
def _capsule_svg(capsule: Capsule) -> SafeString:
    """Most cities look as they did at the last request, and drawing them is half a page's cost."""
    return render_to_string(f"{PARTS}#capsule", {"capsule": capsule})


def capsules(view: View, seats: Sequence[Seat], plan: BuildPlan | None, new: dict[str, str]) -> list[Capsule]:
    language = get_language()
    layout = local_layout(view.rules.map.key, language)
    prices: dict[str, tuple[int | None, str]] = {}
    if plan:
        prices |= {row.city: (row.price, "affordable" if row.affordable else "dear") for row in plan.others}
        prices |= {house.city: (house.price, "chosen") for house in plan.houses}
    found = []
    for city in map(view.rules.map.cities.__getitem__, view.grid.neighbours):
        owners = [seats[seat] for seat in view.houses.get(city.id, ())]
        price, look = prices.get(city.id, (None, ""))
        colours = [seat.colour for seat in owners]
        if look == "chosen" and len(owners) + 1 < len(city.slots):
            colours.append(seats[view.me.seat].colour)
        slots = _slots(city, colours, view.step)[: len(colours) if look else None]
        names, own = (
            tuple(seat.name for seat in owners),
            "".join(seat.colour for seat in owners if seat.is_you),
        )
        why = plan.why_not(city.id) if plan and not look else ""
        name, place = city_name(city.name, language), layout.cities[city.id]
        found.append(Capsule(city, name, place, slots, names, own, price, look, new.get(city.id, ""), why))
    return found


def _slots(city: City, colours: list[str], step: int) -> tuple[Slot, ...]:
    usual = city.slots == USUAL_SLOTS
    first = -(len(city.slots) - 1) * SLOT_PITCH // 2
    return tuple(
        Slot(
            first + at * SLOT_PITCH,
            "".join(colours[at : at + 1]),
            slot.step <= step,
            None if usual else slot.cost,
        )
        for at, slot in enumerate(city.slots)
    )


def routes(view: View, plan: BuildPlan) -> tuple[str, list[Label]]:
    """The links that a plan pays for: as a path, and their costs."""
    used = {
        frozenset(ends)
        for house in plan.houses
        if house.origin
        for ends in pairwise(view.grid.route(house.origin, house.city))
    }
    layout = local_layout(view.rules.map.key, get_language())
    links = [link for link in view.rules.map.links if {link.one, link.other} in used]
    return "".join(_line(layout, link) for link in links), [_cost(layout, link) for link in links]


def middle(layout: Layout, cities: Collection[str]) -> tuple[int, int]:
    places = [layout.cities[city] for city in cities]
    return sum(place.x for place in places) // len(places), sum(place.y for place in places) // len(places)
