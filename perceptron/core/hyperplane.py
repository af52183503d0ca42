"""One neuron: its score z = w·x + b, its output, and the boundary z = 0."""

import math

import numpy as np

from perceptron.core import rounding, validation
from perceptron.core.arrays import Floats, Mask

TIES = ("mistake", "positive", "negative")


def scores(X: Floats, w: Floats, b: float | Floats) -> Floats:
    """z = w·x + b for one point (d,) or many (n, d), with the sign that it has on paper.

    For k neurons at once, w is (d, k) and b is (k,). Nothing is validated.
    """
    z = np.asarray(X @ w + (b + 0.0))  # adding 0.0 turns -0.0 into 0.0
    return rounding.corrected(z, X, w, b) if z.size else z


def layer_scores(X: Floats, theta: Floats) -> Floats:
    """The score of every neuron in theta (k, d + 1): (k,) for one point, (n, k) for many."""
    return scores(X, theta[:, :-1].T, theta[:, -1])


def fires(z: Floats, tie: str) -> Mask:
    """Where the neuron outputs 1."""
    return z > 0 if tie == "negative" else z >= 0


def is_wrong(z: Floats, y: Floats, tie: str) -> Mask:
    """Where the output for the scores z differs from the labels y = ±1."""
    wrong: Mask = fires(z, tie) != (y > 0)
    return wrong


class Hyperplane:
    """The points where w·x + b = 0. The normal w points to the positive side.

    >>> line = Hyperplane([3, 4], -10)
    >>> float(line.score([0, 0])), float(line.distance([0, 0]))
    (-10.0, -2.0)
    """

    def __init__(self, w: object, b: object = 0.0) -> None:
        self.w = validation.vector("w", w)
        self.b = validation.number("b", b)

    def __repr__(self) -> str:
        return f"Hyperplane(w={self.w.tolist()}, b={self.b})"

    @property
    def norm(self) -> float:
        """The length ‖w‖."""
        return math.hypot(*self.w)

    @property
    def nearest_point(self) -> Floats:
        """The point of the boundary that is nearest to the origin, -b·w/‖w‖²."""
        return 0.0 - self.distance(np.zeros_like(self.w)) * (self.w / self.norm)

    def score(self, X: object) -> Floats:
        """w·x + b: a number for one point of shape (d,), or (n,) numbers for (n, d)."""
        points = validation.numbers("X", X)
        if points.ndim not in (1, 2) or points.shape[-1] != len(self.w):
            raise ValueError(
                f"X must have {len(self.w)} features, one a weight, but has shape {points.shape}"
            )
        return scores(points, self.w, self.b)[()]

    def distance(self, X: object) -> Floats:
        """The distance from the boundary, positive on the side that w points to."""
        if not self.w.any():
            raise ValueError("w is zero, so there is no boundary: every point scores b")
        return self.score(X) / self.norm
