"""The shapes under the cities: land, borders and regions."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from games.ui.power_grid.layout import CITY_HEIGHT
from tools.maps.arrange import Arrangement
from tools.maps.geometry import Flags, Floats
from tools.maps.outlines import COUNTRIES, LAKES, load_outlines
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
WELD = 0.8
RIVER_WIDTH = 9

ENCLOSED = 0.9  # of a country that counts as lying within another
LEAST_TINT = 0.3  # the share of the ground round a city that must show its region

Share = tuple[BaseGeometry, Flags | None]  # an area, and the cities that divide it, if not all


class Ground(NamedTuple):
    land: BaseGeometry
    borders: BaseGeometry
    regions: dict[str, BaseGeometry]


def draw_ground(arranged: Arrangement, settings: Settings) -> Ground:
    warp = Warp(arranged)
    countries, water = survey(warp, settings)
    dry = shapely.union_all(list(countries.values())) if countries else warp.sheet
    land = without_specks(rounded(dry - water, COAST_ROUNDING))
    untinted = warp.area([shapely.get_coordinates(shapely.box(*bounds)) for bounds in settings.untinted])
    if unknown := set(settings.home) - set(countries):
        raise SystemExit(f"The outlines have no country named {min(unknown)!r}.")
    homes = [countries[name] for name in settings.home]
    home = (shapely.union_all(homes) if homes else dry) - water - untinted
    # An outline has no holes, so it covers any country that lies within it.
    foreign = [shape for name, shape in countries.items() if homes and name not in settings.home]
    for shape in foreign:
        if (shape & home).area > ENCLOSED * shape.area:
            home -= shape
    if settings.reach:
        home &= hinterland(arranged, settings.reach)
    home = tinted_area(home, land, arranged)
    whole: list[Share] = [(home, None)]
    shares = shares_by_country(homes, home, arranged) if settings.by_country else whole
    borders = border_lines(foreign if settings.borders else [], land, home)
    return Ground(land, borders, divide(shares, arranged))


def survey(warp: Warp, settings: Settings) -> tuple[dict[str, BaseGeometry], BaseGeometry]:
    """The countries by name, and the inland waters."""
    river = warp.line(settings.river).buffer(RIVER_WIDTH / 2) if settings.river else shapely.Polygon()
    if settings.outlines == "none":
        return {}, river
    countries: dict[str, BaseGeometry] = {}
    for name, rings in load_outlines(COUNTRIES[settings.outlines]):
        # A far territory can have its country's name.
        countries[name] = warp.area(rings) | countries.get(name, shapely.Polygon())
    lakes = (warp.area(outline.rings) for outline in load_outlines(LAKES))
    return countries, shapely.union_all([river, *(lake for lake in lakes if lake.area > SMALLEST_LAKE)])


def border_lines(abroad: list[BaseGeometry], land: BaseGeometry, home: BaseGeometry) -> BaseGeometry:
    edges = shapely.union_all([shape.boundary for shape in abroad if shape.area], grid_size=BORDER_GRID)
    inland = (edges & land.buffer(-BORDER_INSET)) - home.buffer(BORDER_INSET)
    lines = shapely.get_parts(shapely.line_merge(inland))
    return shapely.MultiLineString([line for line in lines if line.length > SHORTEST_BORDER])


def hinterland(arranged: Arrangement, reach: int) -> BaseGeometry:
    """A smooth shape round the cities and links, which nobody will take for a border."""
    web = shapely.MultiLineString(list(arranged.points[arranged.network.links])).buffer(2 * reach)
    return shapely.MultiPolygon([shapely.Polygon(part.exterior) for part in polygons(web)]).buffer(-reach)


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


def shares_by_country(
    countries: list[BaseGeometry], home: BaseGeometry, arranged: Arrangement
) -> list[Share]:
    """Each country with its own cities. A halo at sea goes with its city."""
    cities = shapely.points(arranged.points)
    nearest = np.array([shapely.distance(country, cities) for country in countries]).argmin(axis=0)
    rest = home - shapely.union_all(countries)
    shares = [(country & home, nearest == at) for at, country in enumerate(countries)]
    return [*((area, own if own.any() else None) for area, own in shares if area.area), (rest, None)]


def divide(shares: list[Share], arranged: Arrangement) -> dict[str, BaseGeometry]:
    """Give each point to the region of the nearest city or name, among those that share its area."""
    network = arranged.network
    seeds, owners = np.vstack([arranged.points, arranged.labels.names[:, :2]]), np.array(network.ids * 2)
    home = shapely.union_all([area for area, _ in shares])
    reach = home.envelope.buffer(4 * REGION_ROUNDING)
    pieces: dict[str, list[BaseGeometry]] = {region: [] for region in network.board.region_ids}
    for area, cities in shares:
        counted = np.ones(len(seeds), dtype=bool) if cities is None else np.tile(cities, 2)
        diagram = shapely.voronoi_polygons(shapely.MultiPoint(seeds[counted]), extend_to=reach, ordered=True)
        for region in network.board.regions:
            own = np.isin(owners[counted], [city.id for city in region.cities])
            cells = shapely.union_all(shapely.get_parts(diagram)[own])
            pieces[region.id].append(rounded(cells, REGION_ROUNDING).buffer(-REGION_INSET) & area)
    regions = {region: welded(parts) for region, parts in pieces.items()}
    hand_over_scraps(regions, home, shapely.MultiPoint(arranged.points))
    return {region: without_specks(area) for region, area in regions.items()}


def welded(parts: list[BaseGeometry]) -> BaseGeometry:
    """One shape, without the hairlines at which its parts meet."""
    return parts[0] if len(parts) == 1 else shapely.union_all(parts).buffer(WELD).buffer(-WELD)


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
