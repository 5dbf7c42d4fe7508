"""A map's layout with its cities' names in another language."""

import math
from functools import cache

import msgspec
from msgspec.structs import replace

from games.engines.power_grid.map import load_map
from games.ui.power_grid.city_names import is_square, ways_to_write
from games.ui.power_grid.layout import (
    CITY_HEIGHT,
    FONT_SIZE,
    LAYOUTS,
    LINE_HEIGHT,
    Layout,
    Place,
    load_layout,
)

LOCAL_LAYOUTS = LAYOUTS / "local"
USUAL_LETTER = 0.52  # em


class Changes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The labels that differ from the usual layout's. The cities never do."""

    names: dict[str, tuple[int, int, int, tuple[str, ...]]] = {}  # the rest of each city's Place
    costs: dict[str, tuple[int, int]] = {}


@cache
def local_layout(key: str, language: str | None) -> Layout:
    layout, changes = load_layout(key), _load_changes(key).get(language or "", Changes())
    places = {}
    for city in load_map(key).cities.values():
        place, ways = layout.cities[city.id], ways_to_write(city.name, language)
        if city.id in changes.names:
            place = Place(place.x, place.y, *changes.names[city.id])
        places[city.id] = place if place.lines in [(), *ways] else _renamed(place, ways, layout.width)
    return replace(layout, cities=places, costs=layout.costs | changes.costs)


def _load_changes(key: str) -> dict[str, Changes]:
    file = LOCAL_LAYOUTS / f"{key}.json"
    return msgspec.json.decode(file.read_bytes(), type=dict[str, Changes]) if file.exists() else {}


def _renamed(place: Place, ways: list[tuple[str, ...]], frame_width: int) -> Place:
    """For a name changed since `./run maps`: it takes the old one's spot, and grows away from its city."""
    lines = min((way for way in ways if len(way) <= len(place.lines)), key=_rough_width)
    width, x, y = _rough_width(lines), place.name_x, place.name_y
    half = math.ceil(width / 2)
    if abs(y - place.y) < CITY_HEIGHT / 2 + LINE_HEIGHT / 2:
        x += math.ceil((width - place.name_width) / 2) * (1 if x > place.x else -1)
    else:
        y += (len(lines) - len(place.lines)) * LINE_HEIGHT // 2 * (1 if y > place.y else -1)
        x = min(max(x, place.x - half), place.x + half)
    return Place(place.x, place.y, min(max(x, half), frame_width - half), y, width, lines)


def _rough_width(lines: tuple[str, ...]) -> int:
    ems = max(sum(1 if is_square(letter) else USUAL_LETTER for letter in line) for line in lines)
    return math.ceil(ems * FONT_SIZE)
