"""Lines that show what a rule is about: its margin, its last weights, or least squares."""

from collections.abc import Callable

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import cut
from perceptron.core.text.numerals import num
from perceptron.figures import least_squares
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.measures import beside
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen
from perceptron.figures.subject import Subject

BoundaryOf = Callable[[Floats], Boundary]


def draw_guides(pen: Pen, subject: Subject, boundary_of: BoundaryOf, *, projected: bool) -> None:
    """A projection is true only for the weights on show, so it has no other lines."""
    model = subject.model
    if model.margin and subject.norm:
        _draw_band(pen, boundary_of(subject.theta[0]), model.margin)
    if not projected:
        for theta, name, colour, dashes in other_boundaries(subject):
            _draw_line(pen, boundary_of(theta), name, colour, dashes)


def other_boundaries(subject: Subject) -> list[tuple[Floats, str, str, tuple[float, float]]]:
    """The weights of each, with its name, its colour and its dashes."""
    found = []
    if subject.model.last is not None:
        found.append((subject.model.last[0], "last weights", "focus", DASHED))
    if subject.shows_least_squares and (best := least_squares.fit(subject)):
        found.append((best.theta, f"least squares: {best.wrong:,} wrong", "b", DOTTED))
    return found


def _draw_line(
    pen: Pen, line: Boundary, name: str, colour: str, dashes: tuple[float, float]
) -> None:
    if len(line.ends):
        pen.line(line.ends, colour, 3, dashes)
        start, end = line.ends[np.argsort(line.ends[:, 1])]
        pen.tag_at_best(
            name,
            beside(name, start, 0.6 * start + 0.4 * end, line.normal),
            colour,
            13,
            of=0.8 * start + 0.2 * end,
        )


def _draw_band(pen: Pen, line: Boundary, margin: float) -> None:
    """Where even a point on its own side is too close."""
    plot, w, b = line.plot, line.w, line.b
    band, _ = cut(cut(plot.corners(), w, b + margin)[0], -w, margin - b)
    pen.fill(plot.pixels(band), "focus/14")
    for side in (1, -1):
        if len(ends := cut(plot.corners(), w, b - side * margin)[1]):
            edge, name = plot.pixels(ends[:2]), f"z = {num(side * margin)}"
            pen.line(edge, "focus", 1.5)
            start, end = edge[np.argsort(edge[:, 1])]
            places = beside(name, end, 0.5 * (start + end), side * line.normal)
            pen.tag_at_best(name, places, "focus", 13, optional=True)
