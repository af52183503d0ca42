"""The activation against w·x. The bias slides the curve sideways; the chosen point rides on it."""

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, round_step
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject


def draw(pen: Pen, subject: Subject) -> str:
    name, b = subject.activation, subject.b
    f, focus = ACTIVATIONS[name], subject.focus
    shown = marks.sample(len(subject.z), 40)
    z = None if focus is None else subject.score_of(focus.x)
    sums = subject.z[shown] - b
    reach = round_step(min(1e300, max(4, abs(b), abs((z or 0) - b), np.abs(sums).max(initial=0))))
    low, high = (f.low, f.high) if f.bounded else (-2 * reach, 2 * reach)
    pen.room = Box(46, 22, round(pen.width) - 10, round(pen.height) - 33)
    pad = (high - low) / 7
    plot = Plot.spanning(pen.room, (-1.1 * reach, 1.1 * reach), (low - pad, high + pad))
    pen.still(plot, lambda: plot.draw_axes(pen, Axis("w·x"), Axis("")))
    pen.text(f"output = {name}(w·x + b)", (4, 10), "ink", 12, 0, bold=True)

    def on_curve(scores: Floats) -> Floats:
        return plot.pixels(np.column_stack([scores - b, f.value(scores)]))

    scores = np.linspace(b - 1.1 * reach, b + 1.1 * reach, 90)
    pen.line(on_curve(np.sort(np.append(scores, [-1e-9, 0]))), "ink", 2.5)
    middle = plot.pixel(-b, low)
    pen.line([(middle[0], pen.room.top), (middle[0], pen.room.bottom)], "b", 2, DASHED)
    marks.draw_points(pen, subject, on_curve(subject.z[shown]), shown, radius=4)
    words = f"The {name} curve, centred where w·x = {num(-b)}."
    if z is not None:
        at, slope = on_curve(np.array([z]))[0], float(f.slope(np.array(z)))
        pen.markers([at], "o", 8, None, "focus", 3)
        pen.avoid(at, 8)
        pen.tag(f"slope {num(slope, 2)}", at, (-1, -1) if z < 0 else (1, 1), "focus", 12, gap=10)
        words += (
            f" The point's output is {num(float(f.value(np.array(z))))}, at slope {num(slope)}."
        )
    pen.tag("−b", middle, (1, 0), "b", 13, gap=4)
    return words
