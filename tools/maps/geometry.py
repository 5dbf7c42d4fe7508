"""Distances between many boxes and lines at once.

A box is a row of centre x, centre y, half width and half height. A line is its two ends.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


def boxes_at(centres: Floats, sizes: ArrayLike) -> Floats:
    return np.hstack([centres, np.broadcast_to(sizes, centres.shape) / 2])


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def axis_gaps(boxes: Floats, others: Floats) -> tuple[Floats, Floats]:
    """The horizontal and the vertical gap between each box and each other box."""
    across, down = (
        np.abs(boxes[:, None, axis] - others[:, axis]) - boxes[:, None, axis + 2] - others[:, axis + 2]
        for axis in (0, 1)
    )
    return across, down


def gaps(boxes: Floats, others: Floats) -> Floats:
    """The distance between each box and each other box; negative where they overlap."""
    across, down = axis_gaps(boxes, others)
    return np.where((across > 0) & (down > 0), np.sqrt(across**2 + down**2), np.maximum(across, down))


def ways_apart(boxes: Floats, others: Floats) -> Floats:
    """The direction in which each box gets away from each other box fastest."""
    across, down = axis_gaps(boxes, others)
    apart = np.stack([across, down], axis=-1)
    weights = np.where(
        (apart > 0).any(-1, keepdims=True), apart.clip(0), apart == apart.max(-1, keepdims=True)
    )
    return unit(weights * np.sign(boxes[:, None, :2] - others[:, :2]))


def frame_gaps(boxes: Floats, size: tuple[int, int]) -> Floats:
    """Each box's distance from the nearest edge of the frame; negative where it sticks out."""
    nearest: Floats = (np.minimum(boxes[:, :2], size - boxes[:, :2]) - boxes[:, 2:]).min(axis=1)
    return nearest


class Passing(NamedTuple):
    """How each line passes each box."""

    gap: Floats  # negative where the line cuts the box
    away: Floats  # the direction, square to the line, in which the box gets clear
    along: Floats  # where the box is: 0 at the line's first end, 1 at its second


def passing(boxes: Floats, lines: Floats) -> Passing:
    spans = lines[:, 1] - lines[:, 0]
    normals = unit(spans)[:, ::-1] * (1, -1)
    offsets = boxes[:, None, :2] - lines[:, 0]
    sideways = np.einsum("blk,lk->bl", offsets, normals)
    depth = boxes[:, 2:] @ np.abs(normals).T - np.abs(sideways)
    # Separating axes: a box clears a line across the line, horizontally or vertically.
    across, down = axis_gaps(boxes, boxes_at(lines.mean(axis=1), np.abs(spans)))
    return Passing(
        gap=np.maximum(-depth, np.maximum(across, down)),
        away=np.sign(sideways)[..., None] * normals,
        along=(np.einsum("blk,lk->bl", offsets, spans) / (spans**2).sum(axis=1)).clip(0, 1),
    )


def crossings(lines: Floats) -> Flags:
    """Which pairs of lines cross. Lines that only share an end do not."""
    spans = lines[:, 1] - lines[:, 0]
    ends = lines[None] - lines[:, None, None, 0]
    sides = spans[:, None, None, 0] * ends[..., 1] - spans[:, None, None, 1] * ends[..., 0]
    straddles: Flags = sides.prod(axis=-1) < 0
    return straddles & straddles.T
