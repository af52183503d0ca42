"""A sheet that bends: a fine mesh of the input plane, drawn wherever its knots have gone."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.data.feature_maps import with_derived
from perceptron.core.data.problem import Problem
from perceptron.figures.axes2d.plot import window_around
from perceptron.figures.drawing.pen import Pen

SQUARES = 14
"""Along a side, between the ruled lines."""


class Mesh(NamedTuple):
    knots: Floats
    """What the network sees at each, row by row."""
    cells: Ints
    """The four knots of each, anticlockwise."""
    rulings: Ints
    """The knots along each ruled line."""
    rim: Ints


@lru_cache(maxsize=4)
def mesh_of(problem: Problem, fineness: int) -> Mesh:
    """Around the points of two inputs, with `fineness` cells along the side of a ruled square."""
    low, high = (bound[:2] for bound in problem.bounds)
    x, y, half_width, half_height = window_around(low, high, 0.5 if len(problem.y) < 9 else 0.1)
    side = SQUARES * fineness + 1
    across, up = np.meshgrid(np.linspace(-1, 1, side), np.linspace(-1, 1, side))
    inputs = np.column_stack([x + half_width * across.ravel(), y + half_height * up.ravel()])
    at = np.arange(side * side).reshape(side, side)
    cells = np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], axis=-1).reshape(-1, 4)
    inner = slice(fineness, -1, fineness)
    rulings, rim = np.vstack([at[inner], at.T[inner]]), np.array([*at[[0, -1]], *at.T[[0, -1]]])
    return Mesh(with_derived(inputs, problem.derived), cells, rulings, rim)


def face_up(pixels: Floats, cells: Ints) -> Mask:
    """Which cells still run anticlockwise on the screen. The rest have been turned over."""
    x, y = pixels[:, 0].take(cells.T), pixels[:, 1].take(cells.T)
    up: Mask = (x[2] - x[0]) * (y[3] - y[1]) <= (y[2] - y[0]) * (x[3] - x[1])
    return up


def fill(pen: Pen, pixels: Floats, cells: Ints, height: Floats, colour: str) -> None:
    """The parts of these cells where `height`, known at each knot, is 0 or more."""
    heights = height.take(cells)
    inside = heights >= 0
    count = inside.sum(axis=1)
    whole, cut = cells[count == 4], (count > 0) & (count < 4)
    # Each side of a cut cell gives its first knot if that is inside, and any crossing.
    corners, here, kept = pixels[cells[cut]], heights[cut], inside[cut]
    ahead = [1, 2, 3, 0]
    crossed = kept != kept[:, ahead]
    share = here / np.where(crossed, here - here[:, ahead], np.inf)
    crossings = corners + share[..., None] * (corners[:, ahead] - corners)
    wanted = np.stack([kept, crossed], axis=2).reshape(-1, 8)
    pieces = np.stack([corners, crossings], axis=2).reshape(-1, 8, 2)[wanted]
    points = np.concatenate([pixels.take(whole.ravel(), axis=0), pieces])
    if len(points):
        sizes = np.concatenate([np.full(len(whole), 4), wanted.sum(axis=1)])
        codes = np.full(len(points), Path.LINETO)
        codes[sizes.cumsum() - sizes] = Path.MOVETO
        pen.path(Path(points, codes), fill=colour, smooth=False)


def stroke(pen: Pen, pixels: Floats, lines: Ints, pieces: Ints, colour: str, width: float) -> None:
    """Lines through knots, broken wherever two neighbours are on different pieces of the sheet."""
    codes = np.full(lines.shape, Path.MOVETO)
    codes[:, 1:][pieces[lines[:, 1:]] == pieces[lines[:, :-1]]] = Path.LINETO
    pen.trace(pixels.take(lines.ravel(), axis=0), codes.ravel(), colour, width)
