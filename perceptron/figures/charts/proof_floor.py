"""The proof's floor: along the best line's arrow, each update gains at least the margin m."""

from itertools import pairwise

import numpy as np

from perceptron.core.geometry import cut, length
from perceptron.core.margin import verdict
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.measures import beside
from perceptron.figures.charts.proof_plane import ProofPlane
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject, UnsuitedError


def draw(pen: Pen, subject: Subject) -> str:
    plane, best = ProofPlane.of(pen, subject), verdict.widest(subject.problem, False)
    if best.hyperplane is None:
        raise UnsuitedError("No line through the origin separates these classes.")
    plot, ahead, m, made = plane.plot, best.hyperplane.w, best.margin, len(plane.path) - 1
    band, _ = cut(cut(plot.corners(), ahead, m)[0], -ahead, m)
    pen.fill(plot.pixels(band), "ink:10")
    plane.draw_data(pen, subject)
    plane.write_heading(pen, "Each update reaches the next rung, or passes it")
    line, *rungs = (Boundary.on(plot, ahead, -k * m, np.zeros(2)) for k in range(made + 1))
    pen.line(line.ends, "ink", 2.5)
    for rung in rungs:
        pen.line(rung.ends, "class1", 1.5, DASHED)
    stops = plot.pixels(plane.path)
    for tail, tip in pairwise(stops):
        pen.arrow(tail, tip + 10 * (tail - tip) / max(length(tail - tip), 10), "focus", 2.5)
    for k, stop in enumerate(stops[1:], 1):
        pen.markers([stop], "o", 10, "w", "paper", 1)
        pen.text(str(k), stop, "paper", 13, bold=True)
    for k, rung in enumerate(rungs, 1):
        if len(rung.ends):
            name, (top, bottom) = "m" if k == 1 else f"{k}m", sorted(rung.ends, key=lambda p: p[1])
            spots = [tuple(bottom + share * (top - bottom)) for share in (0.08, 0.92)]
            pen.tag_at_best(name, spots, "class1", plane.size)
    if len(line.ends):
        name = "the best line"
        pen.tag_at_best(name, beside(name, line.ends[0], line.ends[1], -line.normal), "ink")
    return (
        f"Rungs lie m = {num(m)} apart, parallel to the best line. After {count(made, 'update')},"
        f" the tip of w is {num(float(plane.path[-1] @ ahead))} ahead of that line."
    )
