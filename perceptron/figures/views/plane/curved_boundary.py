"""A curved boundary: that of a derived third feature, or of a model that is not linear."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.feature_maps import with_derived
from perceptron.figures.axes2d.contours import Contours
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.axes2d.shading import side_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject


def draw_curved(pen: Pen, subject: Subject, plot: Plot, draw_data: Callable[[], None]) -> None:
    problem = subject.problem

    def score(points: Floats) -> Floats:
        return subject.model.scores(with_derived(points[:, : problem.inputs], problem.derived))[
            :, subject.look.neuron
        ]

    if subject.model.last is not None and not subject.linear and problem.derived == "none":
        from perceptron.figures.views.plane import vote  # Downloaded on demand.

        voters: Any = subject.model
        contours = Contours(plot, partial(vote.tally, voters), vote.cells_for(pen, voters))
    else:
        voters, contours = None, Contours(plot, lambda points: subject.model.lead(score(points)))
    pen.wash(side_colour(False))
    contours.fill(
        pen, 0 if subject.model.tie == "negative" else -1e-300, math.inf, side_colour(True)
    )
    if voters:
        vote.draw_voters(pen, voters, plot)
    draw_data()
    colour = subject.colour("ink")
    curve = contours.stroke(pen, 0, colour, 3)
    if len(curve):
        spread = np.abs(curve - plot.box.centre).max(axis=1)
        pen.tag(
            f"z = {subject.model.threshold:g}", curve[np.abs(spread - plot.box.height / 3).argmin()]
        )
