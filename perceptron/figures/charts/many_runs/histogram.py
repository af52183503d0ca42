"""Repeats as a histogram. A bar is a stack of its runs, so each has a place to tap."""

import math

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import round_step
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.charts.many_runs.panel import Panel
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import DASHED
from perceptron.figures.experiment import figure, percentiles


def draw_histogram(panel: Panel) -> str:
    pen, experiment, box = panel.pen, panel.experiment, panel.box
    group = experiment.groups[0]
    heights, averaged = experiment.heights(group), experiment.averaged(group)
    step, bins = _bins(heights[averaged], box.width, 0.1 if experiment.of_error else 1)
    slots = np.floor(heights / step + 1e-9)
    # The long tail, and the runs that were cut short, get bars of their own past the axis's end.
    apart = {
        "more": averaged & (slots >= bins),
        "capped": ~averaged & group.trials.capped,
        "diverged": ~averaged & group.trials.diverged,
    }
    apart = {name: runs for name, runs in apart.items() if runs.any()}
    room = min(4.4 * panel.size, box.width / 4)
    panel.in_bars = (box.width - room * len(apart)) / (bins + 0.5)
    middles = box.left + (slots + 0.5) * panel.in_bars
    for index, (name, runs) in enumerate(reversed(apart.items())):
        middles[runs] = x = box.right - (index + 0.5) * room
        colour = "quiet" if name == "more" else "negative"
        pen.text(name, (x, box.bottom + panel.size - 2), colour, panel.size)
    every = round_step(max(step, 4 * panel.size * step / panel.in_bars))
    ticks = np.arange(0, (bins - 0.6 if apart else bins) * step + step / 9, every)
    xs = 0, step * box.width / panel.in_bars
    panel.in_bars = min(panel.in_bars, room) if apart and not averaged.any() else panel.in_bars

    order = np.lexsort((heights, ~group.trials.finished, middles))
    middles = middles[order]
    ranks = np.arange(len(order)) - middles.searchsorted(middles)
    across = Axis(experiment.quantity, ticks=tuple(ticks.tolist()))
    ys = 0, 1.15 * (ranks.max() + 1)
    plot = panel.axes(experiment.extent, xs, ys, across, Axis("runs", least_step=1))
    places = np.column_stack([middles, box.bottom - (ranks + 0.5) * plot.up])
    finished = group.trials.finished[order]
    _draw_bars(panel, plot, places[finished], "w:80")
    _draw_bars(panel, plot, places[~finished], "negative")
    panel.offer(0, order, places)
    for index, runs in enumerate(reversed(apart.values())):
        at = box.right - (index + 0.5) * room, box.bottom - runs.sum() * plot.up - 0.7 * panel.size
        pen.text(f"{runs.sum():,}", at, size=panel.size, bold=True, halo=True)
    panel.ring_current()
    if not averaged.any():
        return "None finished."
    return _draw_mean(panel, plot, float(heights[averaged].mean()), bins * step)


def _bins(heights: Floats, width: float, least: float) -> tuple[float, int]:
    """How wide a bin is, and how many cover all the runs, or all but a long tail."""
    if not len(heights):
        return least, 10
    most, top = percentiles(heights, 97, 100)
    top = top if top <= 1.6 * most else most
    step = round_step(max(least, top / min(40, max(width / 12, 5), 8 + len(heights) / 4)))
    return step, max(8, math.floor(top / step + 1e-9) + 1)


def _draw_bars(panel: Panel, plot: Plot, places: Floats, colour: str) -> None:
    """`places` are the middles of runs, bar by bar and upward. Tall runs are drawn apart."""
    half, tall = min(panel.in_bars / 2 - 0.5, 2 * panel.size), plot.up / 2
    if plot.up >= 4:
        boxes = [Box(x - half, y - tall + 1, x + half, y + tall) for x, y in places.tolist()]
    else:
        tops, bottoms = dict(places.tolist()), dict(places[::-1].tolist())
        boxes = [Box(x - half, y - tall - 2, x + half, bottoms[x] + tall) for x, y in tops.items()]
    panel.pen.rectangles(boxes, colour)
    panel.pen.taken += boxes[-100:]


def _draw_mean(panel: Panel, plot: Plot, mean: float, end: float) -> str:
    pen, experiment, box = panel.pen, panel.experiment, panel.box
    words = f"mean {figure(mean)}%" if experiment.of_error else f"mean {figure(mean)}"
    if not experiment.groups[0].trials.finished.all():
        words += " of all" if experiment.of_error else " if finished"
    x = float(plot.pixel(min(mean, end), 0)[0])
    if mean <= end:
        pen.line([(x, box.top), (x, box.bottom)], "ink", 2, DASHED)
    pen.tag(words, (x, box.top + panel.size), (1, 0), "ink", panel.size + 1)
    return f"A histogram of the {experiment.quantity.removesuffix(', %')}: {words}."
