"""A number predicted from one input: the neuron's line, and how far it misses each example."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, rounded
from perceptron.figures.axes2d.plot import Axis, Plot, feature_axis, plot_box
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject, UnsuitedError


def draw(pen: Pen, subject: Subject) -> str:
    problem, model = subject.problem, subject.model
    if problem.kind != "numeric" or problem.width != 1 or not len(problem.y):
        raise UnsuitedError("This chart needs one input and a number to predict.")
    shown, size = marks.sample(len(problem.y), 40), 13 if pen.small else 16
    x, targets = problem.X[shown, 0], problem.y[shown]
    outputs = model.outputs(subject.z[shown])
    across = _from_zero(x.min(), x.max())
    plot = Plot.spanning(plot_box(pen), across, _from_zero(targets.min(), targets.max()))
    axes = feature_axis(problem, 0), Axis(problem.label_name)
    pen.still(plot, lambda: plot.draw_axes(pen, *axes))
    inputs = np.linspace(*across, 60)[:, None]
    line = plot.pixels(np.hstack([inputs, model.outputs(model.scores(inputs))])).clip(-1e5, 1e5)
    pen.line(line, "w", 3)
    wanted = plot.pixels(np.column_stack([x, targets]))
    given = plot.pixels(np.column_stack([x, outputs])).clip(-1e5, 1e5)
    pen.lines(np.stack([wanted, given], axis=1), "negative", 3, DASHED)
    pen.markers(given, "o", 6, "w")
    pen.markers(wanted, "s", 8, "ink")

    def drag(start: Floats, now: Floats) -> Change:
        """Turn the line so that its first output follows the pointer."""
        rise = float(start[1] - now[1]) / plot.up
        slope = rounded(subject.w[0] + rise / x[0], 10 / plot.up / abs(x[0]))
        return {"weights": (np.array([slope]), subject.b)}

    if subject.activation == "identity" and abs(x[0]) > 1e-100 and plot.box.holds(*given[0]):
        pen.handle(Grip("the output", given[0], drag), "w", radius=13)
    error = num(outputs[0] - targets[0])
    pen.tag(f"target {num(targets[0])}", wanted[0], (-1, -1), "ink", size, gap=12)
    pen.tag(f"output {num(outputs[0])}", given[0], (1, 1), "w", size, gap=14)
    pen.tag(f"error {error}", (wanted[0] + given[0]) / 2, (1, 0), "negative", size)
    return f"The first target is {num(targets[0])}, and the neuron's error there is {error}."


def _from_zero(low: float, high: float) -> tuple[float, float]:
    """A range that holds these ends and zero, with room to overshoot."""
    low, high = min(low, 0.0), max(high, 0.0)
    span = max(high - low, 1e-100) if high > low else 1.0
    return low - 0.08 * span, high + 0.7 * span
