"""A row of numbers as a square picture."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.marks import sample
from perceptron.figures.drawing.pen import Pen

SHADES = 16
GREYS = ("paper", *(f"ink:{100 * shade / SHADES:g}" for shade in range(1, SHADES + 1)))
SIGNED = (
    *(f"class0:{100 * shade / SHADES:g}" for shade in range(SHADES, 0, -1)),
    "paper",
    *(f"class1:{100 * shade / SHADES:g}" for shade in range(1, SHADES + 1)),
)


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


def square(x: float, y: float, size: float) -> Box:
    """From its top left corner, on whole pixels."""
    left, top, size = round(x), round(y), max(1, int(size))
    return Box(left, top, left + size, top + size)


def draw_example(pen: Pen, box: Box, problem: Problem, x: Floats) -> None:
    _draw(pen, box, darkness(problem, x) * SHADES, GREYS)


def draw_signed(pen: Pen, box: Box, values: Floats, largest: float) -> None:
    """Blue above 0 and orange below, deepest at the size `largest`."""
    _draw(pen, box, (values / (largest or 1)).clip(-1, 1) * SHADES + SHADES, SIGNED)


def frame(pen: Pen, boxes: list[Box], colour: str, width: float) -> None:
    """A line just outside each box."""
    corners = np.array([box.inset(-width / 2) for box in boxes]).reshape(-1, 4)
    pen.lines(corners[:, [0, 1, 2, 1, 2, 3, 0, 3, 0, 1]].reshape(-1, 5, 2), colour, width)


def _draw(pen: Pen, box: Box, shades: Floats, colours: tuple[str, ...]) -> None:
    side = round(len(shades) ** 0.5)
    pen.image(box, (shades + 0.5).astype(np.intp).reshape(side, side), colours)
