"""The weights that get every point right, in the plane of (w₁, w₂) at one bias b.

A point x with the label y = ±1 asks that y·(w·x + b) > 0: one side of a line in that plane.
"""

from functools import lru_cache

import numpy as np

from perceptron.core import margin
from perceptron.core.arrays import Floats, Ints
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import convex_hull, cut

FEW = 1000
"""So many points cost less to check than their hull does to find."""


@lru_cache(maxsize=2)
def deciding(problem: Problem) -> Ints:
    """Training points that decide for all the others: get these right, and all are right.

    A class is on one side of a line if its hull's corners are. The origin is left out, since no
    w changes its score.
    """
    movable = problem.training[problem.examples[0].any(axis=1)]
    if len(movable) <= FEW:
        return movable
    classes = [movable[problem.y[movable] == label] for label in (-1, 1)]
    return np.concatenate([c[_corners(problem.X[c])] for c in classes if len(c)])


def _corners(points: Floats) -> Ints:
    points = points / abs(points).max()
    places = points[:, 0] + 1j * points[:, 1]
    return np.array([(places == complex(*corner)).argmax() for corner in convex_hull(points)])


@lru_cache(maxsize=2)
def at_origin(problem: Problem) -> Ints:
    """The training points at x = 0, which b alone gets right or wrong."""
    return problem.training[~problem.examples[0].any(axis=1)]


def common_part(polygon: Floats, normals: Floats, offsets: Floats) -> tuple[Floats, list[int]]:
    """The part of a convex polygon where every normal·p + offset ≥ 0, and which of them cut it.

    The deepest cut goes first, so few are needed.
    """
    cutters: list[int] = []
    while len(polygon) and len(offsets):
        depths = (polygon @ normals.T).min(axis=0) + offsets
        depths[cutters] = 0
        deepest = int(depths.argmin())
        if depths[deepest] >= 0:
            break
        polygon, _ = cut(polygon, normals[deepest], float(offsets[deepest]))
        cutters.append(deepest)
    return polygon, cutters


def solution_at(problem: Problem, b: float) -> Floats | None:
    """A w that, with this b, puts every deciding point strictly on its side; None if none does.

    Scaling (w, b) changes no decision, so only the sign of b needs a search.
    """
    w = _solution(problem, float(np.sign(b)))
    return None if w is None else w * (abs(b) or 1.0)


@lru_cache(maxsize=6)
def _solution(problem: Problem, sign: float) -> Floats | None:
    X, y = problem.X[deciding(problem)], problem.y[deciding(problem)]
    if (y == sign).all():
        return np.zeros(2)
    if sign:  # The origin scores b, so to fix b's sign is to give the origin a label.
        X, y = np.vstack([X, np.zeros(2)]), np.append(y, sign)
    line = margin.widest(X, y, bool(sign)).hyperplane
    if line is None:
        return None
    with np.errstate(over="ignore"):
        return (line.w / (abs(line.b) or 1.0)).clip(-1e100, 1e100)
