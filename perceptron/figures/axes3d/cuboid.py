"""A box in three dimensions, and the piece of a plane that lies inside it."""

import math
from itertools import combinations, product
from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats, Mask
from perceptron.core.geometry import length

SIGNS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = [(i, j) for i, j in combinations(range(8), 2) if (i ^ j).bit_count() == 1]
"""Pairs of corners, as indices into `SIGNS`."""
UP = np.array([0.0, 0.0, 1.0])


def cross(u: Floats, v: Floats) -> Floats:
    """u × v, without the overhead of `np.cross`."""
    (a, b, c), (x, y, z) = u.tolist(), v.tolist()
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])


class Cuboid:
    def __init__(self, low: Floats, high: Floats) -> None:
        self.low, self.high = low, high
        self.centre: Floats = (low + high) / 2
        self.half: Floats = (high - low) / 2
        self.radius = length(self.half)
        self.corners = self.centre + SIGNS * self.half

    @classmethod
    def around(cls, low: Floats, high: Floats, margin: float) -> Self:
        """With a margin in proportion to the longest side, and no side much shorter than that."""
        centre, half = (low + high) / 2, (high - low) / 2
        furthest, longest = float(np.abs(centre).max()), float(half.max())
        longest = max(longest, 1e-9 * furthest, 1e-100) if longest else max(1.0, furthest / 2)
        half = np.maximum(half, 0.6 * longest) + margin * longest
        return cls(centre - half, centre + half)

    def holds(self, points: Floats) -> Mask:
        return np.asarray((np.abs(points - self.centre) <= self.half).all(axis=-1))

    def share_inside(self, start: Floats, reach: Floats, size: float = 1) -> float:
        """How much of the way from `start` to `start + reach` is in the box, shrunk to `size`."""
        sides = zip((start - self.centre).tolist(), reach.tolist(), self.half.tolist(), strict=True)
        shares = [(math.copysign(size * half, way) - at) / way for at, way, half in sides if way]
        return max(0.0, min([1.0, *shares]))


class Section(NamedTuple):
    """The plane normal·x + offset = 0, as far as it lies in a box."""

    box: Cuboid
    normal: Floats
    """The plane's normal, of length 1, or zero if there is no plane."""
    offset: float
    corners: Floats
    """The corners in order round the edge. There are none if the plane misses the box."""

    @classmethod
    def of(cls, box: Cuboid, w: Floats, b: float) -> Self:
        norm = length(w)
        if not norm:
            return cls(box, w, 0.0, np.empty((0, 3)))
        normal, offset = w / norm, float(b) / norm
        heights, corners = (box.corners @ normal + offset).tolist(), box.corners.tolist()
        crossings = []
        for i, j in EDGES:
            if (heights[i] < 0) != (heights[j] < 0):
                t = heights[i] / (heights[i] - heights[j])
                ends = zip(corners[i], corners[j], strict=True)
                crossings.append([p + t * (q - p) for p, q in ends])
        return cls(box, normal, offset, _in_order(crossings, int(np.abs(normal).argmax())))

    @property
    def seen(self) -> bool:
        return len(self.corners) > 0

    def foot(self, x: Floats) -> Floats:
        """The plane's nearest point."""
        return x - (float(self.normal @ x) + self.offset) * self.normal

    def hides(self, points: Floats, toward: Floats) -> Mask:
        """Which of the points (n, 3) it covers, for an eye far off in the direction `toward`."""
        facing = float(self.normal @ toward)
        if not self.seen or abs(facing) < 1e-4:
            return np.zeros(len(points), dtype=bool)
        ahead = (points @ self.normal + self.offset) / -facing
        return (ahead > 1e-9 * self.box.radius) & self.box.holds(points + ahead[:, None] * toward)


def _in_order(corners: list[list[float]], axis: int) -> Floats:
    """The corners of a convex polygon, by their bearing from its middle as seen along an axis."""
    if corners:
        i, j = (axis + 1) % 3, (axis + 2) % 3
        x, y = (sum(corner[k] for corner in corners) / len(corners) for k in (i, j))
        corners.sort(key=lambda corner: math.atan2(corner[j] - y, corner[i] - x))
    return np.array(corners).reshape(-1, 3)
