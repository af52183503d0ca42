"""How a run has gone, pass by pass: points wrong and updates, or the loss."""

import math

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, round_step
from perceptron.core.text.phrases import count
from perceptron.core.training.run import History
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.charts.layout import chart_box, type_size, write_heading
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject

MOST_PASSES = 64
PASSES = Axis("pass", least_step=1)
UNWRITTEN = PASSES._replace(written=False)


def draw(pen: Pen, subject: Subject) -> str:
    run = subject.run
    if run is None:
        pen.text("Train to see a chart of each pass.", pen.box.centre, "quiet", room=pen.width)
        return "Training has not begun."
    if subject.comparison and subject.comparison.series:
        from perceptron.figures.charts import error_curves  # Downloaded on demand.

        return error_curves.draw(pen, subject, run, subject.comparison)
    ahead = int(round_step(max(10, run.epoch_at(subject.step))))  # Not so far that now is lost.
    passes = max(5, min(ahead, run.epoch_at(run.length))) if run.outcome else ahead
    chart = _Chart(pen, run.history(MOST_PASSES, passes), passes, subject.step / run.pass_length)
    return chart.draw_loss() if subject.model.loss else chart.draw_counts()


class _Chart:
    def __init__(self, pen: Pen, history: History, passes: int, now: float) -> None:
        self.pen, self.history, self.now = pen, history, now
        self.size, self.box = type_size(pen), chart_box(pen)
        self.span = -0.03 * passes, 1.06 * passes
        self.epochs = np.append(0.0, history.epochs)
        stride = max(1.0, self.epochs[-1] / max(len(history.epochs), 1))
        self.spacing = self.box.width / (1.09 * passes) * stride
        """Pixels from one of the passes on show to the next."""

    def draw_counts(self) -> str:
        """Each count has its own panel and scale: two updates can leave fifty points wrong."""
        pen, history, box = self.pen, self.history, self.box
        middle, gap = round(box.centre[1]), round(0.9 * self.size)
        wrong = np.append(history.start_wrong, history.wrong)
        plot = self.count_panel(box._replace(bottom=middle - gap), wrong.max(), UNWRITTEN)
        write_heading(pen, "points wrong after the pass")
        pixels = plot.pixels(np.column_stack([self.epochs, wrong]))
        self.draw_series(pixels)
        self.write_counts(pixels, wrong.tolist(), "ink")

        updates = history.updates
        plot = self.count_panel(box._replace(top=middle + gap), updates.max(initial=0), PASSES)
        write_heading(pen, "updates in the pass", "w")
        peaks = plot.pixels(np.column_stack([self.epochs[1:], updates]))
        floor, half = float(plot.pixel(0, 0)[1]), min(max(0.3 * self.spacing, 1), 1.2 * self.size)
        pen.rectangles([Box(x - half, y, x + half, floor) for x, y in peaks.tolist()], "w:80")
        self.write_counts(peaks, updates.tolist(), "w")

        if not len(updates):
            return f"No pass has finished. The start has {count(history.start_wrong, 'mistake')}."
        made, left = count(int(updates[-1]), "update"), count(int(wrong[-1]), "point")
        return f"A chart by pass. Pass {history.epochs[-1]} made {made} and left {left} wrong."

    def draw_loss(self) -> str:
        """On a logarithmic axis once the loss spans several powers of ten."""
        loss = np.nan_to_num(np.append(self.history.start_loss, self.history.loss)).clip(0, 1e300)
        logarithmic = loss.max() > 1000 * loss.min() > 0
        heights = np.log10(loss) if logarithmic else loss
        low = math.floor(heights.min()) if logarithmic else 0.0
        span = float(heights.max() - low) or 1.0
        plot = Plot.spanning(self.box, self.span, (low - span / 20, low + 1.1 * span))
        self.draw_axes(plot, PASSES, float(logarithmic))
        write_heading(self.pen, "log₁₀ of the loss" if logarithmic else "loss")
        self.draw_series(plot.pixels(np.column_stack([self.epochs, heights])))
        made = count(int(self.epochs[-1]), "pass", "passes")
        return f"The loss goes from {num(loss[0])} to {num(loss[-1])} in {made}."

    def count_panel(self, box: Box, most: float, horizontal: Axis) -> Plot:
        """Axes from 0 to a little over `most`, with a tick that says how large the counts are."""
        most = max(float(most), 1.0)
        short = box.height < 80
        top = most * (1.2 if short else 1.05 + 2.2 * self.size / box.height)
        plot = Plot.spanning(box, self.span, (-0.6 * self.size * top / box.height, top))
        self.draw_axes(plot, horizontal, 1, (0, most) if short else ())
        return plot

    def draw_axes(
        self, plot: Plot, horizontal: Axis, step: float, ticks: tuple[float, ...] = ()
    ) -> None:
        """A panel's axes, and the line that marks the step on show."""
        pen, box = self.pen, plot.box
        pen.room = box
        axes = horizontal, Axis("", least_step=step, ticks=ticks)
        pen.still((plot, axes), lambda: plot.draw_axes(pen, *axes, origin=False, size=self.size))
        x = plot.pixel(self.now, 0)[0]
        pen.line([(x, box.top), (x, box.bottom)], "focus", self.size / 6, DASHED)

    def draw_series(self, pixels: Floats) -> None:
        self.pen.line(pixels, "ink", self.size / 5.5)
        if len(pixels) <= 30:
            self.pen.markers(pixels, "o", self.size / 3.3, "ink")

    def write_counts(self, pixels: Floats, counts: list[int], colour: str) -> None:
        """Each count over its mark, if there is room for them all."""
        widest = text_width(f"{max(counts, default=0):,}", self.size, True)
        if self.pen.room.height >= 80 and widest + self.size < self.spacing:
            for (x, y), n in zip(pixels.tolist(), counts, strict=True):
                self.pen.text(f"{n:,}", (x, y - self.size), colour, self.size, bold=True, halo=True)
