"""What a rule adds to weight space: its last weights, or the line that it takes a point to."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length, turned
from perceptron.core.text.numerals import num
from perceptron.core.training.run import Event
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.weights.constraints import Constraints


def draw_goal(pen: Pen, subject: Subject, plot: Plot, update: Event, tail: Floats) -> None:
    """The weights that give an update's point y·z = the margin. `tail` is where the step began."""
    problem, model = subject.problem, subject.model
    index = int(problem.training[update.row])
    x, y = problem.X[index], problem.y[index]
    if not x.any():
        return
    line = Constraints.on(plot, x[None], np.array([y]), subject.b - y * model.margin)
    (chord,), (seen,) = line.chords(plot.box)
    if not seen:
        return
    (normal,), (offset,) = line
    pen.line(chord, "focus", 2.5, DASHED)
    pen.tag(f"y·z = {num(model.margin)}", 0.8 * chord[1] + 0.2 * chord[0], normal, "focus", 14)
    foot = tail - (normal @ tail + offset) * normal
    square = model.projects and subject.look.stretch == 1
    if square and plot.box.holds(*foot) and length(foot - tail) > 14:
        pen.right_angle(foot, -12 * normal, 12 * turned(normal))


def draw_last(pen: Pen, plot: Plot, at: Floats) -> None:
    if plot.box.holds(*at):
        pen.markers([at], "o", 5, "focus", "paper", 1.5)
        pen.tag("last weights", at, (1, 1), "focus", 14, gap=8)
