"""What the step on show added to each weight and, after a check, what another rule adds."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, sub
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.charts.layout import chart_box, type_size, write_heading
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

GROUP = 90
"""The fewest pixels for a weight's bars."""


def _weights(subject: Subject) -> tuple[Floats, Floats, str]:
    """The chosen neuron's, before the step and after it, and the words that name it."""
    if subject.model.has_hidden_layers:
        from perceptron.figures import neurons  # Downloaded on demand.

        node = neurons.chosen_node(subject)
        before, after = map(node.row, neurons.either_side_of_step(subject))
        return before, after, f" of {node.name}"
    theta = subject.event.before if subject.event else subject.theta
    return theta[subject.look.neuron], subject.after, ""


def draw(pen: Pen, subject: Subject) -> str:
    event, size, neuron = subject.event, type_size(pen), subject.look.neuron
    before, after, whose = _weights(subject)
    moves = {"this step": ("w", after - before)}
    if event and event.expected:
        name, theta = event.expected
        moves = {"yours": moves["this step"], name: ("negative", theta[neuron] - before)}
    table = np.nan_to_num(np.array([move for _, move in moves.values()])).clip(-1e200, 1e200)
    box = pen.room = chart_box(pen)
    # Of many weights, those on which the two differ most, or which moved most. b is always there.
    telling = abs(table[0] - table[1:].sum(axis=0))[:-1]
    most = max(1, int(box.width // GROUP) - 1)
    shown = [*sorted(np.argsort(-telling, kind="stable")[:most].tolist()), len(before) - 1]
    reach = max(1.3 * float(abs(table[:, shown]).max()), 1e-100) if table.any() else 1.0
    plot = Plot.spanning(box, (0, len(shown)), (-reach, reach))
    plot.draw_axes(pen, Axis("", ticks=(0.0,), written=False), Axis(""), size=size)
    some = f", for {len(shown) - 1} of {len(before) - 1:,}" if len(shown) < len(before) else ""
    write_heading(pen, f"What step {subject.step:,} added to each weight{whose}{some}")
    for place, index in enumerate(shown):
        label = "b" if index == len(before) - 1 else sub("w", index)
        pen.text(label, (plot.pixel(place + 0.5, 0)[0], box.bottom + size), size=size + 2)
    width = 0.8 / len(moves)
    for number, (name, (colour, _)) in enumerate(moves.items()):
        at = box.left + 8, box.top + (number + 0.8) * 1.4 * size
        pen.text(f"{'■□'[number]} {name}", at, colour, size + 1, 0, bold=True)
        for place, value in enumerate(table[number, shown].tolist()):
            left, zero = plot.pixel(place + 0.1 + number * width, 0).tolist()
            right, end = plot.pixel(place + 0.07 + (number + 1) * width, value).tolist()
            bar = Box(left, min(zero, end), right, max(zero, end))
            pen.rectangle(bar, f"{colour}:15" if number else colour, colour, 2)
            beyond = end + (size if value < 0 else -size)
            pen.text(
                num(value, 3), ((left + right) / 2, beyond), colour, size - 1, room=right - left
            )
    told = (
        f"{name} adds {', '.join(num(value, 3) for value in row[shown])}"
        for name, row in zip(moves, table, strict=True)
    )
    return f"The change in {len(shown) - 1} of the weights{whose}, and in b: {'; '.join(told)}."
