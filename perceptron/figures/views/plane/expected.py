"""At a step where a check found a difference: the line and the arrow that the other rule makes."""

from collections.abc import Callable

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.measures import beside
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject

COLOUR = "negative"


def draw(pen: Pen, subject: Subject, boundary_of: Callable[[Floats], Boundary]) -> None:
    """It is dashed, so that the user's own shows through wherever the two agree."""
    if not (subject.event and subject.event.expected):
        return
    name, theta = subject.event.expected
    line = boundary_of(theta[0])
    if not len(line.ends):
        why = "its line is out of view" if line.w.any() else "w = 0"
        pen.tag(f"{name}: {why}", (pen.room.centre[0], pen.room.top + 20), (0, 1), COLOUR)
        return
    pen.line(line.ends, COLOUR, 3, DASHED)
    if line.has_arrow and pen.square:
        # Both arrows are shortened alike, if there is room for that.
        own = boundary_of(subject.after)
        before = subject.event.before[0, :2]
        share = min(line.share(line.w), own.share(own.w, before) if own.has_arrow else 1.0)
        line.draw_arrow(pen, share, "its w", COLOUR, minor=True)
    start, end = line.ends[np.argsort(line.ends[:, 1])]
    pen.tag_at_best(name, beside(name, start, 0.6 * start + 0.4 * end, line.normal), COLOUR)
