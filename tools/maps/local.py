"""Label a finished map in another language. The cities stay, and other labels move only to make room."""

from typing import NamedTuple

import numpy as np

from games.engines.power_grid.map import load_map
from games.ui.power_grid.layout import LINE_HEIGHT, Layout, Place
from games.ui.power_grid.local_layout import Changes
from tools.maps.geometry import boxes_at
from tools.maps.labels import Labels, place_labels
from tools.maps.network import Network
from tools.maps.review import Review, review
from tools.maps.settings import Settings

TRIES = 4


class Relabelled(NamedTuple):
    network: Network
    changes: Changes
    review: Review


def relabel(key: str, settings: Settings, layout: Layout, language: str) -> Relabelled:
    network = Network(load_map(key), settings, language)
    places = [layout.cities[city] for city in network.ids]
    points = np.array([(place.x, place.y) for place in places], dtype=float)
    familiar = {
        label: (place.name_x, place.name_y)
        for label, (place, wordings) in enumerate(zip(places, network.wordings, strict=True))
        if any(wording.lines == place.lines for wording in wordings)
    }
    if len(familiar) == len(places):
        return Relabelled(network, Changes(), review(network, points, _labels_of(layout, network)))
    familiar |= {len(places) + at: layout.costs[link] for at, link in enumerate(network.cost_keys)}
    tries = (place_labels(network, points, familiar, seed) for seed in range(TRIES))
    labels = min(tries, key=lambda labels: labels.penalty)
    return Relabelled(network, _changes(layout, network, labels), review(network, points, labels))


def _labels_of(layout: Layout, network: Network) -> Labels:
    places = [layout.cities[city] for city in network.ids]
    names = [(p.name_x, p.name_y, p.name_width / 2, LINE_HEIGHT * len(p.lines) / 2) for p in places]
    centres = np.reshape([layout.costs[link] for link in network.cost_keys], (-1, 2))
    costs = boxes_at(centres, network.cost_sizes)
    return Labels(np.array(names), [place.lines for place in places], costs, penalty=0)


def _changes(layout: Layout, network: Network, labels: Labels) -> Changes:
    changes = Changes()
    for city, (x, y, half_width, _), lines in zip(network.ids, labels.names, labels.lines, strict=True):
        name, usual = (int(x), int(y), int(half_width * 2), lines), layout.cities[city]
        if Place(usual.x, usual.y, *name) != usual:
            changes.names[city] = name
    for link, (x, y, _, _) in zip(network.cost_keys, labels.costs, strict=True):
        if (x, y) != layout.costs[link]:
            changes.costs[link] = int(x), int(y)
    return changes
