"""How a run has gone, pass by pass: updates and points wrong, or the loss."""

import math

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, round_step
from perceptron.core.text.phrases import count
from perceptron.core.training.run import History
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject

MOST_PASSES = 64


def draw(pen: Pen, subject: Subject) -> str:
    run = subject.run
    if run is None:
        pen.text("Train to see a chart of each pass.", pen.box.centre, "quiet", room=pen.width)
        return "Training has not begun."
    ahead = int(round_step(max(10, run.epoch_at(subject.step))))  # Not so far that now is lost.
    passes = max(5, min(ahead, run.epoch_at(run.length))) if run.outcome else ahead
    history = run.history(MOST_PASSES, passes)
    pen.room = Box(46, 22, round(pen.width) - 10, round(pen.height) - 33)
    chart = _loss if subject.model.loss else _counts
    plot, words = chart(pen, history, passes)
    x = plot.pixel(subject.step / run.pass_length, 0)[0]
    pen.line([(x, pen.room.top), (x, pen.room.bottom)], "focus", 2.5, DASHED)
    return words


def _counts(pen: Pen, history: History, passes: int) -> tuple[Plot, str]:
    epochs, wrong = np.append(0.0, history.epochs), np.append(history.start_wrong, history.wrong)
    top = 1.1 * max(1, int(wrong.max()), int(history.updates.max(initial=0)))
    plot = Plot.spanning(pen.room, (-0.02 * passes, 1.03 * passes), (-0.05 * top, top))
    pen.still(plot, lambda: plot.draw_axes(pen, Axis("pass", least_step=1), Axis("", least_step=1)))
    peaks = np.column_stack([epochs[1:], history.updates])
    bars = plot.pixels(np.stack([peaks * (1, 0), peaks], axis=1))
    pen.lines(bars, "w:70", min(7, max(2, round(pen.room.width / len(epochs) / 2))))
    _series(pen, plot.pixels(np.column_stack([epochs, wrong])))
    room = pen.width / 2 - 8
    legend = pen.text("▮ updates in the pass", (4, 10), "w", 12, 0, bold=True, room=room)
    pen.text("● points wrong after it", (legend.width + 14, 10), "ink", 12, 0, bold=True, room=room)
    if not len(history.epochs):
        return plot, f"No pass has finished. The start has {count(history.start_wrong, 'mistake')}."
    made, left = count(int(history.updates[-1]), "update"), count(int(history.wrong[-1]), "point")
    return plot, f"A chart by pass. Pass {history.epochs[-1]} made {made} and left {left} wrong."


def _loss(pen: Pen, history: History, passes: int) -> tuple[Plot, str]:
    """On a logarithmic axis once the loss spans several powers of ten."""
    epochs, loss = np.append(0.0, history.epochs), np.append(history.start_loss, history.loss)
    loss = np.nan_to_num(loss).clip(0, 1e300)
    logarithmic = loss.max() > 1000 * loss.min() > 0
    heights = np.log10(loss) if logarithmic else loss
    low = math.floor(heights.min()) if logarithmic else 0.0
    span = float(heights.max() - low) or 1.0
    plot = Plot.spanning(
        pen.room, (-0.02 * passes, 1.03 * passes), (low - span / 20, low + 1.1 * span)
    )
    axes = Axis("pass", least_step=1), Axis("", least_step=float(logarithmic))
    pen.still(plot, lambda: plot.draw_axes(pen, *axes, origin=False))
    _series(pen, plot.pixels(np.column_stack([epochs, heights])))
    pen.text("log₁₀ of the loss" if logarithmic else "loss", (4, 10), "ink", 12, 0, bold=True)
    made = count(int(epochs[-1]), "pass", "passes")
    return plot, f"The loss goes from {num(loss[0])} to {num(loss[-1])} in {made}."


def _series(pen: Pen, pixels: Floats) -> None:
    pen.line(pixels, "ink", 2)
    if len(pixels) <= 30:
        pen.markers(pixels, "o", 3.5, "ink")
