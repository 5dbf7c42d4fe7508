"""Where a map's cities, names and costs are drawn, in px. `./run maps` computes it: see docs/maps.md."""

from functools import cache
from pathlib import Path

import msgspec

from games.engines.power_grid.map import Link, Map

LAYOUTS = Path(__file__).parent / "layouts"

# The sizes that a layout leaves room for.
CITY_HEIGHT = 22
CITY_WIDTHS = {1: 32, 2: 42, 3: 60}  # by the number of slots
FONT_SIZE = 13  # of a name
LINE_HEIGHT = 14  # of a cost, and of each line of a name
COST_WIDTHS = {1: 14, 2: 18}  # by the number of digits
CONTROLS_SIZE = (44, 132)
LEGEND_SIZE = (230, 32)
CORNER_INSET = 12


class Place(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The centre of a city's capsule, and the centre, width and lines of its name."""

    x: int
    y: int
    name_x: int
    name_y: int
    name_width: int
    lines: tuple[str, ...]  # none on a grid, whose spaces show no names


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    width: int
    height: int
    north: int  # degrees that the map is turned clockwise
    controls: str  # a corner, such as "top-right", with room for the zoom buttons
    legend: str  # another, with room for the legend
    cities: dict[str, Place]
    costs: dict[str, tuple[int, int]]  # by "<one> <other>", for each of `priced_links`
    regions: dict[str, tuple[int, int]]  # a point well inside each


def priced_links(board: Map) -> tuple[Link, ...]:
    """The links that show a cost: all of them, unless none has one."""
    return board.links if any(link.cost for link in board.links) else ()


@cache
def load_layout(key: str) -> Layout:
    return msgspec.json.decode((LAYOUTS / f"{key}.json").read_bytes(), type=Layout)
