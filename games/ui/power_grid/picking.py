"""What the table shows while regions are being picked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.map import Map, Region
from games.engines.power_grid.phases import picking
from games.ui.lists import listed
from games.ui.power_grid import regions, words
from games.ui.power_grid.cards import Card
from games.ui.power_grid.city_names import alphabetical
from games.ui.power_grid.layout import CITY_HEIGHT, CITY_WIDTHS, LINE_HEIGHT
from games.ui.power_grid.local_layout import local_layout
from games.ui.protocol import Context, Seat

MARK_ROOM = 19  # from the middle of a region's mark to the nearest city, name or cost
MARK_SHIFTS = range(-48, 49, 6)  # tried from the region's middle, across and down


@dataclass(frozen=True)
class RegionRow:
    view: View
    region: Region
    number: int
    picker: Seat | None
    is_open: bool
    is_chosen: bool

    @property
    def name(self) -> str:
        return regions.name_of(self.region.id)

    @property
    def look(self) -> str:
        return "picked" if self.picker else "chosen" if self.is_chosen else "open" if self.is_open else "out"

    @property
    def cities(self) -> str:
        return ", ".join(alphabetical(words.city(self.view, city.id) for city in self.region.cities))

    @property
    def note(self) -> str:
        return _(note) if (note := self.view.rules.region_note(self.region.id)) else ""

    @property
    def cards(self) -> list[Card]:
        return [*map(Card, regions.plants_brought(self.view.rules, self.region.id))]

    @property
    def market_change(self) -> str:
        market = {*self.view.for_sale, *self.view.future}
        changed = [card.name for card in self.cards if card.plant.number in market]
        wording = ngettext(
            "Replaces plant %(plants)s in the market.",
            "Replaces plants %(plants)s in the market.",
            len(changed),
        )
        return wording % {"plants": listed(changed)} if changed else ""

    @property
    def middle(self) -> tuple[int, int]:
        return local_layout(self.view.rules.map.key, get_language()).regions[self.region.id]

    @property
    def mark(self) -> tuple[int, int]:
        return _clear_spot(self.view.rules.map, self.region.id, get_language())


def on_map(view: View) -> View:
    """While regions are picked, the map shows all that may yet be in play."""
    if view.phase != "picking":
        return view
    possible = (*view.regions, *_open(view))
    return replace(view, regions=tuple(region for region in view.rules.map.region_ids if region in possible))


def context(view: View, seats: Sequence[Seat], chosen: str) -> Context:
    order, still_open = picking.pickers(view.rules, view.order), _open(view)
    pickers = {region: seats[seat] for region, seat in zip(view.regions, order, strict=False)}
    return {
        "region_rows": [
            RegionRow(view, each, number, pickers.get(each.id), each.id in still_open, each.id == chosen)
            for number, each in enumerate(view.rules.map.regions, 1)
        ],
        "pick_number": len(view.regions) + 1,
        "pick_count": len(order),
    }


def _open(view: View) -> tuple[str, ...]:
    return picking.open_regions(view.rules, len(view.players), view.regions)


@lru_cache(maxsize=512)
def _clear_spot(board: Map, region: str, language: str) -> tuple[int, int]:
    """The point nearest to the region's middle at which its mark covers nothing, or else covers least."""
    layout = local_layout(board.key, language)
    boxes = [(x, y, LINE_HEIGHT, LINE_HEIGHT) for x, y in layout.costs.values()]
    for city, at in layout.cities.items():
        boxes.append((at.x, at.y, CITY_WIDTHS[len(board.cities[city].slots)], CITY_HEIGHT))
        boxes.append((at.name_x, at.name_y, at.name_width, LINE_HEIGHT * len(at.lines)))
    middle = layout.regions[region]
    near = [box for box in boxes if math.dist(box[:2], middle) < 3 * MARK_SHIFTS.stop]

    def rank(spot: tuple[int, int]) -> tuple[float, float]:
        gaps = (
            math.hypot(max(0, abs(spot[0] - x) - width / 2), max(0, abs(spot[1] - y) - height / 2))
            for x, y, width, height in near
        )
        return -min([MARK_ROOM, *gaps]), math.dist(spot, middle)

    return min(((middle[0] + dx, middle[1] + dy) for dx in MARK_SHIFTS for dy in MARK_SHIFTS), key=rank)
