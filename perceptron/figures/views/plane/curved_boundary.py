"""A curved boundary: that of derived features, or of a model that is not linear."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.feature_maps import with_derived
from perceptron.core.data.problem import Problem
from perceptron.core.model import LinearModel, Model
from perceptron.core.text.numerals import num
from perceptron.figures.axes2d.contours import Contours
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.axes2d.shading import side_colour
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane import counts

RACING_CELLS, CELLS, STILL_CELLS = 48, 64, 128
"""Along a side of the grid that a curve is traced on: in fast Play, on screen, and for keeping."""


def cells_for(pen: Pen) -> int:
    return RACING_CELLS if pen.racing else CELLS if pen.live else STILL_CELLS


def draw_curved(pen: Pen, subject: Subject, plot: Plot, draw_data: Callable[[], None]) -> None:
    problem, model = subject.problem, subject.model

    def contours_of(model: Model) -> Contours:
        return Contours(plot, partial(sides, problem, model, subject.look.neuron), cells_for(pen))

    if model.last is not None and not subject.linear and problem.derived == "none":
        from perceptron.figures.views.plane import vote  # Downloaded on demand.

        voters: Any = model
        contours = Contours(plot, partial(vote.tally, voters), vote.cells_for(pen, voters))
    else:
        voters, contours = None, contours_of(model)
    border = 0 if model.tie == "negative" else -1e-300  # A whole area may score exactly 0.
    if subject.look.sided:
        pen.wash(side_colour(False))
        contours.fill(pen, border, math.inf, side_colour(True))
    if voters:
        vote.draw_voters(pen, voters, plot)
    counts.draw(pen, subject, plot.pixels(problem.X @ np.eye(problem.width, 2)), draw_data)
    if not (pen.draft or pen.racing) and (before := counts.model_before(subject)):
        _name(pen, plot, contours_of(before).stroke(pen, 0, "quiet", 2, DASHED), "before", "quiet")
    if subject.has_guides and problem.derived != "none":
        from perceptron.figures.views.plane import guides  # Downloaded on demand.

        if model.margin and subject.norm:
            contours.fill(pen, -model.margin, model.margin, "focus/14")
            for level in (model.margin, -model.margin):
                _name(
                    pen,
                    plot,
                    contours.stroke(pen, level, "focus", 1.5),
                    f"z = {num(level)}",
                    "focus",
                )
        for theta, name, colour, dashes in guides.other_boundaries(subject):
            other = contours_of(LinearModel(theta[None], threshold=model.threshold))
            _name(pen, plot, other.stroke(pen, 0, colour, 3, dashes), name, colour)
    if voters and len(voters.votes) <= (vote.FEW if pen.live else 8 * vote.FEW):
        pieces = plot.pixels(vote.pieces(voters, plot.corners()))
        pen.lines(pieces, subject.colour("ink"), 3)
        longest = max(pieces, key=lambda ends: math.dist(*ends), default=None)
        curve = np.empty((0, 2)) if longest is None else np.linspace(longest[0], longest[1], 8)[1:]
    else:
        curve = contours.stroke(pen, border, subject.colour("ink"), 3)
    _name(pen, plot, curve, f"z = {model.threshold:g}", "ink")


def sides(problem: Problem, model: Model, neuron: int, grid: Floats) -> Floats:
    """Numbers that are 0 on the boundary, at each place of a square grid, given row by row."""
    cells = math.isqrt(len(grid))
    if problem.width == 2 and (quick := model.sides(grid[:cells, 0], grid[::cells, 1])) is not None:
        return quick
    return model.sides_at(with_derived(grid[:, : problem.inputs], problem.derived))[:, neuron]


def ahead(problem: Problem, model: Model, neuron: int, grid: Floats) -> Floats:
    """How far one class's score is above the best of the others."""
    z = model.scores(with_derived(grid[:, : problem.inputs], problem.derived))
    return np.asarray(z[:, neuron] - np.delete(z, neuron, axis=1).max(axis=1))


def _name(pen: Pen, plot: Plot, curve: Floats, name: str, colour: str) -> None:
    """Write beside the curve, away from the crowded middle of the picture."""
    if len(curve) < 2:
        return
    spread = np.abs(curve[:-1] - plot.box.centre).max(axis=1)
    index = int(np.abs(spread - plot.box.height / (3 if colour == "ink" else 2.4)).argmin())
    dx, dy = (curve[index + 1] - curve[index]).tolist()
    pen.tag(name, curve[index], (dy, -dx), colour, 15 if colour == "ink" else 13)
