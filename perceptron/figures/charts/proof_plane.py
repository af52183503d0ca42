"""The plane on which the two halves of the proof are drawn: the points, and the updates so far."""

from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures.axes2d.plot import Axis, Plot, plot_box, window_around
from perceptron.figures.charts.proof import premises
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject, UnsuitedError

MOST_UPDATES = 12


class ProofPlane(NamedTuple):
    plot: Plot
    path: Floats
    """w at the start and after each update, as it would be at a rate of 1."""
    radius: float
    size: int
    """That of the type."""

    @classmethod
    def of(cls, pen: Pen, subject: Subject) -> Self:
        run, (radius, _, _) = premises(subject)
        made = run.updates_at(subject.step)
        if subject.problem.width != 2 or subject.look.bias or not 0 < made <= MOST_UPDATES:
            raise UnsuitedError(
                f"This picture needs two features, no bias, and from 1 to {MOST_UPDATES} updates."
            )
        (X, y), path, step = subject.problem.examples, np.zeros((made + 1, 2)), 0
        for k in range(made):
            step = run.next_update(step) or subject.step
            row = run.event_at(step).row or 0
            path[k + 1] = path[k] + y[row] * X[row]
        low, high = np.minimum(path.min(axis=0), -radius), np.maximum(path.max(axis=0), radius)
        plot = Plot.equal(plot_box(pen, top=26), window_around(low, high, 0.1))
        return cls(plot, path, radius, 13 if pen.small else 16)

    def draw_data(self, pen: Pen, subject: Subject) -> None:
        self.plot.draw_axes(pen, Axis("x₁"), Axis("x₂"), origin=False)
        shown = marks.sample(len(subject.problem.y))
        marks.draw_points(pen, subject, self.plot.pixels(subject.problem.X[shown]), shown)
        pen.markers([self.plot.pixel(0, 0)], "o", 4, "ink")

    def write_heading(self, pen: Pen, text: str) -> None:
        pen.text(text, (8, 13), "ink", self.size, 0, bold=True, room=0.93 * pen.width)
