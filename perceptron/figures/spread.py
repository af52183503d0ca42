"""The directions in which a problem's points are widest, for showing many features on two axes."""

from functools import lru_cache

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.figures.drawing.marks import sample

MOST_AXES, FEW_AXES = 100, 12


@lru_cache(maxsize=2)
def spread_of(problem: Problem) -> tuple[Floats, Floats, Floats, float]:
    """The data's centre, main directions, spread along each (up to scale), and reach."""
    some = sample(len(problem.y), min(3000, 300_000 // problem.width))
    X = problem.X[some] if len(problem.y) else np.zeros((1, problem.width))
    centre = X.mean(axis=0)
    unit = (X - centre) / (np.abs(X - centre).max() or 1)
    space = _main_space(unit)
    spreads, turn = np.linalg.eigh((unit @ space).T @ (unit @ space))
    directions = space @ turn[:, ::-1]
    reach = float(np.sqrt((((X - centre) @ directions[:, :3]) ** 2).sum(axis=1)).max())
    return centre, directions, spreads[::-1], 1.15 * reach or 1.0


def _main_space(X: Floats) -> Floats:
    """Axes that hold the data's main directions: all of them or, of very many, a few."""
    if X.shape[1] <= MOST_AXES:
        return np.eye(X.shape[1])
    space = np.sin(np.outer(np.arange(1, X.shape[1] + 1), np.arange(1, FEW_AXES + 1) ** 1.5))
    for _ in range(4):  # Each round stretches the axes towards where the data is wide.
        space = np.linalg.qr(X.T @ (X @ space))[0]
    return space
