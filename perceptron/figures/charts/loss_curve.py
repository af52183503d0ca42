"""The loss against the first weight: a bowl, the slope where the neuron is, and its last steps."""

from itertools import pairwise

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, round_step
from perceptron.figures.axes2d.plot import Axis, Plot, plot_box
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject, UnsuitedError

MOST_STEPS = 12


def draw(pen: Pen, subject: Subject) -> str:
    problem = subject.problem
    if problem.kind != "numeric" or subject.activation != "identity" or not len(problem.training):
        raise UnsuitedError("This chart needs a number to predict, with the identity.")
    X, targets = problem.examples
    x, now = X[:, 0], float(subject.w[0])
    errors = X @ subject.w + subject.b - targets
    loss, slope, bend = (float(np.mean(v)) for v in (errors**2 / 2, errors * x, x**2))
    if not (1e-100 < bend < 1e100 and loss < 1e200):
        raise UnsuitedError("The loss is too flat or too large to draw.")

    def on_bowl(weights: Floats) -> Floats:
        change = weights - now
        return np.column_stack([weights, loss + slope * change + bend * change**2 / 2])

    best = now - slope / bend
    reach = max(3.0, 1e-6 * abs(best))
    if abs(now - best) > reach:
        reach = round_step(abs(now - best))
    bowl = on_bowl(best + 1.1 * reach * np.linspace(-1, 1, 61))
    top = float(bowl[:, 1].max())
    plot = Plot.spanning(plot_box(pen), (bowl[0, 0], bowl[-1, 0]), (-0.12 * top, top))
    pen.still(plot, lambda: plot.draw_axes(pen, Axis("the weight w₁"), Axis("loss")))
    pen.line(plot.pixels(bowl), "ink", 3)
    plot.keep_labels_off_axis(pen)
    if subject.look.measure:
        tangent = np.array([(now + h, loss + slope * h) for h in (-reach / 4, reach / 4)])
        pen.line(plot.pixels(tangent), "focus", 3)
    if subject.run and subject.step and problem.width == 1 and not subject.look.bias:
        steps = range(max(0, subject.step - MOST_STEPS), subject.step + 1)
        trail = plot.pixels(on_bowl(np.array([subject.run.theta_at(s)[0, 0] for s in steps])))
        pen.markers(trail[:-1], "o", 5, "w:55")
        for tail, tip in pairwise(trail):
            pen.arrow(tail, tip, "w", 2)

    def drag(start: Floats, end: Floats) -> Change:
        first = np.clip(plot.short_value(at + end - start)[0], best - reach, best + reach)
        return {"weights": (np.append(first, subject.w[1:]), subject.b)}

    at, size = plot.pixel(now, loss), 13 if pen.small else 16
    pen.handle(Grip("the weights", at, drag), "w", radius=13)
    pen.markers([at], "o", 7, "w")
    pen.tag(f"loss {num(loss, 3)}", at, (1 if slope < 0 else -1, -1), "w", size, gap=16)
    if not subject.look.measure:
        return f"The loss is a bowl over w₁. At {num(now)} it is {num(loss)}."
    pen.tag(f"slope {num(slope, 3)}", at, (-1 if slope < 0 else 1, 1), "focus", size, gap=16)
    return f"The loss is a bowl over w₁. At {num(now)} it is {num(loss)}, with slope {num(slope)}."
