"""A sweep as a curve: the median at each value, the middle 80% about it, and the runs as dots."""

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Floats, Ints
from perceptron.core.text.numerals import num
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.charts.many_runs.panel import Panel, powers_axis
from perceptron.figures.drawing.labels import text_width
from perceptron.figures.drawing.pen import DASHED
from perceptron.figures.experiment import Group, figure, percentiles

MOST_DOTS = 200
"""At each value: the first runs, and then only the extremes."""


def draw_sweep(panel: Panel) -> str:
    return _Sweep(panel).draw()


class _Sweep:
    def __init__(self, panel: Panel) -> None:
        self.panel, self.pen, self.experiment = panel, panel.pen, panel.experiment
        experiment, groups = panel.experiment, panel.experiment.groups
        values = np.array([group.value for group in groups], dtype=float)
        self.wide = bool(values.min() > 0 and values.max() >= 20 * values.min())
        self.xs = np.log10(values) if self.wide else values
        self.spread = np.full((len(groups), 3), np.nan)
        self.bounds = np.full(len(groups), np.nan)
        for index, group in enumerate(groups):
            if len(heights := experiment.heights(group)[experiment.averaged(group)]):
                self.spread[index] = percentiles(heights, 10, 50, 90)
            if not experiment.of_error:
                self.bounds[index] = group.median_bound
        drawn = np.concatenate([*map(experiment.heights, groups), self.bounds])
        self.low, self.high = float(np.nanmin(drawn)), float(np.nanmax(drawn))
        self.steep = not experiment.of_error and self.low > 0 and self.high > 30 * self.low

    def draw(self) -> str:
        pen, size, experiment = self.pen, self.panel.size, self.experiment
        plot = self.draw_axes()
        low, median, high = (self.pixels(plot, self.xs, ys) for ys in self.spread.T)
        bound = self.pixels(plot, self.xs, self.bounds)
        pen.fill(np.concatenate([low, high[::-1]]), "w/22")
        for index, group in enumerate(experiment.groups):
            self.draw_runs(plot, index, group)
        for curve, colour, style in ((bound, "b", (DASHED,)), (median, "ink", ())):
            pen.line(curve, colour, 3, *style)
            pen.markers(curve, "s", size / 3.2, colour)
        name = "median"
        if not all(experiment.averaged(group).all() for group in experiment.groups):
            name = "median of the finished"
        for curve, colour, text in ((bound, "b", "median bound (R/γ)²"), (median, "ink", name)):
            if len(curve):
                at = curve[max(0, len(curve) // 2 - 1) :][:2].mean(axis=0)
                pen.tag(text, at, (0, -1), colour, size + 1)
        self.panel.ring_current()
        pairs = zip(experiment.groups, self.spread[:, 1].tolist(), strict=True)
        told = [f"{figure(y) if y == y else 'none'} at {num(group.value)}" for group, y in pairs]
        return f"The median {experiment.quantity}, by {experiment.swept}: {', '.join(told)}."

    def pixels(self, plot: Plot, xs: Floats, ys: Floats) -> Floats:
        """Of those that are known."""
        points = np.column_stack([xs, np.log10(ys) if self.steep else ys])
        return plot.pixels(points[np.isfinite(ys)])

    def draw_axes(self) -> Plot:
        panel, experiment = self.panel, self.experiment
        first, last = float(self.xs[0]), float(self.xs[-1])
        pad = 0.09 * (last - first) or 1.0
        ticks = [first]
        for x in self.xs[1:].tolist():
            if (x - ticks[-1]) * panel.box.width / (last - first + 2 * pad) > 3 * panel.size:
                ticks.append(x)
        across = Axis(experiment.swept, ticks=tuple(ticks), powers=self.wide)
        low, high = np.log10([self.low, self.high]).tolist() if self.steep else (0, self.high or 1)
        ys = low - 0.04 * (high - low), high + 0.14 * (high - low)
        up = Axis(experiment.quantity, least_step=0 if experiment.of_error else 1)
        if self.steep:
            up = powers_axis(up.name, ys, panel.box.height / 25)
        return panel.axes(
            f"{experiment.extent}. Band: the middle 80%", (first - pad, last + pad), ys, across, up
        )

    def draw_runs(self, plot: Plot, index: int, group: Group) -> None:
        """Scattered a little to either side, under the count of those that were cut short."""
        panel, places = self.panel, self.dotted(index, group)
        room = (
            float(np.delete(abs(self.xs - self.xs[index]), index).min(initial=np.inf)) * plot.across
        )
        heights = self.experiment.heights(group)[places]
        pixels = self.pixels(plot, np.full(len(places), self.xs[index]), heights)
        scatter = randomness.uniform(0, len(group.trials))[places] - 0.5
        pixels[:, 0] += scatter * min(0.5 * room, 2.4 * panel.size)
        panel.draw_dots(index, places, pixels)
        cut = {"capped": int(group.trials.capped.sum()), "diverged": group.trials.diverged.sum()}
        x, y = plot.pixel(self.xs[index], 0)[0], plot.box.top + panel.size
        for name, runs in cut.items():
            if runs:
                text = f"{runs:,} {name}"
                text = text if text_width(text, panel.size, True) < room else f"×{runs:,}"
                self.pen.text(text, (x, y), "negative", panel.size, bold=True, halo=True)
                y += 1.3 * panel.size

    def dotted(self, index: int, group: Group) -> Ints:
        heights, current = self.experiment.heights(group), self.experiment.current
        shown = np.arange(len(heights)) < MOST_DOTS
        if len(heights):
            shown[[heights.argmin(), heights.argmax(), group.trials.finished.argmin()]] = True
        if current and current[0] == index:
            shown[current[1]] = True
        return np.flatnonzero(shown)
