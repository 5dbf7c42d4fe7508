"""Carry outlines into the frame the way the cities went, so that a port stays on its coast."""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy.interpolate import RBFInterpolator, make_interp_spline
from shapely.geometry.base import BaseGeometry

from tools.maps.arrange import Arrangement
from tools.maps.geometry import Floats

BLEED = 200  # px of land beyond the frame, for windows of another shape
STILL_BEYOND = 260  # px outside the frame at which the land no longer follows the cities
STEPS = 8  # small steps keep the land from folding over itself
LONGEST_EDGE = 5


class Warp:
    def __init__(self, arranged: Arrangement) -> None:
        size = np.array(arranged.network.size)
        self.projection = arranged.projection
        self.sheet = surround(size, np.full(2, BLEED))
        # Evening draws distant land in, so more than the sheet is needed before it.
        self.source = surround(size, STILL_BEYOND / (1 - self.projection.evening))

        # Cities that share one spot move it to their middle.
        spots, spot_of = np.unique(arranged.network.degrees, axis=0, return_inverse=True)
        moved = [arranged.points[spot_of.ravel() == spot].mean(axis=0) for spot in range(len(spots))]
        pins = shapely.get_coordinates(surround(size, np.full(2, STILL_BEYOND)).segmentize(STILL_BEYOND))[1:]
        start = np.vstack([self.projection.even(self.projection.fit(spots)), pins])
        stride = (np.vstack([moved, pins]) - start) / STEPS
        self.steps = [
            RBFInterpolator(start + stride * step, stride, kernel="linear", smoothing=1)
            for step in range(STEPS)
        ]

    def area(self, rings: list[Floats]) -> BaseGeometry:
        """The part of the sheet that lies inside these rings of longitudes and latitudes."""
        fitted = [
            self.projection.fit(ring) for ring in rings if len(ring) > 3 and self.projection.faces(ring)
        ]
        near = [ring for ring in fitted if shapely.contains_xy(self.source, ring).any()]
        shape = shapely.union_all([shapely.Polygon(ring).buffer(0) for ring in near]) & self.source
        if shape.is_empty:
            return shape
        return shapely.transform(shape.segmentize(LONGEST_EDGE), self.carry).buffer(0) & self.sheet

    def line(self, degrees: Sequence[tuple[float, float]]) -> BaseGeometry:
        """A smooth line through these longitudes and latitudes."""
        points = self.carry(self.projection.fit(np.array(degrees)))
        along = np.arange(len(points))
        return shapely.LineString(
            make_interp_spline(along, points)(np.linspace(0, along[-1], 12 * len(along)))
        )

    def carry(self, points: Floats) -> Floats:
        # A matrix product may round a ring's last point otherwise than its first, so each goes only once.
        distinct, places = np.unique(points, axis=0, return_inverse=True)
        distinct = self.projection.even(distinct)
        for step in self.steps:
            distinct = distinct + step(distinct)
        return distinct[places.ravel()]


def surround(size: Floats, margin: Floats) -> shapely.Polygon:
    return shapely.Polygon.from_bounds(*-margin, *(size + margin))
