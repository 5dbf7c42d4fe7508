"""A link on the map, as an SVG path and a label."""

import math
from typing import NamedTuple

from games.engines.power_grid.map import Link
from games.ui.power_grid.layout import Layout

COST_GAP = 10  # a link stops this far from the centre of its cost


class Label(NamedTuple):
    text: str | int
    x: int
    y: int
    tint: str = ""
    side: str = ""  # "left" or "right" of its city; x is then its near end and not its middle


def line(layout: Layout, link: Link) -> str:
    one, other = layout.cities[link.one], layout.cities[link.other]
    return f"M{one.x} {one.y}L{other.x} {other.y}"


def gapped_line(layout: Layout, link: Link, aside: float = 0) -> str:
    one, other = layout.cities[link.one], layout.cities[link.other]
    cost, path = cost_label(layout, link), ""
    shift = aside / math.dist((one.x, one.y), (other.x, other.y))
    dx, dy = (one.y - other.y) * shift, (other.x - one.x) * shift
    if not layout.costs:
        return f"M{one.x + dx:.5g} {one.y + dy:.5g}l{other.x - one.x} {other.y - one.y}"
    for end in (one, other):
        share = 1 - COST_GAP / math.dist((end.x, end.y), (cost.x, cost.y))
        across, down = (cost.x - end.x) * share, (cost.y - end.y) * share
        path += f"M{end.x + dx:.5g} {end.y + dy:.5g}l{across:.0f} {down:.0f}"
    return path


def cost_label(layout: Layout, link: Link) -> Label:
    one, other = layout.cities[link.one], layout.cities[link.other]
    halfway = (one.x + other.x) // 2, (one.y + other.y) // 2  # for a link that another revision lacks
    return Label(link.cost, *layout.costs.get(f"{link.one} {link.other}", halfway))
