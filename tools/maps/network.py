"""A map's cities and links as arrays, with the frame that they must fit."""

import numpy as np

from games.engines.power_grid.map import Map
from games.ui.power_grid import layout
from tools.maps.geometry import Flags, Floats, Ints, boxes_at
from tools.maps.names import wordings
from tools.maps.settings import Corner, Settings


class Network:
    def __init__(self, board: Map, settings: Settings, language: str | None = None) -> None:
        cities = board.cities.values()
        self.board = board
        self.size = settings.size
        self.ids = list(board.cities)
        self.cost_keys = [f"{one} {other}" for one, other, _ in layout.priced_links(board)]
        self.degrees: Floats = np.array(
            [settings.moved.get(city.id, (city.lon, city.lat)) for city in cities]
        )
        self.wordings = [wordings(city.name, language) for city in cities]
        self.capsule_sizes = np.array(
            [(layout.CITY_WIDTHS[len(city.slots)], layout.CITY_HEIGHT) for city in cities]
        )
        widths = [layout.COST_WIDTHS[len(str(link.cost))] for link in layout.priced_links(board)]
        self.cost_sizes = np.column_stack([widths, np.full(len(widths), layout.LINE_HEIGHT)])
        self.links: Ints = np.array(
            [(self.ids.index(one), self.ids.index(other)) for one, other, _ in board.links]
        )
        self.corners: Floats = np.array(
            [
                corner_box(settings.controls, layout.CONTROLS_SIZE, self.size),
                corner_box(settings.legend, layout.LEGEND_SIZE, self.size),
            ]
        )
        # City by link: whether the link ends there.
        self.ends: Flags = (np.arange(len(cities))[:, None, None] == self.links).any(axis=-1)
        # City by city.
        self.distinct: Flags = ~np.eye(len(cities), dtype=bool)
        self.linked: Flags = (self.ends @ self.ends.T) & self.distinct

    def capsules(self, points: Floats) -> Floats:
        return boxes_at(points, self.capsule_sizes)


def corner_box(corner: Corner, size: tuple[int, int], frame: tuple[int, int]) -> list[float]:
    half_width, half_height = size[0] / 2, size[1] / 2
    x, y = layout.CORNER_INSET + half_width, layout.CORNER_INSET + half_height
    return [
        x if corner.endswith("left") else frame[0] - x,
        y if corner.startswith("top") else frame[1] - y,
        half_width,
        half_height,
    ]
