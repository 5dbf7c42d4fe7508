"""From degrees to the frame: project, fit the cities inside the margins, and even them out."""

import numpy as np
from scipy.special import ndtr

from tools.maps.geometry import Floats
from tools.maps.settings import Settings

MOST_STRETCH = 1.25
FARTHEST = 1.97  # from the centre; the opposite point of the globe is at 2
CROWD_RADIUS = 60  # px over which a city counts towards crowding


class Projection:
    def __init__(self, cities: Floats, settings: Settings) -> None:
        longitude, latitude = (cities.min(axis=0) + cities.max(axis=0)) / 2
        self.centre = np.radians([longitude if settings.meridian is None else settings.meridian, latitude])
        turn = np.radians(settings.north)
        self.rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        self.evening = np.array(settings.evening)
        self.low = np.array(settings.margins[:2])
        self.high = np.subtract(settings.size, settings.margins[2:])

        flat = self.flatten(cities)
        scale = (self.high - self.low) / np.ptp(flat, axis=0)
        self.scale = np.minimum(scale, scale.min() * MOST_STRETCH)
        self.shift = (self.low + self.high - (flat.min(axis=0) + flat.max(axis=0)) * self.scale) / 2
        self.cities = self.fit(cities)

    def flatten(self, degrees: Floats) -> Floats:
        """Lambert's azimuthal equal-area projection of a unit sphere, with y downwards."""
        east, north = np.radians(degrees[:, 0]) - self.centre[0], np.radians(degrees[:, 1])
        sine, cosine = np.sin(self.centre[1]), np.cos(self.centre[1])
        radius = np.sqrt(2 / (1 + sine * np.sin(north) + cosine * np.cos(north) * np.cos(east)))
        x = radius * np.cos(north) * np.sin(east)
        y = radius * (sine * np.cos(north) * np.cos(east) - cosine * np.sin(north))
        turned: Floats = np.column_stack([x, y]) @ self.rotation
        return turned

    def faces(self, degrees: Floats) -> bool:
        """Whether these points keep clear of the far side of the globe, which is smeared round the rim."""
        return bool(np.linalg.norm(self.flatten(degrees), axis=1).max() < FARTHEST)

    def fit(self, degrees: Floats) -> Floats:
        fitted: Floats = self.flatten(degrees) * self.scale + self.shift
        return fitted

    def even(self, points: Floats) -> Floats:
        """Blend each coordinate with its rank among the cities, which gives crowded bands more room."""
        first, last = self.rank(np.array([self.cities.min(axis=0), self.cities.max(axis=0)]))
        ranked = self.low + (self.rank(points) - first) / (last - first) * (self.high - self.low)
        blended: Floats = points + self.evening * (ranked - points)
        return blended

    def rank(self, points: Floats) -> Floats:
        shares: Floats = ndtr((points[:, None] - self.cities) / CROWD_RADIUS).mean(axis=1)
        return shares
