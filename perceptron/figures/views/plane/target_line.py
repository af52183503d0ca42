"""The hidden target, beside the boundary that is being learned."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.views.plane.projection import Flat


def draw_target(pen: Pen, plot: Plot, flat: Flat, target: Floats) -> None:
    theta = np.zeros(len(flat.basis) + 1)  # It has no use for derived features.
    theta[: len(target) - 1], theta[-1] = target[:-1], target[-1]
    line = Boundary.on(plot, *flat.boundary(theta), np.zeros(2))
    if len(line.ends):
        pen.line(line.ends, "focus", 3, DASHED)
        at = 0.93 * line.ends[0] + 0.07 * line.ends[1]
        pen.tag("hidden target", at, -line.normal, "focus", 13 if pen.small else 15)
