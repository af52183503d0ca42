"""Points labelled by a hidden target: a random true boundary, in 2 to 100 dimensions.

In the plane this is the experiment of Learning From Data: points uniform in [−1, 1]², and a line
through two random points. Each function takes many seeds, and its first axis is the seed's.

Numbers are counted in thousandths. Floats add whole numbers exactly, so a label is the same on
every machine.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CLASSES, Recipe
from perceptron.core.data.dataset import Dataset
from perceptron.core.text.numerals import sub

UNIT = 1000.0
FRESH = 1000
"""How many fresh points an error is measured on."""

_TARGET, _POINTS, _NOISE, _FRESH_POINTS, _FRESH_NOISE = range(21, 26)  # streams
_BLOCK = 2000  # rows made at a time


def targets(seeds: Sequence[int], d: int) -> Floats:
    """(w, b) with ‖w‖ = 1, in thousandths: a boundary through two random points of the cube.

    In more than two dimensions many boundaries do that, and a random direction picks one.
    """
    p, q, direction = _cube(seeds, _TARGET, range(3), d).swapaxes(0, 1)
    along = q - p
    w = direction - along * (_dot(direction, along) / _dot(along, along))
    w /= np.sqrt(_dot(w, w))
    return np.rint(UNIT * np.hstack([w, -_dot(w, p)]))


def labelled(
    recipe: Recipe, seeds: Sequence[int], target: Floats, rows: range
) -> tuple[Floats, Floats]:
    """Points in thousandths, and their labels ±1.

    Once it has its label, a point moves away from the target by half the gap, and is jittered.
    """
    X = np.rint(UNIT * _cube(seeds, _POINTS, rows, recipe.d))
    w, b = target[:, :-1], target[:, -1:]
    y = np.where((X @ w[:, :, None])[..., 0] + UNIT * b >= 0, 1.0, -1.0)
    if recipe.gap:
        X += y[..., None] * np.rint(recipe.gap / 2 * w)[:, None]
    if recipe.noise:
        X += np.rint(UNIT * recipe.noise * _jitter(seeds, _NOISE, rows, recipe.d))
    return X, y


def generate(recipe: Recipe) -> Dataset:
    """One seed's points, with the target that labelled them."""
    seeds, n = [recipe.seed], recipe.n
    target, X, y = targets(seeds, recipe.d), np.empty((n, recipe.d)), np.empty(n)
    for start in range(0, n, _BLOCK):
        stop = min(start + _BLOCK, n)
        points, signs = labelled(recipe, seeds, target, range(start, stop))
        X[start:stop], y[start:stop] = points[0] / UNIT + 0.0, signs[0] > 0
    names = tuple(sub("x", index) for index in range(recipe.d))
    return Dataset(X, y, names, CLASSES, target=target[0] / UNIT + 0.0)


def fresh(recipe: Recipe) -> tuple[Floats, Floats]:
    """Points that no run trains on, made as its own were, and their labels 0 and 1."""
    points, jitter = _unseen(recipe.d)
    target = targets([recipe.seed], recipe.d)[0] / UNIT
    positive = points @ target[:-1] + target[-1] >= 0
    push = np.outer(np.where(positive, recipe.gap, -recipe.gap) / 2, target[:-1])
    return points + push + recipe.noise * jitter, positive.astype(float)


def fresh_errors(recipe: Recipe, target: Floats, theta: Floats) -> Floats:
    """The share of `fresh` that each row of weights gets wrong, given a target for each row."""
    points, jitter = _unseen(recipe.d)
    positive = target[:, :-1] @ points.T >= -target[:, -1:]
    z = theta[:, :-1] @ (points + recipe.noise * jitter).T
    if recipe.gap:
        push = recipe.gap / 2 * _dot(target[:, :-1], theta[:, :-1])
        z += np.where(positive, push, -push)
    wrong = (z >= -theta[:, -1:]) != positive
    return np.array([np.count_nonzero(row) for row in wrong]) / FRESH


@lru_cache(maxsize=2)
def _unseen(d: int) -> tuple[Floats, Floats]:
    """Every target is tried on the same points, with the same jitter."""
    rows = range(FRESH)
    return _cube([0], _FRESH_POINTS, rows, d)[0], _jitter([0], _FRESH_NOISE, rows, d)[0]


def _cube(seeds: Sequence[int], stream: int, rows: range, d: int) -> Floats:
    """These rows of each seed's endless list of points in [−1, 1]ᵈ."""
    positions = np.arange(rows.start * d, rows.stop * d, dtype=np.int64)
    numbers = randomness.uniform_at(randomness.origins(seeds, stream)[:, None], positions)
    return (2 * numbers - 1).reshape(len(seeds), len(rows), d)


def _jitter(seeds: Sequence[int], stream: int, rows: range, d: int) -> Floats:
    """Uniform, with a standard deviation of 1."""
    return math.sqrt(3) * _cube(seeds, stream, rows, d)


def _dot(u: Floats, v: Floats) -> Floats:
    """Row by row, as a column. A running sum adds in the same order on every machine."""
    return np.cumsum(u * v, axis=1)[:, -1:]
