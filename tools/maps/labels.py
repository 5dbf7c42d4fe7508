"""Choose a spot for every name and every cost, by annealing. Labels are numbered names first."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from games.ui.power_grid.layout import CITY_HEIGHT
from tools.maps.geometry import Flags, Floats, Ints, frame_gaps, gaps, passing
from tools.maps.names import Wording
from tools.maps.network import Network

SWEEPS = 120
HOTTEST, COLDEST = 12, 0.05
SHORTLIST = 12  # spots of each label that go into the annealing
COST_STOPS = np.linspace(0.2, 0.8, 25)

# Distances, in px.
NAME_ABOVE = 2
NAME_BESIDE = 4
TOUCHING = 1
EDGE_MARGIN = 4
CLEARLY_APART = 22  # a name any nearer to another city could be taken for that city's
NAME_MARGIN = 14  # two names any nearer could be read as one
LABEL_MARGIN = 7
LINK_MARGIN = 3

# Penalties.
FAULT = 200  # anything that the tests forbid
AMBIGUOUS_NAME = 40
NAME_ON_OWN_LINK = 4
NAME_ON_OTHER_LINK = 12
NAME_ON_LINK_PER_PX = 1.5
RUN_TOGETHER = 12
NEAR_LINK = 2
CROWDED = 4
OFF_MIDDLE = 6
SECOND_LINE = 1.5
BELOW = 0.4
OFF_CENTRE_PER_PX = 0.05
BESIDE = 1.2
BESIDE_PER_PX = 0.2
UNFAMILIAR = 3


class Spot(NamedTuple):
    box: tuple[float, float, float, float]
    penalty: float
    lines: tuple[str, ...] = ()


class Labels(NamedTuple):
    names: Floats
    lines: list[tuple[str, ...]]
    costs: Floats
    penalty: float


def place_labels(
    network: Network, points: Floats, familiar: Mapping[int, tuple[int, int]], seed: int
) -> Labels:
    """Label the map. A label in `familiar` keeps that centre unless it has a reason to move."""
    spots = list(all_spots(network, points))
    owners = np.repeat(np.arange(len(spots)), [len(choices) for choices in spots])
    flat = [spot for choices in spots for spot in choices]
    boxes = np.array([spot.box for spot in flat])
    penalties = np.array([spot.penalty for spot in flat]) + site_penalties(network, points, boxes, owners)
    for label, centre in familiar.items():
        penalties += UNFAMILIAR * ((owners == label) & (boxes[:, :2] != centre).any(axis=1))

    by_label = [np.flatnonzero(owners == label) for label in range(len(spots))]
    kept = np.concatenate([own[penalties[own].argsort(kind="stable")[:SHORTLIST]] for own in by_label])
    clashes = clash_penalties(boxes[kept], owners[kept], len(points))
    picks = anneal(penalties[kept].reshape(-1, SHORTLIST), clashes, seed)
    total = penalties[kept[picks]].sum() + clashes[np.ix_(picks, picks)].sum() / 2
    names, costs = np.split(kept[picks], [len(points)])
    return Labels(boxes[names], [flat[index].lines for index in names], boxes[costs], float(total))


def all_spots(network: Network, points: Floats) -> Iterator[list[Spot]]:
    for capsule, wordings in zip(network.capsules(points), network.wordings, strict=True):
        yield [spot for wording in wordings for spot in name_spots(capsule, wording)]
    priced = network.links[: len(network.cost_keys)]
    for (start, end), (width, height) in zip(points[priced], network.cost_sizes, strict=True):
        centres = (start + COST_STOPS[:, None] * (end - start)).round()
        yield [
            Spot((x, y, width / 2, height / 2), OFF_MIDDLE * abs(stop - 0.5))
            for (x, y), stop in zip(centres, COST_STOPS, strict=True)
        ]


def name_spots(capsule: Floats, wording: Wording) -> Iterator[Spot]:
    """Rows of spots above and below the capsule, and columns on each side."""
    x, y, radius, _ = capsule
    half_width, half_height = wording.width / 2, wording.height / 2
    rise = CITY_HEIGHT / 2 + NAME_ABOVE + half_height
    offsets = [
        (slide, side * rise, OFF_CENTRE_PER_PX * abs(slide) + BELOW * (side > 0))
        for side in (-1, 1)
        for slide in np.linspace(-1, 1, 13) * (half_width + radius / 2)
    ]
    offsets += [
        (side * np.ceil(radius + NAME_BESIDE + half_width), slide, BESIDE + BESIDE_PER_PX * abs(slide))
        for side in (1, -1)
        for slide in np.linspace(-1, 1, 5) * CITY_HEIGHT / 2
    ]
    for across, down, penalty in offsets:
        box = (round(x + across), round(y + down), half_width, half_height)
        yield Spot(box, penalty + SECOND_LINE * (len(wording.lines) - 1), wording.lines)


def nearness(gap: Floats, margin: float) -> Floats:
    """0 at the margin or beyond, rising to 1 on contact."""
    return (1 - gap / margin).clip(0, 1)


def site_penalties(network: Network, points: Floats, boxes: Floats, owners: Ints) -> Floats:
    """What each spot costs whatever the other labels do."""
    cities = len(points)
    to_cities = gaps(boxes, network.capsules(points))
    to_cities[owners[:, None] == np.arange(cities)] = np.inf
    to_links = passing(boxes, points[network.links]).gap
    to_links[owners[:, None] == cities + np.arange(len(network.links))] = np.inf

    faults = (to_cities < TOUCHING).sum(axis=1) + (gaps(boxes, network.corners) < TOUCHING).sum(axis=1)
    faults += frame_gaps(boxes, network.size) < EDGE_MARGIN
    penalties: Floats = FAULT * faults + NEAR_LINK * nearness(to_links, LINK_MARGIN).sum(axis=1)
    names = owners < cities
    penalties[names] += name_penalties(to_cities[names], to_links[names], network.ends[owners[names]])
    penalties[~names] += cost_penalties(to_cities[~names], to_links[~names])
    return penalties


def name_penalties(to_cities: Floats, to_links: Floats, own_links: Flags) -> Floats:
    ambiguity = AMBIGUOUS_NAME * nearness(to_cities, CLEARLY_APART) ** 2
    # A link that vanishes under a name seems to end at that city, which misleads if it does not.
    hiding = np.where(own_links, NAME_ON_OWN_LINK, NAME_ON_OTHER_LINK) - NAME_ON_LINK_PER_PX * to_links
    penalties: Floats = ambiguity.sum(axis=1) + hiding.sum(axis=1, where=to_links < 0)
    return penalties


def cost_penalties(to_cities: Floats, to_links: Floats) -> Floats:
    crowding = CROWDED * nearness(to_cities, LABEL_MARGIN)
    penalties: Floats = crowding.sum(axis=1) + FAULT * (to_links < TOUCHING).sum(axis=1)
    return penalties


def clash_penalties(boxes: Floats, owners: Ints, cities: int) -> Floats:
    """What each pair of spots costs if both are taken."""
    apart = gaps(boxes, boxes)
    penalties: Floats = FAULT * (apart < TOUCHING) + CROWDED * nearness(apart, LABEL_MARGIN)
    names = np.ix_(owners < cities, owners < cities)
    penalties[names] += RUN_TOGETHER * nearness(apart[names], NAME_MARGIN)
    penalties[owners[:, None] == owners] = 0
    return penalties


def anneal(penalties: Floats, clashes: Floats, seed: int) -> Ints:
    """Pick one spot from each row of `penalties`. The picks count through the rows, as `clashes` does."""
    random = np.random.default_rng(seed)
    picks: Ints = np.arange(len(penalties)) * SHORTLIST
    felt = penalties.ravel() + clashes[picks].sum(axis=0)
    for temperature in np.geomspace(HOTTEST, COLDEST, SWEEPS):
        # The least of the penalties minus Gumbel noise is a draw from the Boltzmann distribution.
        for label, noise in enumerate(temperature * random.gumbel(size=penalties.shape)):
            first = label * SHORTLIST
            pick = first + (felt[first : first + SHORTLIST] - noise).argmin()
            if pick != picks[label]:
                felt += clashes[pick] - clashes[picks[label]]
                picks[label] = pick
    return picks
