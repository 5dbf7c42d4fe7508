"""The shapes under the cities: land, borders and regions."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from tools.maps.arrange import Arrangement
from tools.maps.outlines import COUNTRIES, LAKES, STATES, load_outlines
from tools.maps.settings import Settings
from tools.maps.warp import Warp

# In px, or square px.
SMALLEST_LAKE = 260
SMALLEST_PATCH = 50
SHORTEST_BORDER = 14
COAST_ROUNDING = 2.2
REGION_ROUNDING = 22
REGION_INSET = 1.5
BORDER_INSET = 3
FARTHEST_ISLAND = 45
CITY_PATCH = 9


class Ground(NamedTuple):
    land: BaseGeometry
    borders: BaseGeometry
    regions: dict[str, BaseGeometry]


def draw_ground(arranged: Arrangement, settings: Settings) -> Ground:
    warp = Warp(arranged)
    countries = {outline.name: warp.area(outline.rings) for outline in load_outlines(COUNTRIES)}
    waters = (warp.area(outline.rings) for outline in load_outlines(LAKES))
    lakes = shapely.union_all([lake for lake in waters if lake.area > SMALLEST_LAKE])
    untinted = warp.area([shapely.get_coordinates(shapely.box(*bounds)) for bounds in settings.untinted])

    land = without_specks(rounded(shapely.union_all(list(countries.values())) - lakes, COAST_ROUNDING))
    homes = [countries[name] if name in countries else state(name, warp) for name in settings.home]
    home = tinted_area(shapely.union_all(homes) - lakes - untinted, land, arranged)
    abroad = [shape.boundary for name, shape in countries.items() if shape.area and name not in settings.home]
    borders = shapely.union_all(abroad) & land.buffer(-BORDER_INSET)
    borders -= (home | untinted).buffer(BORDER_INSET)
    lines = [line for line in shapely.get_parts(shapely.line_merge(borders)) if line.length > SHORTEST_BORDER]
    return Ground(land, shapely.MultiLineString(lines), divide(home, arranged))


def state(name: str, warp: Warp) -> BaseGeometry:
    for outline in load_outlines(STATES):
        if outline.name == name:
            return warp.area(outline.rings)
    raise SystemExit(f"The outlines have no country or state named {name!r}.")


def tinted_area(home: BaseGeometry, land: BaseGeometry, arranged: Arrangement) -> BaseGeometry:
    """The home country without its far islands, and a patch round each city that lies abroad."""
    cities = shapely.MultiPoint(arranged.points)
    patches = [
        shapely.LineString([(x - half_width + radius, y), (x + half_width - radius, y)]).buffer(
            radius + CITY_PATCH
        )
        for x, y, half_width, radius in arranged.network.capsules(arranged.points)
        if land.contains(shapely.Point(x, y)) and home.distance(shapely.Point(x, y)) > COAST_ROUNDING
    ]
    parts = polygons(rounded(shapely.union_all([home, *patches]), COAST_ROUNDING) & land)
    return shapely.MultiPolygon([part for part in parts if part.distance(cities) < FARTHEST_ISLAND])


def divide(home: BaseGeometry, arranged: Arrangement) -> dict[str, BaseGeometry]:
    """Give each point to the region of the nearest city or name."""
    network = arranged.network
    seeds = shapely.MultiPoint(np.vstack([arranged.points, arranged.labels.names[:, :2]]))
    reach = home.envelope.buffer(4 * REGION_ROUNDING)
    cells = shapely.get_parts(shapely.voronoi_polygons(seeds, extend_to=reach, ordered=True))
    regions = {}
    for region in network.board.regions:
        own = np.isin(network.ids * 2, [city.id for city in region.cities])
        area = rounded(shapely.union_all(cells[own]), REGION_ROUNDING).buffer(-REGION_INSET)
        regions[region.id] = without_specks(area & home)
    return regions


def heart(region: BaseGeometry, size: tuple[int, int]) -> tuple[int, int]:
    """The point in the frame that lies deepest inside the region."""
    largest = max(polygons(region & shapely.box(0, 0, *size)), key=lambda part: part.area)
    point = polylabel(largest, tolerance=1)
    return round(point.x), round(point.y)


def rounded(shape: BaseGeometry, radius: float) -> BaseGeometry:
    return shape.buffer(radius).buffer(-2 * radius).buffer(radius)


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon)]


def without_specks(shape: BaseGeometry) -> BaseGeometry:
    return shapely.MultiPolygon(
        [
            shapely.Polygon(
                part.exterior,
                [hole for hole in part.interiors if shapely.Polygon(hole).area > SMALLEST_PATCH],
            )
            for part in polygons(shape)
            if part.area > SMALLEST_PATCH
        ]
    )
