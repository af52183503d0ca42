"""How much ink the pixels of a table of pictures hold, whichever way round it counts them."""

from functools import lru_cache
from typing import NamedTuple

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.figures.drawing.marks import sample


class Tones(NamedTuple):
    """What a blank pixel and a full one hold, in the table's own units."""

    paper: float
    ink: float


@lru_cache(maxsize=2)
def tones_of(problem: Problem) -> Tones:
    """Corners are mostly blank, so paper is the end of the range that they are nearer to."""
    X, side = problem.scaler.undo(problem.X[sample(len(problem.y), 200)]), problem.side
    if not X.size or X.min() == X.max():
        return Tones(0.0, 1.0)
    low, high, corners = float(X.min()), float(X.max()), X[:, [0, side - 1, -side, -1]].mean()
    return Tones(low, high) if corners <= (low + high) / 2 else Tones(high, low)


def darkness(problem: Problem, X: Floats) -> Floats:
    """How much ink, from 0 to 1, each pixel has in points as the neuron sees them."""
    paper, ink = tones_of(problem)
    return ((problem.scaler.undo(X) - paper) / (ink - paper)).clip(0, 1)
