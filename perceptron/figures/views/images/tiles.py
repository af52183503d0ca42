"""A row of numbers as a square picture."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.ink import darkness

SHADES = 16
MANY = 10
"""So many frames are slow to draw, and seldom move."""
GREYS = ("paper", *(f"ink:{100 * shade / SHADES:g}" for shade in range(1, SHADES + 1)))
SIGNED = (
    *(f"class0:{100 * shade / SHADES:g}" for shade in range(SHADES, 0, -1)),
    "paper",
    *(f"class1:{100 * shade / SHADES:g}" for shade in range(1, SHADES + 1)),
)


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

    def draw() -> None:
        corners = np.array([box.inset(-width / 2) for box in boxes]).reshape(-1, 4)
        pen.lines(corners[:, [0, 1, 2, 1, 2, 3, 0, 3, 0, 1]].reshape(-1, 5, 2), colour, width)

    if len(boxes) < MANY:
        draw()
    else:
        pen.still((*boxes, colour, width), draw)


def _draw(pen: Pen, box: Box, shades: Floats, colours: tuple[str, ...]) -> None:
    side = round(len(shades) ** 0.5)
    pen.image(box, (shades + 0.5).astype(np.intp).reshape(side, side), colours)
