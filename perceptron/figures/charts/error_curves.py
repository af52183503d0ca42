"""Training and test error as a run goes on, with the pocket's and those of any pinned runs."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import round_step
from perceptron.core.training.run import Run
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.charts.layout import chart_box, type_size, write_heading
from perceptron.figures.comparison import Comparison, Series, error_in_words
from perceptron.figures.drawing.labels import Box, shortened, text_width
from perceptron.figures.drawing.pen import DASHED, SOLID, Pen
from perceptron.figures.subject import Subject

FINE = (2.0, 3.5)
"""The dashes of a training error that has a test error beside it."""
LEAST_PANEL = 7
"""The height that a panel needs with its heading, in sizes of type."""


class Line(NamedTuple):
    passes: Floats
    values: Floats
    colour: str
    dash: tuple[float, float] = SOLID


def draw(pen: Pen, subject: Subject, run: Run, comparison: Comparison) -> str:
    series, numeric = comparison.series, subject.problem.kind == "numeric"
    chart = _Chart(pen, comparison, subject.step / run.pass_length)
    training = [Line(s.errors.passes, s.errors.training, s.colour) for s in series]
    test = [
        Line(s.errors.passes, s.errors.test, s.colour) for s in series if s.errors.test is not None
    ]
    losses = [Line(s.losses.passes, s.losses.training, s.colour) for s in series if s.losses]
    measure = chart.draw_losses if numeric else chart.draw_errors
    heading = "{}loss" if numeric else "% of {}points wrong"
    box, size = chart_box(pen), type_size(pen)
    # Several runs' curves are a tangle on one pair of axes.
    roomy = box.height > LEAST_PANEL * size * (2 + bool(losses))
    apart = bool(test) and len(series) > 1 and roomy
    panels: list[Callable[[Box], None]]
    if apart:
        parts, both = (("training ", training), ("test ", test)), training + test
        panels = [partial(measure, lines, both, heading.format(name)) for name, lines in parts]
    else:
        lines = [line._replace(dash=FINE) for line in training] + test if test else training
        panels = [partial(measure, lines, lines, heading.format(""))]
    if losses:
        panels.append(partial(chart.draw_losses, losses, losses, "loss"))
    elif len(series) == 1 and not numeric:
        panels.append(partial(chart.draw_updates, run))
    key = _draw_key(pen, series, dotted=bool(test) and not apart)
    chart.stack(panels, box._replace(top=box.top + key))
    told = (_in_words(one, numeric) for one in series if len(one.errors.passes))
    return " ".join(["A chart of errors by pass.", *told])


def _in_words(series: Series, numeric: bool) -> str:
    curve, name = series.errors, series.name[0].upper() + series.name[1:]
    training = error_in_words(curve.training[-1], numeric)
    test = "" if curve.test is None else f", test {error_in_words(curve.test[-1], numeric)}"
    return f"{name}, in pass {math.ceil(curve.passes[-1]):,}: training {training}{test}."


def _draw_key(pen: Pen, series: tuple[Series, ...], *, dotted: bool) -> int:
    """Along the top, in as many rows as it takes. Returns its height."""
    size, pen.room = type_size(pen), pen.box
    entries = [(one.name, one.colour, SOLID) for one in series if len(series) > 1]
    if dotted:
        colour = "quiet" if entries else "ink"
        entries += [("test", colour, SOLID), ("training", colour, FINE)]
    room = (pen.width - 6) / (2 if len(series) > 3 else 1) - 3 * size
    x, y = 6.0, 0.9 * size
    for whole, colour, dash in entries:
        name = shortened(whole, size, 0.95 * room)
        width = 2.8 * size + text_width(name, size, True)
        if x + width > pen.width + size and x > 6:
            x, y = 6.0, y + 1.4 * size
        pen.line([(x, y), (x + 1.4 * size, y)], colour, _thickness(size, dash), dash)
        pen.text(name, (x + 1.8 * size, y), colour, size, 0, bold=True)
        x += width
    return round(y + 0.7 * size) if entries else 0


def _finite(losses: Floats) -> Floats:
    return np.nan_to_num(losses, nan=1e300).clip(0, 1e300)


def _few_ticks(low: float, high: float, least: float, box: Box) -> tuple[float, ...]:
    """Two or more for a short panel, where the usual spacing could leave only the 0."""
    if box.height >= 130:
        return ()
    step = max(least, round_step((high - low) / 5.1))
    ticks = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
    apart = math.ceil(20 * (high - low) / (step * box.height))  # Twenty pixels, if there are any.
    return tuple(ticks[:: max(1, min(apart, len(ticks) - 1))].tolist())


def _thickness(size: int, dash: tuple[float, float]) -> float:
    return size / (5.5 if dash == SOLID else 8)


class _Chart:
    def __init__(self, pen: Pen, comparison: Comparison, now: float) -> None:
        self.pen, self.comparison, self.now = pen, comparison, now
        self.passes, self.size = comparison.passes, type_size(pen)
        self.lowest = False
        """Whether the panel being drawn is the one that numbers the passes."""

    def stack(self, panels: list[Callable[[Box], None]], box: Box) -> None:
        gap = 2 * self.size
        height = (box.height + gap) / len(panels)
        for place, panel in enumerate(panels):
            self.lowest, top = panel is panels[-1], round(box.top + place * height)
            panel(box._replace(top=top, bottom=top + max(round(height - gap), 4)))

    def draw_errors(self, lines: list[Line], scale: list[Line], heading: str, box: Box) -> None:
        """The axis spans the lines of `scale`, but for a start that is far worse than the rest."""
        later = np.concatenate([line.values[1:] for line in scale])
        top = 1.15 * max(100 * float(later.max(initial=0)), 4)
        plot = self.axes(box, -top / 20, top, heading)
        self.draw_lines(plot, lines, lambda shares: 100 * shares)

    def draw_losses(self, lines: list[Line], scale: list[Line], heading: str, box: Box) -> None:
        """On a logarithmic axis once the losses span several powers of ten."""
        every = _finite(np.concatenate([line.values for line in scale]))
        least, most = float(every[every > 0].min(initial=1e300)), float(every.max(initial=0))
        logarithmic = most > 1000 * least
        low = math.floor(math.log10(least)) if logarithmic else 0.0
        span = (math.log10(most) if logarithmic else most) - low or 1.0
        heading = f"log₁₀ of the {heading}" if logarithmic else heading
        plot = self.axes(box, low - span / 20, low + 1.1 * span, heading, float(logarithmic))
        self.draw_lines(
            plot, lines, (lambda v: np.log10(_finite(v).clip(least))) if logarithmic else _finite
        )

    def draw_updates(self, run: Run, box: Box) -> None:
        history = run.history(50, self.passes)
        most = max(1, int(history.updates.max(initial=0)))
        plot = self.axes(box, -most / 10, 1.2 * most, "updates in the pass", 1)
        peaks = plot.pixels(np.column_stack([history.epochs, history.updates]))
        floor = float(plot.pixel(0, 0)[1])
        half = min(max(0.3 * box.width / min(self.passes, 50), 1), 0.8 * self.size)
        self.pen.rectangles([Box(x - half, y, x + half, floor) for x, y in peaks.tolist()], "w:80")

    def axes(self, box: Box, low: float, high: float, heading: str, step: float = 0) -> Plot:
        """Axes, a heading, and the line that marks the step on show."""
        pen, size = self.pen, self.size
        pen.room = box
        plot = Plot.spanning(box, (-0.03 * self.passes, 1.06 * self.passes), (low, high))
        across = Axis("pass", least_step=1, written=self.lowest)
        axes = across, Axis("", least_step=step, ticks=_few_ticks(low, high, step, box))
        pen.still((plot, axes), lambda: plot.draw_axes(pen, *axes, origin=False, size=size))
        write_heading(pen, heading)
        x = plot.pixel(self.now, 0)[0]
        pen.line([(x, box.top), (x, box.bottom)], "focus", size / 6, DASHED)
        return plot

    def draw_lines(self, plot: Plot, lines: list[Line], height: Callable[[Floats], Floats]) -> None:
        """The first goes on top."""
        pen, size = self.pen, self.size

        def curves() -> None:
            for passes, values, colour, dash in reversed(lines):
                pixels = plot.pixels(np.column_stack([passes, height(values)])).clip(-1e4, 1e4)
                pen.line(pixels, colour, _thickness(size, dash), dash)
                if dash == SOLID:
                    pen.markers(pixels[-1:], "o", size / 3.3, colour)

        pen.still((self.comparison, plot), curves)
