"""Push crowded cities apart while keeping them near their true places and bearings."""

from itertools import combinations

import numpy as np
from scipy.spatial import Delaunay

from tools.maps.geometry import Flags, Floats, Ints, boxes_at, gaps, passing, unit, ways_apart
from tools.maps.network import Network

SPREAD_STEPS = 600
GROWING_STEPS = 400  # clearances grow slowly, so that no city jumps over a link
SETTLE_STEPS = 120
LONGEST_STEP = 3
TWIN_OFFSET = 14
NEIGHBOURHOOD = 130

# Clearances, in px. The first two are between centres, across and down.
CITY_CLEARANCE = (84, 58)
LINKED_CLEARANCE = (100, 66)
CITY_TO_LINK = 12
NAME_TO_CITY = 22
NAME_TO_NAME = 16
NAME_TO_LINK = 4
TO_CORNER = 10
TO_EDGE = 12

# The share of a shortfall that one step makes up.
HOME_GAIN = 0.02
BEARING_GAIN = 0.025
CITY_GAIN = 0.3
LINK_GAIN = 0.25
NAME_GAIN = 0.15
NAME_LINK_GAIN = 0.35
EDGE_GAIN = 0.8


class Relaxation:
    def __init__(self, network: Network, homes: Floats, free: Flags) -> None:
        self.network = network
        self.homes = part_twins(network, homes)
        self.free = free
        self.pairs = neighbour_pairs(network, self.homes)
        self.bearings = unit(self.homes[self.pairs[:, 1]] - self.homes[self.pairs[:, 0]])
        self.clearances = np.where(network.linked[..., None], LINKED_CLEARANCE, CITY_CLEARANCE)

    def spread(self, points: Floats) -> Floats:
        """Make room for the capsules."""
        for step in range(1, SPREAD_STEPS + 1):
            room = np.full(len(points), min(1, step / GROWING_STEPS))
            points = self.move(points, self.city_forces(points, room))
        return points.round()

    def settle(self, points: Floats, names: Floats, room: Floats) -> Floats:
        """Make room for the names too, each of which moves with its city. `room` scales the clearances."""
        offsets, sizes = names[:, :2] - points, names[:, 2:] * 2
        for _ in range(SETTLE_STEPS):
            names = boxes_at(points + offsets, sizes)
            points = self.move(points, self.city_forces(points, room) + self.name_forces(points, names))
        return points.round()

    def move(self, points: Floats, forces: Floats) -> Floats:
        moved: Floats = points + forces.clip(-LONGEST_STEP, LONGEST_STEP) * self.free[:, None]
        return moved

    def city_forces(self, points: Floats, room: Floats) -> Floats:
        capsules = self.network.capsules(points)
        grown = boxes_at(points, (capsules[:, 2:] + CITY_TO_LINK) * 2 * room[:, None])
        return (
            HOME_GAIN * (self.homes - points)
            + BEARING_GAIN * self.keep_bearings(points)
            + CITY_GAIN * self.keep_apart(points, room)
            + LINK_GAIN * self.clear_links(points, grown, ~self.network.ends)
            + EDGE_GAIN * self.keep_inside(capsules)
        )

    def name_forces(self, points: Floats, names: Floats) -> Floats:
        distinct = self.network.distinct[..., None]
        off_cities = pushes(names, self.network.capsules(points), NAME_TO_CITY) * distinct
        off_names = pushes(names, names, NAME_TO_NAME) * distinct
        padded = boxes_at(names[:, :2], (names[:, 2:] + NAME_TO_LINK) * 2)
        off_links = self.clear_links(points, padded, np.ones_like(self.network.ends))
        crowding = off_cities.sum(axis=1) - off_cities.sum(axis=0) + off_names.sum(axis=1)
        forces: Floats = (
            NAME_GAIN * crowding + NAME_LINK_GAIN * off_links + EDGE_GAIN * self.keep_inside(names)
        )
        return forces

    def keep_apart(self, points: Floats, room: Floats) -> Floats:
        offsets = points[:, None] - points
        clearances = self.clearances * (room[:, None, None] + room[:, None]) / 2
        # The 3-norm makes the clear area a rounded box, like the capsule and its name.
        scaled = np.abs(offsets / clearances)
        distances = np.cbrt((scaled * scaled * scaled).sum(axis=-1)) + ~self.network.distinct
        forces: Floats = (offsets * (1 / distances - 1).clip(0)[..., None]).sum(axis=1)
        return forces

    def keep_bearings(self, points: Floats) -> Floats:
        spans = points[self.pairs[:, 1]] - points[self.pairs[:, 0]]
        errors = spans - self.bearings * np.abs((spans * self.bearings).sum(axis=1, keepdims=True))
        forces = np.zeros_like(points)
        np.add.at(forces, self.pairs[:, 0], errors)
        np.add.at(forces, self.pairs[:, 1], -errors)
        return forces

    def clear_links(self, points: Floats, boxes: Floats, counted: Flags) -> Floats:
        """Push each city's box off the links that cut it, and those links' ends the other way."""
        links = self.network.links
        gap, away, along = passing(boxes, points[links])
        shoves = away * ((-gap).clip(0) * counted)[..., None]
        forces: Floats = shoves.sum(axis=1)
        np.add.at(forces, links[:, 0], -np.einsum("blk,bl->lk", shoves, 1 - along))
        np.add.at(forces, links[:, 1], -np.einsum("blk,bl->lk", shoves, along))
        return forces

    def keep_inside(self, boxes: Floats) -> Floats:
        """Push boxes away from the frame's edges and the reserved corners."""
        centres, reach = boxes[:, :2], boxes[:, 2:] + TO_EDGE
        inwards = centres.clip(reach, self.network.size - reach) - centres
        forces: Floats = inwards + pushes(boxes, self.network.corners, TO_CORNER).sum(axis=1)
        return forces


def pushes(boxes: Floats, others: Floats, clearance: float) -> Floats:
    """The move that would take each box to this clearance from each other box."""
    shortfalls = np.maximum(clearance - gaps(boxes, others), 0)
    moves: Floats = ways_apart(boxes, others) * shortfalls[..., None]
    return moves


def part_twins(network: Network, points: Floats) -> Floats:
    """Start cities that share one spot each a little towards its own neighbours."""
    parted = points.copy()
    for city, point in enumerate(points):
        twins = (points == point).all(axis=1)
        if twins.sum() > 1:
            directions = unit(points[network.linked[city] & ~twins] - point)
            parted[city] += TWIN_OFFSET * unit(directions.sum(axis=0))
    return parted


def neighbour_pairs(network: Network, points: Floats) -> Ints:
    """The pairs of cities whose bearing a player would notice: those that are linked or close."""
    sides = (side for triangle in Delaunay(points).simplices for side in combinations(triangle, 2))
    close = [
        (one, other) for one, other in sides if np.linalg.norm(points[one] - points[other]) < NEIGHBOURHOOD
    ]
    return np.unique(np.sort(np.vstack([network.links, *close]), axis=1), axis=0)
