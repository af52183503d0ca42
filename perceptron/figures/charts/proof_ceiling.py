"""The proof's ceiling: a step is no longer than R, and at 90° or more to the old w."""

import numpy as np

from perceptron.core.geometry import length, turned
from perceptron.core.text.numerals import num
from perceptron.figures.axes2d.measures import beside
from perceptron.figures.charts.proof_plane import ProofPlane
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen
from perceptron.figures.subject import Subject


def draw(pen: Pen, subject: Subject) -> str:
    plane = ProofPlane.of(pen, subject)
    plot, radius, (old, new) = plane.plot, plane.radius, plane.path[-2:]
    plane.draw_data(pen, subject)
    plane.write_heading(pen, "A step goes sideways or back, and at most R")
    turns = np.linspace(0, 2 * np.pi, 73)
    pen.line(plot.pixels(radius * np.column_stack([np.cos(turns), np.sin(turns)])), "quiet", 1.5)
    X = subject.problem.examples[0]
    origin, joint, tip, furthest = plot.pixels(
        np.array([(0, 0), old, new, X[np.hypot(*X.T).argmax()]])
    )
    pen.line([origin, furthest], "class0", 2, DOTTED)
    if old.any():
        back = (origin - joint) / length(origin - joint)
        side = turned(back) * (1 if turned(back) @ (tip - joint) > 0 else -1)
        edge = joint + radius * plot.across * side
        pen.line([joint, edge], "ink", 1.5, DASHED)
        pen.right_angle(joint, 13 * back, 13 * side)
        pen.tag("sideways", edge, side, "ink", plane.size)
    sides = [("old w", origin, joint, "quiet"), ("step", joint, tip, "focus")]
    sides.append(("new w", origin, tip, "w"))
    for _, start, end, colour in sides:
        pen.arrow(start, end, colour, 3.5)
    inside = (origin + joint + tip) / 3
    for name, start, end, colour in [*sides, ("R", origin, furthest, "class0")]:
        if length(end - start) > 12:
            out = turned(end - start)
            out = out if out @ (start - inside) >= 0 else -out
            pen.tag_at_best(name, beside(name, start, end, out), colour, of=(start + end) / 2)
    return (
        f"No point is further than R = {num(radius)} from the origin. The last update took ‖w‖²"
        f" from {num(float(old @ old))} to {num(float(new @ new))}, which adds no more than R²."
    )
