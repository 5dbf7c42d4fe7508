"""A schematic map: numbered spaces on an island, in the rows and columns of its `grid` setting."""

import numpy as np
import shapely

from games.engines.power_grid.map import load_map
from games.ui.power_grid.layout import Layout, Place
from tools.maps.ground import Ground, heart, polygons, rounded
from tools.maps.settings import Settings
from tools.maps.warp import BLEED

PARK = "~"

# In px.
SHORE = 30  # from a space's middle to the water
SMOOTHING = 150
PARK_INSET = 6
PARK_ROUNDING = 10


def draw_grid(key: str, settings: Settings) -> tuple[Layout, Ground]:
    board = load_map(key)
    (region,) = board.regions
    rows = [row.split() for row in settings.grid.splitlines()]
    low, high = np.array(settings.margins[:2]), np.subtract(settings.size, settings.margins[2:])
    pitch = (high - low) // (len(rows[0]) - 1, len(rows) - 1)
    cells = [(cell, low + pitch * (x, y)) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    points = {cell: (int(x), int(y)) for cell, (x, y) in cells}
    spaces = {city.id: points[city.name.split()[-1]] for city in region.cities}

    streets = shapely.MultiLineString([(spaces[one], spaces[other]) for one, other, _ in board.links])
    # The island goes on beyond the top of the frame.
    top = [x for x, y in spaces.values() if y == low[1]]
    uptown = shapely.box(min(top), -BLEED - SHORE, max(top), low[1])
    (outline,) = polygons((streets | uptown).buffer(SHORE + SMOOTHING))
    island = shapely.Polygon(outline.exterior).buffer(-SMOOTHING)
    lawns = [shapely.box(*(at - pitch / 2), *(at + pitch / 2)) for cell, at in cells if cell == PARK]
    park = rounded(shapely.union_all(lawns).buffer(-PARK_INSET), PARK_ROUNDING)
    tinted = (island & shapely.box(0, low[1] - SHORE, *settings.size)) - park
    ground = Ground(island, shapely.MultiLineString(), {region.id: tinted})
    layout = Layout(
        *settings.size,
        north=settings.north,
        controls=settings.controls,
        legend=settings.legend,
        cities={city: Place(x, y, x, y, 0, ()) for city, (x, y) in spaces.items()},
        costs={},
        regions={region.id: heart(tinted, settings.size)},
    )
    return layout, ground
