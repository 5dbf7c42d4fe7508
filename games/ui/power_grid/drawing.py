"""The map, as shapes for the SVG templates."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import zip_longest

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.map import USUAL_SLOTS, City, Map, Region
from games.ui.power_grid.capsule import Capsule, Slot
from games.ui.power_grid.city_names import city_name
from games.ui.power_grid.layout import CITY_WIDTHS, LINE_HEIGHT, Layout, Place
from games.ui.power_grid.lines import Label, cost_label, gapped_line, line
from games.ui.power_grid.local_layout import local_layout
from games.ui.power_grid.marks import marks
from games.ui.power_grid.plans import BuildPlan
from games.ui.power_grid.rivals import Rival
from games.ui.protocol import Seat

PARTS = "games/power_grid/map_parts.html"
COMPASS_INSET = (44, 96)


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
    return Ground(
        key=board.key,
        layout=layout,
        regions=[(region, region.id in regions) for region in board.regions],
        links="".join(gapped_line(layout, link) for link in links),
        costs=[cost_label(layout, link) for link in links if layout.costs],
        names=[
            label
            for region in board.regions
            if region.id in regions
            for city in region.cities
            for label in _name_in_play(layout.cities[city.id], region.colour)
        ],
        faded_links="".join(line(layout, link) for link in board.links if link not in links),
        faded_cities=list(faded.values()),
        faded_names=[label for place in faded.values() for label in _faded_name(place)],
        plain_links="".join(line(layout, link) for link in links),
    )


def _name(place: Place, tint: str = "") -> list[Label]:
    top = place.name_y - (len(place.lines) - 1) * LINE_HEIGHT // 2
    return [Label(text, place.name_x, top + at * LINE_HEIGHT, tint) for at, text in enumerate(place.lines)]


def _name_in_play(place: Place, tint: str) -> list[Label]:
    """On a small map the type is larger than the layout's. A name beside its city grows away from it."""
    if abs(place.name_y - place.y) >= LINE_HEIGHT:
        return _name(place, tint)
    side, sign = ("right", -1) if place.name_x > place.x else ("left", 1)
    x = place.name_x + sign * (place.name_width // 2)
    return [label._replace(x=x, side=side) for label in _name(place, tint)]


def _faded_name(place: Place) -> list[Label]:
    """Drawn in toward the dot, which is smaller than the capsule for which the name left room."""
    across, down = place.name_x - place.x, place.name_y - place.y
    beside = abs(down) < LINE_HEIGHT
    dx = -round(math.copysign(abs(across) - place.name_width / 2 - 8, across)) if beside else 0
    dy = 0 if beside else -round(math.copysign(6, down))
    return [label._replace(x=label.x + dx, y=label.y + dy) for label in _name(place)]


def capsules(
    view: View, seats: Sequence[Seat], plan: BuildPlan | None, new: dict[str, str], rival: Rival | None = None
) -> list[Capsule]:
    """With a plan they show the reader's prices, and with a rival that player's."""
    language = get_language()
    layout = local_layout(view.rules.map.key, language)
    prices: dict[str, tuple[int | None, str]] = {}
    step, lit = view.step, "".join(seat.colour for seat in seats if seat.is_you)
    if rival:
        step, lit = rival.network.step, rival.seat.colour
        prices |= {house.city: (house.price, "theirs") for house in rival.next_houses}
        prices |= {house.city: (house.price, "on-way") for house in rival.way}
    elif plan:
        step = plan.view.step
        prices |= {row.city: (row.price, "affordable" if row.affordable else "dear") for row in plan.others}
        prices |= {house.city: (house.price, "chosen") for house in plan.houses}
    closed = plan.closed if plan and not rival else {}
    found, blocked = [], view.rules.closed_cities(view.facts)
    notes = {mark.city: mark.note for mark in marks(view).letters} | dict.fromkeys(blocked, _("Blocked"))
    for city in map(view.rules.map.cities.__getitem__, view.grid.neighbours):
        owners = [seats[seat] for seat in view.houses.get(city.id, ())]
        price, look = prices.get(city.id, (None, ""))
        colours = tuple(seat.colour for seat in owners)
        slots = _slots(city, colours, step, lit if rival else "")[: len(colours) if look else None]
        names, own = tuple(seat.name for seat in owners), lit if lit in colours else ""
        why = "" if look else closed.get(city.id, "")
        name, place = city_name(city.name, language), layout.cities[city.id]
        built, note = new.get(city.id, ""), notes.get(city.id, "")
        found.append(
            Capsule(city, name, place, slots, names, own, price, look, built, why, note, city.id in blocked)
        )
    return found


@lru_cache(maxsize=4096)
def _slots(city: City, colours: tuple[str, ...], step: int, selected: str) -> tuple[Slot, ...]:
    usual, count = city.slots == USUAL_SLOTS, len(city.slots)
    pitch = CITY_WIDTHS[count] // count - 1  # the outer ones keep clear of the round ends
    return tuple(
        Slot(
            x=at * pitch - (count - 1) * pitch // 2,
            colour=colour or "",
            is_open=slot.step <= step,
            cost=None if usual else slot.cost,
            is_pale=bool(selected and colour and colour != selected),
        )
        for at, (slot, colour) in enumerate(zip_longest(city.slots, colours))
    )


def middle(layout: Layout, cities: Collection[str]) -> tuple[int, int]:
    places = [layout.cities[city] for city in cities]
    return sum(place.x for place in places) // len(places), sum(place.y for place in places) // len(places)
