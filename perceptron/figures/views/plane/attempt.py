"""The new weights as a student has them so far: a dashed line and an arrow, both to be dragged."""

from collections.abc import Callable

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length
from perceptron.core.text.numerals import rounded
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.marks import draw_vector
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Asked

COLOUR = "focus"
ROOM = 0.42
"""The share of the figure's shorter side that the longest likely arrow may take."""


def draw(pen: Pen, asked: Asked, old: Boundary, boundary_of: Callable[[Floats], Boundary]) -> None:
    """Both arrows leave one place at one scale, which holds still during a drag."""
    start, theta, plot = np.array(asked.weights), np.array(asked.attempt), old.plot
    line, inputs = boundary_of(theta), len(theta) - 1
    side = min(plot.box.width, plot.box.height)
    share = min(1.0, ROOM * side / (plot.across * (length(old.w) + asked.reach or 1)))
    tail, reach = old.tail_pixel, share * plot.across * asked.reach
    old_tip = tail + share * old.reach(old.w)
    if not (plot.box.holds(*tail) and plot.box.inset(min(reach, side / 2 - 1)).holds(*old_tip)):
        tail = np.array(plot.box.centre)
        old_tip = tail + share * old.reach(old.w)
    tip = tail + share * old.reach(line.w)

    def snapped(moved: Floats, fine: float) -> Change:
        if asked.grain:
            moved = start + np.round((moved - start) / asked.grain) * asked.grain
        changed = zip(moved.tolist(), theta.tolist(), strict=True)
        grain = 1e-9 if asked.grain else fine
        return {"attempt": tuple(was if v == was else rounded(v, grain) for v, was in changed)}

    def turn(first: Floats, now: Floats) -> Change:
        pace = 1 / (share * plot.across)
        return snapped(theta + np.append(((now - first) * (pace, -pace))[:inputs], 0), pace)

    def slide(first: Floats, now: Floats) -> Change:
        b = theta[-1] + line.slid_by(now - first) - line.b
        return snapped(np.append(theta[:-1], b), length(line.w) / plot.across)

    if len(line.ends):
        pen.line(line.ends, COLOUR, 3, DASHED)
    if old.w.any():
        draw_vector(pen, tail, old_tip, "w", shortened=share < 1)
    if (line.w != old.w).any():
        if line.w.any():
            draw_vector(pen, tail, tip, COLOUR, shortened=share < 1)
        if old.w.any():
            pen.tag("old w", old_tip, old.normal, "w", 14, gap=10)
    pen.handle(Grip("your new w", tip, turn), COLOUR, radius=13)
    name = "your w" if (line.w != old.w).any() else "drag to the new w"
    pen.tag(name, tip, line.normal if line.w.any() else (1, -1), COLOUR, 15, gap=16)
    if len(line.ends) and asked.bias:
        pen.grips.parts.append(Grip("your new line", line.tail_pixel, slide, "grab", line.ends))
