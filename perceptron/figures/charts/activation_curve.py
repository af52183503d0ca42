"""The activation against w·x. The bias slides the curve sideways; the chosen point rides on it."""

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats
from perceptron.core.model import WinnerModel
from perceptron.core.text.numerals import num, round_step, rounded
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.charts.layout import chart_box, type_size, write_heading
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject, UnsuitedError


def draw(pen: Pen, subject: Subject) -> str:
    if isinstance(subject.model, WinnerModel):
        raise UnsuitedError("These neurons have no curve: the one with the largest score fires.")
    name, b = subject.activation, subject.b
    f, focus = ACTIVATIONS[name], subject.focus
    shown = marks.sample(len(subject.z), 40)
    z = None if focus is None else subject.score_of(focus.x)
    sums = subject.z[shown] - b
    reach = round_step(min(1e300, max(4, abs(b), abs((z or 0) - b), np.abs(sums).max(initial=0))))
    low, high = (f.low, f.high) if f.bounded else (-2 * reach, 2 * reach)
    pen.room, size = chart_box(pen), type_size(pen)
    pad = (high - low) / 7
    plot = Plot.spanning(pen.room, (-1.1 * reach, 1.1 * reach), (low - pad, high + pad))
    pen.still(plot, lambda: plot.draw_axes(pen, Axis("w·x"), Axis(""), size=size))
    write_heading(pen, f"output = {name}(w·x + b)")

    def on_curve(scores: Floats) -> Floats:
        return plot.pixels(np.column_stack([scores - b, f.value(scores)]))

    scores = np.linspace(b - 1.1 * reach, b + 1.1 * reach, max(90, int(pen.width / 4)))
    pen.line(on_curve(np.sort(np.append(scores, [-1e-9, 0]))), "ink", size / 4.4)
    middle = plot.pixel(-b, low)
    pen.line([(middle[0], pen.room.top), (middle[0], pen.room.bottom)], "b", size / 5.5, DASHED)
    marks.draw_points(pen, subject, on_curve(subject.z[shown]), shown, radius=size / 2 - 1.5)
    words = f"The {name} curve, centred where w·x = {num(-b)}."
    if z is not None:
        at, slope = on_curve(np.array([z]))[0], float(f.slope(np.array(z)))
        pen.markers([at], "o", size - 3, None, "focus", 3)
        pen.avoid(at, size - 3)
        away = (-1, -1) if z < 0 else (1, 1)
        pen.tag(f"slope {num(slope, 2)}", at, away, "focus", size + 1, gap=size)
        words += (
            f" The point's output is {num(float(f.value(np.array(z))))}, at slope {num(slope)}."
        )

    def drag(start: Floats, now: Floats) -> Change:
        moved = rounded(b - float(now[0] - start[0]) / plot.across, 1 / plot.across)
        return {"weights": (subject.w, moved)}

    if pen.live and subject.look.bias and pen.height >= 260:  # A small chart takes no drags.
        knob = np.array([middle[0], pen.room.top + 16])
        pen.handle(Grip("the curve", knob, drag, segment=np.array([knob, middle])), "b", radius=10)
        pen.markers([knob], "o", 5, "b")
    beside = middle[0], plot.pixel(0, low + pad)[1]  # Above the axis, and under the curve.
    pen.tag(f"−b = {num(-b, 3)}", beside, (1, 0), "b", size + 2, gap=6)
    return words
