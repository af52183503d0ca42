"""The score z = w·x + b as four moves of the plane, and a camera that keeps up with them."""

import math
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import length
from perceptron.core.text.numerals import round_step
from perceptron.figures.axes2d.plot import Plot, window_around
from perceptron.figures.drawing.labels import Box

LOW = 200
"""Pixels. A lower plot can't keep room for the sheet to turn in, so it backs off as that turns."""


class Morph(NamedTuple):
    """Turn about the origin, stretch and shift along the first axis, then flatten onto it."""

    angle: float
    stretch: float
    shift: float
    height: float

    @classmethod
    def of(cls, w: Floats, b: float, progress: float) -> Self:
        """At 0 nothing has moved. At 4 the point x has gone to (w·x + b, 0)."""
        turn, stretch, shift, flatten = (share(progress, move) for move in range(4))
        norm = length(w)
        angle = -math.atan2(w[1], w[0]) * turn if norm else 0.0
        return cls(angle, norm**stretch if norm else 1 - stretch, b * shift, 1 - flatten)

    def move(self, points: Floats) -> Floats:
        """Where these points (..., 2) have been moved to."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        matrix = [(self.stretch * cos, self.height * sin), (-self.stretch * sin, self.height * cos)]
        moved: Floats = points @ np.array(matrix) + (self.shift, 0.0)
        return moved


def share(progress: float, move: int) -> float:
    """How much of a move, counted from 0, has been made."""
    return min(max(progress - move, 0.0), 1.0)


class Sheet(NamedTuple):
    """A rectangle of the input plane around the data."""

    corners: Floats
    grid: Floats
    """Its ruled lines, (m, 2, 2)."""
    has_origin: bool
    """Whether the origin is near enough to be kept in view."""
    span: float
    """The greatest distance across all that is kept in view."""


@lru_cache(maxsize=2)
def sheet_of(problem: Problem) -> Sheet:
    x, y, half_width, half_height = window_around(*problem.bounds, 0.05)
    least = max(half_width / 3, half_height / 3, 1e-9 * abs(x), 1e-9 * abs(y), 1e-100)
    centre, half = np.array([x, y]), np.maximum((half_width, half_height), least)
    step = round_step(float(half.max()) / 5)
    first, last = np.floor((centre - half) / step), np.ceil((centre + half) / step)
    xs, ys = (np.arange(a, z + 1) * step for a, z in zip(first, last, strict=True))
    corners = np.array([(xs[0], ys[0]), (xs[-1], ys[0]), (xs[-1], ys[-1]), (xs[0], ys[-1])])
    grid = [[(at, ys[0]), (at, ys[-1])] for at in xs[1:-1]]
    grid += [[(xs[0], at), (xs[-1], at)] for at in ys[1:-1]]
    diagonal, reach = length(corners[2] - corners[0]), max(map(length, corners))
    near = reach < 2.5 * diagonal
    return Sheet(corners, np.array(grid), near, max(diagonal, reach) if near else diagonal)


def camera(box: Box, sheet: Sheet, morph: Morph, progress: float) -> Plot:
    """Equal axes. After the turn they hold still while the sheet fits, and then give way."""
    inner = box.inset(min(20, box.height / 8, box.width / 8))
    kept = np.vstack([sheet.corners, np.zeros(2)]) if sheet.has_origin else sheet.corners
    scale = min(inner.width, inner.height) / sheet.span
    tall = float(np.ptp(Morph(morph.angle, 1, 0, 1).move(kept)[:, 1]))
    snug = min(inner.width / sheet.span, inner.height / tall)
    # The sheet opens as large as it can be, and backs off to leave room for any turn.
    scale = snug if box.height < LOW else snug + (scale - snug) * share(progress, 0)
    # With the axis already in view, there is no need to follow the sheet down onto it.
    moved = (morph._replace(height=1.0) if sheet.has_origin else morph).move(kept)
    (left, low), (right, high) = moved.min(axis=0).tolist(), moved.max(axis=0).tolist()
    closer = min(1.0, 4 * morph.stretch) or 1.0  # Close in on a sheet that has all but vanished.
    middle = (left + right) / 2
    if sheet.has_origin:
        turned = Morph(morph.angle, closer, 0, 1).move(kept)[:, 0]
        middle = float(turned.min() + turned.max()) / 2
    threshold = middle * (1 - share(progress, 2))  # It comes into view with the shift.
    half = closer * inner.width / scale / 2
    left, right = min(left, middle - half, threshold), max(right, middle + half, threshold)
    across = inner.width / max(right - left, 1e-10 * abs(left), 1e-280)
    up = min(max(across, scale / 2), scale)
    return Plot(box, (left + right) / 2, (low + high) / 2, across, up)
