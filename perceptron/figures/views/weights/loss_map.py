"""The loss over the plane of (w₁, w₂) at one bias, drawn as a map's contours."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats, with_constant
from perceptron.core.data.problem import Problem
from perceptron.core.descent import losses
from perceptron.core.text.numerals import num, rounded
from perceptron.figures.axes2d.contours import Contours
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.marks import sample
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

MOST_ROWS = 200
"""The loss is averaged over this many training points at most, unless the neuron is linear."""
EFFORT = 120_000
"""About how many scores one map may cost."""
SHARES = np.array([0.015, 0.06, 0.14, 0.26, 0.42, 0.6, 0.8])
"""How much of the view lies below each contour."""


def rows_used(problem: Problem, activation: str) -> int:
    n = len(problem.training)
    return n if activation == "identity" else min(n, MOST_ROWS)


@lru_cache(maxsize=2)
def _targets(problem: Problem, activation: str) -> Floats:
    return problem.targets(ACTIVATIONS[activation].low, ACTIVATIONS[activation].high)


@lru_cache(maxsize=2)
def _condensed(problem: Problem) -> Floats:
    """At most four rows (x₁, x₂, 1, target) with the same sum of squared errors as all of them."""
    rows = np.hstack([with_constant(problem.examples[0], True), _targets(problem, "identity")])
    return np.asarray(np.linalg.qr(rows, mode="r"), dtype=float)


def least_squares(problem: Problem, bias: bool) -> Floats:
    """The w at the bottom of a linear neuron's bowl."""
    rows = _condensed(problem)
    return np.asarray(np.linalg.lstsq(rows[:, : 2 + bias], rows[:, 3], rcond=None)[0][:2])


def loss_at(problem: Problem, b: float, activation: str, loss: str) -> Callable[[Floats], Floats]:
    """The mean loss as a function of many w, (m, 2)."""

    def bowl(w: Floats) -> Floats:
        rows = _condensed(problem)
        errors = w @ rows[:, :2].T + (b * rows[:, 2] - rows[:, 3])
        squares: Floats = (errors.clip(-1e150, 1e150) ** 2).sum(axis=1)
        return squares / (2 * len(problem.training))

    def sampled(w: Floats) -> Floats:
        some = sample(len(problem.training), MOST_ROWS)
        X, T = problem.examples[0][some], _targets(problem, activation)[some]
        return losses(X, T, np.column_stack([w, np.full(len(w), b)]), activation, loss)

    return bowl if activation == "identity" else sampled


@lru_cache(maxsize=2)
def _survey(
    problem: Problem, plot: Plot, b: float, activation: str, loss: str
) -> tuple[Contours, list[float]]:
    cost = 4 if activation == "identity" else rows_used(problem, activation)
    cells = min(72, math.isqrt(EFFORT // cost))
    contours = Contours(plot, loss_at(problem, b, activation, loss), cells)
    heights = np.sort(contours.heights, axis=None)
    low, high = heights[0], heights[-1]
    levels = heights[(SHARES * len(heights)).astype(np.intp)].clip(low + (high - low) / 1000)
    short = {rounded(level, (level - low) / 3) for level in levels.tolist()}
    return contours, sorted(level for level in short if low < level < high)


def draw_contours(pen: Pen, subject: Subject, plot: Plot) -> None:
    """Each contour, with its loss written on it where there is room."""
    key = subject.problem, plot, subject.b, subject.activation, subject.model.loss or "squared"

    def draw() -> None:
        contours, levels = _survey(*key)
        inside = plot.box.inset(36)
        for level in levels:
            pixels = contours.stroke(pen, level, "quiet", 1.2)
            pixels = pixels[((pixels > inside[:2]) & (pixels < inside[2:])).all(axis=1)]
            if len(pixels):
                order = abs(pixels - (inside.centre[0], inside.top)).dot((3, 1)).argsort()
                places = pixels[order[:: -(-len(order) // 4)]].tolist()
                pen.tag_at_best(num(level), map(tuple, places), "quiet", 12, optional=True)

    pen.still(key, draw)
