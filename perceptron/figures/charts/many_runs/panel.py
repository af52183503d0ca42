"""One pair of axes in a chart of many runs, and where each run can be tapped on it."""

import math

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.charts.layout import type_size
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.experiment import Experiment

REACH = 22
"""How near to a dot a tap must be."""

Span = tuple[float, float]


class Panel:
    def __init__(self, pen: Pen, experiment: Experiment, outer: Box) -> None:
        self.pen, self.experiment, self.outer = pen, experiment, outer
        self.size = size = 11 if pen.small else type_size(pen)
        left, top, right, bottom = outer
        self.box = Box(
            round(left + 4.6 * size),
            top + 2 * size + 4,
            round(right - size),
            round(bottom - 3 * size),
        )
        self.runs: list[Ints] = []
        """Rows of (group, place)."""
        self.pixels: list[Floats] = []
        self.in_bars = 0.0
        """The width of a bar, if the runs are stacked in bars."""

    def axes(self, title: str, xs: Span, ys: Span, across: Axis, up: Axis) -> Plot:
        pen, box, plot = self.pen, self.box, Plot.spanning(self.box, xs, ys)
        pen.room = box
        plot.draw_axes(pen, across, up._replace(name=""), origin=False, size=self.size)
        side = self.outer.left + self.size - 2, box.centre[1]
        pen.text(up.name, side, size=self.size + 1, upright=True, room=box.height)
        at = box.left, box.top - self.size
        pen.text(title, at, size=self.size + 1, align=0, bold=True, room=0.95 * box.width)
        return plot

    def offer(self, group: int, places: Ints, pixels: Floats) -> None:
        """Let these runs be tapped."""
        self.runs.append(np.column_stack([np.full(len(places), group), places]))
        self.pixels.append(pixels)

    def draw_dots(self, group: int, places: Ints, pixels: Floats) -> None:
        """A dot for a run that finished, and a cross for one that was cut short."""
        finished = self.experiment.groups[group].trials.finished[places]
        radius = self.size / (3.5 if len(places) <= 50 else 6.5)
        self.pen.markers(pixels[finished], "o", radius, "w/55")
        self.pen.markers(pixels[~finished], "X", radius + 2, "negative")
        self.offer(group, places, pixels)

    def ring_current(self) -> None:
        """Mark the run that the rest of the page shows."""
        if self.experiment.current and self.runs:
            found = (np.concatenate(self.runs) == self.experiment.current).all(axis=1)
            at = np.concatenate(self.pixels)[found]
            self.pen.markers(at, "o", self.size / 2, "paper/70", "focus", 2.5)

    def run_at(self, pixel: Floats) -> tuple[int, int] | None:
        if not (self.runs and self.box.inset(-4).holds(*pixel)):
            return None
        across, down = abs(np.concatenate(self.pixels) - pixel).T
        if self.in_bars:  # A short bar can be tapped anywhere above it.
            away = np.where(across <= self.in_bars / 2, down, np.inf)
        else:
            away = np.where(np.hypot(across, down) <= REACH, np.hypot(across, down), np.inf)
        if not np.isfinite(away).any():
            return None
        group, place = np.concatenate(self.runs)[away.argmin()].tolist()
        return group, place


def run_at(panels: list[Panel], pixel: Floats) -> tuple[int, int] | None:
    return next(filter(None, (panel.run_at(pixel) for panel in panels)), None)


def powers_axis(name: str, span: Span, most: float) -> Axis:
    """A logarithmic axis, with at most about `most` ticks."""
    low, high = math.ceil(span[0]), math.floor(span[1])
    every = max(1, math.ceil((high - low + 1) / max(most, 2)))
    return Axis(name, ticks=tuple(range(low, high + 1, every)), powers=True)
