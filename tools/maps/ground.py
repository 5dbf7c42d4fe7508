"""The shapes under the cities: land, borders and regions."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from games.ui.power_grid.layout import CITY_HEIGHT
from tools.maps.arrange import Arrangement
from tools.maps.geometry import Floats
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
BORDER_GRID = 0.5  # snapping to it makes one line of the border that two countries share
FARTHEST_ISLAND = 70
HALO_WIDTH = 8
SEAM = 8

LEAST_TINT = 0.3  # the share of the ground round a city that must show its region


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
    borders = shapely.union_all(abroad, grid_size=BORDER_GRID) & land.buffer(-BORDER_INSET)
    borders -= (home | untinted).buffer(BORDER_INSET)
    lines = [line for line in shapely.get_parts(shapely.line_merge(borders)) if line.length > SHORTEST_BORDER]
    return Ground(land, shapely.MultiLineString(lines), divide(home, arranged))


def state(name: str, warp: Warp) -> BaseGeometry:
    for outline in load_outlines(STATES):
        if outline.name == name:
            return warp.area(outline.rings)
    raise SystemExit(f"The outlines have no country or state named {name!r}.")


def tinted_area(home: BaseGeometry, land: BaseGeometry, arranged: Arrangement) -> BaseGeometry:
    """The home country without its far islands, and a halo round each city that would show little tint."""
    cities = shapely.MultiPoint(arranged.points)
    parts = polygons(rounded(home, COAST_ROUNDING) & land)
    near = shapely.MultiPolygon([part for part in parts if part.distance(cities) < FARTHEST_ISLAND])
    halos = [halo(capsule) for capsule in arranged.network.capsules(arranged.points)]
    return shapely.union_all([near, *(ring for ring in halos if (ring & near).area < LEAST_TINT * ring.area)])


def halo(capsule: Floats) -> BaseGeometry:
    x, y, half_width, radius = capsule
    reach = half_width - radius
    return shapely.LineString([(x - reach, y), (x + reach, y)]).buffer(radius + HALO_WIDTH)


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
        regions[region.id] = area & home
    hand_over_scraps(regions, home, shapely.MultiPoint(arranged.points))
    return {region: without_specks(area) for region, area in regions.items()}


def hand_over_scraps(regions: dict[str, BaseGeometry], home: BaseGeometry, cities: BaseGeometry) -> None:
    """A region can reach over water and take a scrap with no city. Give that to the region beside it."""
    for owner in regions:
        for scrap in polygons(regions[owner]):
            surroundings = scrap.buffer(SEAM) & home
            contact = {other: (area & surroundings).area for other, area in regions.items() if other != owner}
            heir = max(contact, key=lambda other: contact[other])
            if contact[heir] and scrap.distance(cities) > CITY_HEIGHT:
                regions[owner] -= scrap
                joined = (regions[heir] | scrap).buffer(SEAM).buffer(-SEAM)
                regions[heir] |= joined & surroundings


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
