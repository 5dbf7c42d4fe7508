"""Arrange a map: move the cities and choose the labels in turn, and keep the best round."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from games.engines.power_grid.map import load_map
from tools.maps.geometry import Flags, Floats
from tools.maps.labels import Labels, place_labels
from tools.maps.network import Network
from tools.maps.projection import Projection
from tools.maps.relax import Relaxation
from tools.maps.review import Review, review
from tools.maps.settings import load_settings

ROUNDS = 20
MORE_ROOM = 1.04  # for a city that is still cramped after a round
MOST_ROOM = 1.5


@dataclass(frozen=True)
class Arrangement:
    network: Network
    projection: Projection
    points: Floats
    labels: Labels
    review: Review

    def label_centres(self) -> dict[str, tuple[int, int]]:
        """The centre of each name by its city's id, and of each cost by its link's key."""
        boxes = np.vstack([self.labels.names, self.labels.costs])
        keys = self.network.ids + self.network.cost_keys
        return {key: (int(x), int(y)) for key, (x, y, _, _) in zip(keys, boxes, strict=True)}


@cache
def arrange(key: str) -> Arrangement:
    settings = load_settings()[key]
    network = Network(load_map(key), settings)
    model = arrange(settings.like) if settings.like else None
    projection = model.projection if model else Projection(network.degrees, settings)
    return min(
        rounds(network, projection, model),
        key=lambda arranged: (arranged.review.at_fault.sum(), arranged.labels.penalty),
    )


def rounds(network: Network, projection: Projection, model: Arrangement | None) -> Iterator[Arrangement]:
    homes = projection.even(projection.fit(network.degrees))
    relaxation = Relaxation(network, homes, free_cities(network, model))
    points = relaxation.homes.copy()
    familiar = {}
    if model:
        for city in np.flatnonzero(~relaxation.free):
            points[city] = model.points[model.network.ids.index(network.ids[city])]
        centres = model.label_centres()
        familiar = {
            label: centres[key] for label, key in enumerate(network.ids + network.cost_keys) if key in centres
        }
    points = relaxation.spread(points)
    room = np.ones(len(points))
    for seed in range(ROUNDS):
        labels = place_labels(network, points, familiar, seed)
        findings = review(network, points, labels)
        yield Arrangement(network, projection, points, labels, findings)
        cramped = findings.at_fault | findings.name_on_link | findings.name_ambiguous
        room[cramped] = np.minimum(room[cramped] * MORE_ROOM, MOST_ROOM)
        points = relaxation.settle(points, labels.names, room)


def free_cities(network: Network, model: Arrangement | None) -> Flags:
    """The cities that may move: those that the model lacks, and their neighbours."""
    new = ~np.isin(network.ids, model.network.ids if model else [])
    return new | (network.linked @ new)
