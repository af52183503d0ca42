"""Convex polygons and the flat boundaries that cut them, in any number of dimensions."""

import math

import numpy as np

from perceptron.core.arrays import Floats

Corners = list[list[float]]


def length(v: Floats) -> float:
    """‖v‖, without overflow or underflow on the way."""
    return math.hypot(*v.tolist())


def turned(v: Floats) -> Floats:
    """A vector of the plane, turned a quarter turn."""
    return np.array([-v[1], v[0]])


def foot(x: Floats, w: Floats, b: float) -> Floats:
    """The point of the boundary w·x + b = 0 that is nearest to x. Needs w ≠ 0."""
    norm = length(w)
    return x - (float(w @ x) + b) / norm * (w / norm)


def angle_between(u: Floats, v: Floats) -> float | None:
    """The angle between two vectors in degrees, or None if either is zero."""
    if not (length(u) and length(v)):
        return None
    u, v = u / length(u), v / length(v)
    return math.degrees(2 * math.atan2(length(u - v), length(u + v)))


def angle_from(start: Floats, x: Floats, w: Floats) -> float | None:
    """The angle between w and x, seen from `start`. None if x is there, to within rounding."""
    apart = length(x - start) > 1e-12 * max(length(x), length(start))
    return angle_between(w, x - start) if apart else None


def cut(polygon: Floats, w: Floats, b: float) -> tuple[Floats, Floats]:
    """The part of a convex polygon where w·x + b ≥ 0, and where its edges cross the boundary."""
    kept, crossings = _cut(polygon.tolist(), (polygon @ w + b).tolist())
    shape = -1, polygon.shape[1]
    return np.array(kept).reshape(shape), np.array(crossings).reshape(shape)


def overlap(polygon: Floats, window: Floats) -> Floats:
    """The part of a convex polygon of the plane that is inside another."""
    corners, frame = polygon.tolist(), window.tolist()
    middle_x, middle_y = (sum(values) / len(frame) for values in zip(*frame, strict=True))
    for index, (x0, y0) in enumerate(frame):
        x1, y1 = frame[index - 1]
        nx, ny = y1 - y0, x0 - x1
        if nx * (middle_x - x0) + ny * (middle_y - y0) < 0:  # The normal must point inwards.
            nx, ny = -nx, -ny
        corners, _ = _cut(corners, [nx * (x - x0) + ny * (y - y0) for x, y in corners])
    return np.array(corners).reshape(-1, 2)


def _cut(corners: Corners, z: list[float]) -> tuple[Corners, Corners]:
    """As `cut`, given each corner's score. For so few numbers, lists are quicker than arrays."""
    kept, crossings = [], []
    for i, (corner, here) in enumerate(zip(corners, z, strict=True)):
        before = z[i - 1]
        if (before < 0) != (here < 0):
            t = before / (before - here)
            crossings.append([p + t * (q - p) for p, q in zip(corners[i - 1], corner, strict=True)])
            kept.append(crossings[-1])
        if here >= 0:
            kept.append(corner)
    return kept, crossings


def nearest_on_segment(x: Floats, start: Floats, end: Floats) -> Floats:
    along = end - start
    squared = float(along @ along)
    t = float((x - start) @ along) / squared if squared else 0.0
    return start + min(max(t, 0.0), 1.0) * along


def convex_hull(points: Floats) -> Floats:
    """The corners of the hull of points in the plane, in order (quickhull)."""

    def beyond(start: Floats, end: Floats, candidates: Floats) -> list[Floats]:
        height = (candidates - start) @ turned(end - start)
        outside = height > 1e-12 * float((end - start) @ (end - start))
        if not outside.any():
            return [start]
        peak, candidates = candidates[height.argmax()], candidates[outside]
        return beyond(start, peak, candidates) + beyond(peak, end, candidates)

    if not len(points):
        return points
    order = points[:, 0] + 1j * points[:, 1]  # Complex numbers compare by x, then by y.
    first, last = points[order.argmin()], points[order.argmax()]
    return np.array(beyond(first, last, points) + beyond(last, first, points))
