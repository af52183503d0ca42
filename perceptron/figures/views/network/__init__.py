"""The network diagram, and under it the points that can be sent through."""

import numpy as np

from perceptron.core.text.numerals import factor, num, vector
from perceptron.core.text.phrases import count
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Focus, Subject
from perceptron.figures.views.network import matrices, wiring, xor_gates
from perceptron.figures.views.network.diagram import Diagram, predictions

LEAST_HEIGHT = 260
"""A lower figure has room for the diagram alone."""


def draw(pen: Pen, subject: Subject) -> str:
    if subject.look.gates:
        return xor_gates.draw(pen, subject)
    problem = subject.problem
    focus = subject.focus or (Focus(problem.X[0], 0) if len(problem.y) else None)
    box = wiring.frame(pen, _whose_numbers(subject, focus))
    tallied, tabled = "", False
    if focus and pen.height >= LEAST_HEIGHT:
        if problem.kind == "layer" or (problem.kind == "binary" and not problem.train.all()):
            box, below = wiring.split(
                box, min(0.48 * box.height, 44 + 58 * len(problem.class_names))
            )
            tabled = problem.kind == "layer" and below.width > 760
            tallied = _draw_tables(pen, subject, below, weights=tabled)
        else:
            box, below = wiring.split(box, 64)
            _draw_sum(pen, subject, focus, below.top + 10)
            _draw_row_of_points(pen, subject, below.top + 43)
    Diagram(pen, subject, box, focus.x if focus else None).draw(numbered=not tabled)
    return f"{_words(subject, focus)} {tallied}".strip()


def _draw_tables(pen: Pen, subject: Subject, box: Box, *, weights: bool) -> str:
    if weights:
        middle = box.left + 0.42 * box.width
        matrices.draw_weights(pen, subject, box._replace(right=middle - 12))
        box = box._replace(left=middle + 12)
    return matrices.draw_confusion(pen, subject, box)


def _draw_sum(pen: Pen, subject: Subject, focus: Focus, y: float) -> None:
    """The arithmetic in full, if it fits on a line."""
    z, size = num(subject.scores_of(focus.x)[0]), 13 if pen.small else 17
    terms = [f"{factor(w)}×{factor(x)}" for w, x in zip(subject.w[:6], focus.x[:6], strict=True)]
    terms += [f"{factor(subject.b)}×1"] * subject.look.bias
    text = f"z = {' + '.join(terms)} = {z}"
    if len(focus.x) > 6 or text_width(text, size - 3, True) > pen.width - 16:
        text = f"z = w·x{' + b' * subject.look.bias} = {z}"
    wiring.write_within(pen, text, (pen.width / 2, y), pen.width - 16, "ink", size)


def _draw_row_of_points(pen: Pen, subject: Subject, y: float) -> None:
    n = len(subject.problem.y)
    indices = marks.sample(n, int((pen.width - 16) / 26))
    pitch = min(44, (pen.width - 16) / len(indices))
    xs = pen.width / 2 + pitch * (np.arange(len(indices)) - (len(indices) - 1) / 2)
    matrices.offer_points(pen, subject, np.column_stack([xs, np.full(len(xs), y)]), indices, 7.5)


def _whose_numbers(subject: Subject, focus: Focus | None) -> str:
    problem = subject.problem
    if focus is None:
        return "There are no points yet, so nothing flows through."
    name = "the probe"
    if focus.index is not None:
        truth = f"y = {num(problem.y[focus.index])}"
        if problem.kind != "numeric":
            truth = subject.class_label(problem.classes[focus.index])
        which = f"point {problem.rows[focus.index] + 1}" if subject.focus else "the first point"
        name = f"{which} ({truth})"
    scaled = ", scaled" * bool((problem.scaler.spread != 1).any())
    return f"This is {name}{scaled}. Tap another."


def _words(subject: Subject, focus: Focus | None) -> str:
    problem = subject.problem
    words = (
        f"A network: {count(problem.width, 'input')}{' and the constant 1' * subject.look.bias}"
        f" into {count(problem.neurons, 'neuron')}."
    )
    if focus is None:
        return words
    z = subject.scores_of(focus.x)
    scores, outputs = (", ".join(map(num, values)) for values in (z, subject.outputs_of(z)))
    words += f" The input {vector(focus.x)} sums to {scores}, and the output is {outputs}"
    if problem.kind != "numeric":
        words += f": {problem.class_names[int(predictions(subject, z))]}"
    return f"{words}."
