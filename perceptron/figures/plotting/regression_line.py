"""A number predicted from one feature. The plane has an axis to spare, and it goes to y."""

import numpy as np

from perceptron.core.text.numerals import num
from perceptron.figures.axes2d.plot import Axis, Plot, feature_axis, plot_box
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.plotting.unequal_axes import window_on
from perceptron.figures.subject import Subject


def suits(subject: Subject) -> bool:
    return subject.problem.kind == "numeric" and subject.problem.width == 1


def draw(pen: Pen, subject: Subject) -> None:
    problem = subject.problem
    points = np.column_stack([problem.X, problem.y])
    x, y, across, up = subject.look.window or window_on(points)
    plot = Plot.spanning(plot_box(pen), (x - across, x + across), (y - up, y + up))
    pen.caption(marks.thinning_note(subject))
    plot.draw_axes(pen, feature_axis(problem, 0), Axis(problem.label_name), origin=False)
    pixels = plot.pixels(points)
    marks.draw_points(pen, subject, pixels, np.arange(len(pixels)))
    marks.keep_labels_off(pen, pixels)
    if subject.chosen and subject.chosen.index is not None:
        marks.draw_focus(pen, subject, pixels[subject.chosen.index])
    model, xs = subject.model, np.linspace([x - across], [x + across], 2 if subject.linear else 300)
    ends = plot.pixels(np.hstack([xs, model.outputs(model.scores(xs))]))
    pen.line(ends, "w", 3)
    if not subject.linear:
        return
    name = f"z = {num(subject.w[0])}·x₁ {'−' if subject.b < 0 else '+'} {num(abs(subject.b))}"
    pen.tag(name, 0.2 * ends[0] + 0.8 * ends[1], (-np.sign(subject.w[0]), -1), "w", gap=20)
