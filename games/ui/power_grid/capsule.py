"""One city on the map. A table has some forty, too many to draw with a template."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.engines.power_grid.map import City
from games.ui.power_grid.layout import CITY_HEIGHT, CITY_WIDTHS, Place

TARGET, NARROW_TARGET = 76, 56


class Slot(NamedTuple):
    x: int
    colour: str  # of the house in it
    is_open: bool
    cost: int | None  # shown where it differs from the usual ones
    is_pale: bool  # its house is not the selected rival's


class Capsule(NamedTuple):
    city: City
    name: str
    place: Place
    slots: tuple[Slot, ...]
    owners: tuple[str, ...]
    own: str  # the colour of the reader or the selected rival, if they have a house here
    price: int | None
    look: str  # "chosen", "affordable" or "dear"; for a rival "theirs" or "on-way"; or ""
    new: str  # the colour of a house built since the reader's last turn
    why: str  # in a building turn, why no house can go here
    note: str = ""  # a rule of its own, or that it is blocked
    is_blocked: bool = False

    @property
    def width(self) -> int:
        return CITY_WIDTHS[len(self.city.slots)]

    @property
    def left(self) -> int:
        return -self.width // 2

    @property
    def on_tap(self) -> str:
        """What a finger is told, since it cannot point: the note, and the name where the map shows none."""
        return self.note if self.place.lines else ": ".join(filter(None, (self.name, self.note)))

    @property
    def target(self) -> tuple[int, int]:
        """The left edge and the width of what takes a tap."""
        width = NARROW_TARGET if len(self.city.slots) == 1 else TARGET
        return -width // 2, width

    @property
    def svg(self) -> SafeString:
        return _drawn(self)

    @property
    def takes_taps(self) -> bool:
        return self.look in ("chosen", "affordable", "dear")

    @property
    def radius(self) -> int:
        return 4 if self.city.start else CITY_HEIGHT // 2

    @property
    def cells(self) -> list[tuple[Slot, str]]:
        """Each slot, with the outline that a house in it fills."""
        return [(slot, self._outline(at, at + 1)) for at, slot in enumerate(self.slots)]

    @property
    def tag(self) -> tuple[str, int]:
        """The outline and the middle of the price, which takes the place of the free slots."""
        taken, count = len(self.slots), len(self.city.slots)
        return self._outline(taken, count), self.width * taken // count // 2 - bool(taken)

    def _outline(self, first: int, end: int) -> str:
        return _outline(len(self.city.slots), self.radius, first, end)


@cache
def _outline(count: int, radius: int, first: int, end: int) -> str:
    """A path about some slots: round only at the capsule's ends, and a hairline from its neighbour."""
    width, half = CITY_WIDTHS[count], CITY_HEIGHT // 2
    left = -width // 2 + width * first // count + bool(first)
    right = -width // 2 + width * end // count
    a, b = radius * (first == 0), radius * (end == count)
    return (
        f"M{left + a} {-half}H{right - b}a{b} {b} 0 0 1 {b} {b}V{half - b}a{b} {b} 0 0 1 {-b} {b}"
        f"H{left + a}a{a} {a} 0 0 1 {-a} {-a}V{a - half}a{a} {a} 0 0 1 {a} {-a}z"
    )


def drawn(capsules: Iterable[Capsule]) -> SafeString:
    return mark_safe("".join(map(_drawn, capsules)))


@lru_cache(maxsize=2048)
def _drawn(capsule: Capsule) -> SafeString:
    city, left, width, radius = escape(capsule.city.id), capsule.left, capsule.width, capsule.radius
    title = ": ".join(filter(None, (capsule.name, ", ".join(capsule.owners))))
    shapes = [f"<title>{escape(' · '.join(filter(None, (title, capsule.note))))}</title>"]
    data = f' data-note="{escape(capsule.on_tap)}"' if capsule.on_tap else ""
    if capsule.takes_taps:
        data += f' data-city="{city}"'
        shapes.append('<rect class="target" x="{}" y="-22" width="{}" height="44"/>'.format(*capsule.target))
    elif capsule.why:
        data += f' data-why="{escape(capsule.why)}"'
    if new := capsule.new:
        shapes.append(
            f'<rect class="new {new}" data-piece="new in {city}" data-owner="{new}"'
            f' x="{left - 4}" y="-15" width="{width + 8}" height="30" rx="{radius + 4}"/>'
        )
    own = f" own {capsule.own}" if capsule.own else ""
    shapes.append(f'<rect class="body{own}" x="{left}" y="-11" width="{width}" height="22" rx="{radius}"/>')
    shapes += [_cell(capsule, slot, outline) for slot, outline in capsule.cells]
    if capsule.look:
        outline, middle = capsule.tag
        shapes.append(
            f'<path class="tag" d="{outline}"/><text class="sum" x="{middle}">{capsule.price}</text>'
        )
    look, place = capsule.look + (" blocked" if capsule.is_blocked else ""), capsule.place
    return mark_safe(
        f'<g class="capsule {look}" id="at-{city}"{data} transform="translate({place.x} {place.y})">'
        f"{''.join(shapes)}</g>"
    )


def _cell(capsule: Capsule, slot: Slot, outline: str) -> str:
    look = "open" if slot.is_open else "closed"
    if capsule.is_blocked:
        return f'<use class="cross" href="#i-close" x="{slot.x - 7}" y="-7" width="14" height="14"/>'
    if colour := slot.colour:
        return (
            f'<g class="house {colour}{" pale" if slot.is_pale else ""}"'
            f' data-piece="{escape(capsule.city.id)}" data-owner="{colour}"><path d="{outline}"/>'
            f'<use href="#i-{colour}" x="{slot.x - 6}" y="-6" width="12" height="12"/></g>'
        )
    if slot.cost is not None:
        return f'<text class="{look}" x="{slot.x}">{slot.cost}</text>'
    return f'<circle class="{look}" cx="{slot.x}" r="{4.5 if slot.is_open else 1.5}"/>'
