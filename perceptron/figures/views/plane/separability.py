"""Separability made visible: the widest band between the classes, or the hulls that overlap."""

from functools import lru_cache

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import convex_hull, cut
from perceptron.core.margin import verdict
from perceptron.core.text.numerals import num
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.measures import beside
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.marks import point_radius
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import DOTTED, Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane.projection import Flat


def draw_proof(pen: Pen, subject: Subject, plot: Plot, flat: Flat) -> None:
    problem, bias = subject.problem, subject.look.bias
    found = verdict.widest(problem, bias)
    if found.hyperplane is None:
        for colour, hull in _hulls(problem, bias):
            corners = plot.pixels(hull).clip(-1e5, 1e5)
            pen.fill(corners, f"{colour}/14")
            pen.outline(corners, colour, 2)
        at = plot.pixels(flat.place(np.asarray(found.witness)))
        pen.markers([at], "*", 9, "ink", "paper", 1)
        if pen.room.holds(*at):
            pen.tag("in both hulls" if bias else "the hull of y·x holds the origin", at, gap=14)
        return
    w, b = flat.boundary(np.append(found.hyperplane.w, found.hyperplane.b))
    band, _ = cut(cut(plot.corners(), w, b + found.margin)[0], -w, found.margin - b)
    pen.fill(plot.pixels(band), "ink/10")
    edges = [cut(plot.corners(), w, b + side * found.margin)[1] for side in (1, -1)]
    sides = [plot.pixels(ends[:2]) for ends in edges if len(ends)]
    pen.lines(sides, "quiet", 1.5, DOTTED)
    support = plot.pixels(flat.place(problem.examples[0][found.support]))
    pen.markers(support, "s", 1.5 * point_radius(pen, subject) + 6, None, "quiet", 2)
    middle = Boundary.on(plot, w, b, np.zeros(2))
    if len(middle.ends):
        pen.line(middle.ends, "quiet", 1.5)
        name = f"widest margin {num(found.margin, 3)}"
        band_width = found.margin * plot.across
        start, end = middle.ends + band_width * middle.normal
        pen.tag_at_best(
            name, beside(name, end, start, middle.normal), "quiet", of=middle.ends.mean(axis=0)
        )


@lru_cache(maxsize=1)
def _hulls(problem: Problem, bias: bool) -> list[tuple[str, Floats]]:
    X, y = problem.examples
    points = X @ np.eye(problem.width, 2)
    if not bias:
        return [("quiet", convex_hull(y[:, None] * points))]
    return [(class_colour(side), convex_hull(points[(y > 0) == side])) for side in (0, 1)]
