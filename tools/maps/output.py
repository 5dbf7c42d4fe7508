"""The text of a map's two files: the layout as JSON and the ground as SVG."""

import json

import msgspec
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from games.ui.power_grid.layout import Layout, Place
from games.ui.power_grid.local_layout import Changes
from tools.maps.arrange import Arrangement
from tools.maps.ground import Ground, heart
from tools.maps.settings import Settings

# How far, in px, a drawn line may stray from the true one.
COAST_TOLERANCE = 0.5
BORDER_TOLERANCE = 1


def make_layout(arranged: Arrangement, ground: Ground, settings: Settings) -> Layout:
    network, labels, centres = arranged.network, arranged.labels, arranged.label_centres()
    cities = zip(network.ids, arranged.points, labels.names[:, 2] * 2, labels.lines, strict=True)
    return Layout(
        *settings.size,
        north=settings.north,
        controls=settings.controls,
        legend=settings.legend,
        cities={
            city: Place(int(x), int(y), *centres[city], int(width), lines)
            for city, (x, y), width, lines in cities
        },
        costs={key: centres[key] for key in network.cost_keys},
        regions={region: heart(shape, settings.size) for region, shape in ground.regions.items()},
    )


def layout_json(layout: Layout | Changes) -> str:
    """One city, cost or region a line, so that a diff shows what moved."""
    fields = []
    for name, value in msgspec.to_builtins(layout).items():
        if value and isinstance(value, dict):
            rows = (f'    "{key}": {json.dumps(item, ensure_ascii=False)}' for key, item in value.items())
            fields.append(f'  "{name}": {{\n' + ",\n".join(rows) + "\n  }")
        else:
            fields.append(f'  "{name}": {json.dumps(value)}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def changes_json(by_language: dict[str, Changes]) -> str:
    """One label a line, as in a layout."""
    tables = (f'"{language}": {layout_json(changes).rstrip()}' for language, changes in by_language.items())
    return "{\n" + ",\n".join(tables) + "\n}\n"


def ground_svg(ground: Ground, size: tuple[int, int]) -> str:
    borders = shapely.get_parts(shapely.transform(ground.borders.simplify(BORDER_TOLERANCE), np.round))
    rows = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}">',
        area_path("land", ground.land),
        *([f'<path id="borders" d="{"".join(map(line_data, borders))}"/>'] if len(borders) else []),
        *(area_path(f"region-{region}", shape) for region, shape in ground.regions.items()),
        "</svg>",
    ]
    return "\n".join(rows) + "\n"


def area_path(name: str, area: BaseGeometry) -> str:
    rings = shapely.get_rings(shapely.get_parts(area.simplify(COAST_TOLERANCE)))
    data = "".join(line_data(shapely.LineString(ring.coords[:-1])) + "z" for ring in rings)
    return f'<path id="{name}" fill-rule="evenodd" d="{data}"/>'


def line_data(line: BaseGeometry) -> str:
    # Round before taking differences, so that errors do not add up along the line.
    tenths = (shapely.get_coordinates(line) * 10).round().astype(int)
    start, steps = (
        " ".join(f"{value / 10:g}" for value in part.ravel()) for part in (tenths[0], np.diff(tenths, axis=0))
    )
    return f"M{start}l{steps}".replace(" -", "-")
