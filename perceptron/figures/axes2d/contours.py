"""Level curves of a function over a plot, by the library that matplotlib uses for them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path

from perceptron.core.arrays import Floats
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.pen import SOLID, Pen


class Contours:
    """`height` maps points (m, 2) to (m,). It is sampled on a `cells` by `cells` grid."""

    def __init__(self, plot: Plot, height: Callable[[Floats], Floats], cells: int = 64) -> None:
        (x0, y0), _, (x1, y1), _ = plot.corners(-3)
        xs, ys = np.meshgrid(np.linspace(x0, x1, cells), np.linspace(y0, y1, cells))
        grid = np.stack([xs, ys], axis=-1)
        self.heights = height(grid.reshape(-1, 2)).reshape(cells, cells)
        pixels = plot.pixels(grid)
        self._tracer: Any = contour_generator(
            pixels[..., 0],
            pixels[..., 1],
            self.heights,
            line_type="ChunkCombinedCode",
            fill_type="ChunkCombinedCode",
        )

    def fill(self, pen: Pen, low: float, high: float, colour: str) -> None:
        """Colour the area where low < height ≤ high."""
        (points,), (codes,) = self._tracer.filled(low, high)
        if points is not None:
            pen.path(Path(points, codes), fill=colour, smooth=False)

    def stroke(
        self, pen: Pen, level: float, colour: str, width: float, dash: tuple[float, float] = SOLID
    ) -> Floats:
        """Draw one level, and return its pixels."""
        (points,), (codes,) = self._tracer.lines(level)
        if points is None:
            return np.empty((0, 2))
        pen.trace(points, codes, colour, width, dash)
        return np.asarray(points)
