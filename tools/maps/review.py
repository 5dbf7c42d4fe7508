"""Find what is wrong with a labelled map. Each finding is a flag for every city."""

from typing import NamedTuple

import numpy as np

from tools.maps.geometry import Flags, Floats, crossings, frame_gaps, gaps, passing
from tools.maps.labels import Labels
from tools.maps.network import Network

AMBIGUOUS_WITHIN = 14  # px from a name to another city; its own is 2 to 5 px away


class Review(NamedTuple):
    at_fault: Flags  # the city, its name or one of its links breaks a rule
    name_on_link: Flags
    name_ambiguous: Flags


def review(network: Network, points: Floats, labels: Labels) -> Review:
    capsules, lines = network.capsules(points), points[network.links]
    boxes = np.vstack([capsules, labels.names, labels.costs])
    misplaced = (
        ((gaps(boxes, boxes) < 0) & ~np.eye(len(boxes), dtype=bool)).any(axis=1)
        | (gaps(boxes, network.corners) < 0).any(axis=1)
        | (frame_gaps(boxes, network.size) < 0)
    )
    bad_capsules, bad_names, bad_costs = np.split(misplaced, [len(points), 2 * len(points)])
    over_link = ((passing(capsules, lines).gap < 0) & ~network.ends).any(axis=1)
    own_links = np.eye(len(bad_costs), len(lines), dtype=bool)
    stray_costs = ((passing(labels.costs, lines).gap < 0) & ~own_links).any(axis=1)
    bad_links = np.any(crossings(lines), axis=1)
    bad_links[: len(bad_costs)] |= bad_costs | stray_costs
    return Review(
        at_fault=bad_capsules | bad_names | over_link | (network.ends @ bad_links),
        name_on_link=np.any(passing(labels.names, lines).gap < 0, axis=1),
        name_ambiguous=np.any((gaps(labels.names, capsules) < AMBIGUOUS_WITHIN) & network.distinct, axis=1),
    )
