"""The network diagram, and under it the points that can be sent through."""

import numpy as np

from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.core.text.precision import precision_for
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Focus, Subject
from perceptron.figures.views.network import matrices, wiring
from perceptron.figures.views.network.diagram import Diagram

LEAST_HEIGHT = 260
"""A figure less tall than this has room for the diagram alone."""


def draw(pen: Pen, subject: Subject) -> str:
    if subject.model.has_hidden_layers:
        from perceptron.figures.views.network import layers  # Downloaded on demand.

        return layers.draw(pen, subject)
    problem = subject.problem
    focus = subject.focus or (Focus(problem.X[0], 0) if len(problem.y) else None)
    box = wiring.frame(pen, whose_numbers(pen, subject, focus))
    tallied, tabled = "", False
    if focus and pen.height >= LEAST_HEIGHT:
        if problem.kind == "layer" or (problem.kind == "binary" and not problem.train.all()):
            box, below = wiring.split(
                box, min(0.48 * box.height, 44 + 58 * len(problem.class_names))
            )
            tabled = problem.kind == "layer" and below.width > 760
            tallied = _draw_tables(pen, subject, below, weights=tabled)
        else:
            box, below = wiring.split(box, 64 if pen.live else 28)
            _draw_sum(pen, subject, focus, below.top + 10)
            if pen.live:
                draw_row_of_points(pen, subject, below.top + 43)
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
    z, size = subject.score_of(focus.x), 13 if pen.small else 17
    terms = list(zip(subject.w[:6].tolist(), focus.x[:6].tolist(), strict=True))
    if subject.look.bias:
        terms.append((subject.b, 1.0))
    text = f"z = w·x + b = {num(z)}" if subject.look.bias else f"z = w·x = {num(z)}"
    if len(focus.x) <= 6:
        factor = precision_for((terms, z)).factor
        full = f"z = {' + '.join(f'{factor(w)}×{factor(x)}' for w, x in terms)} = {num(z)}"
        text = full if text_width(full, size - 3, True) <= pen.width - 16 else text
    wiring.write_within(pen, text, (pen.width / 2, y), pen.width - 16, "ink", size)


def draw_row_of_points(pen: Pen, subject: Subject, y: float) -> None:
    n = len(subject.problem.y)
    indices = marks.sample(n, int((pen.width - 16) / 26))
    pitch = min(44, (pen.width - 16) / len(indices))
    xs = pen.width / 2 + pitch * (np.arange(len(indices)) - (len(indices) - 1) / 2)
    matrices.offer_points(pen, subject, np.column_stack([xs, np.full(len(xs), y)]), indices, 7.5)


def whose_numbers(pen: Pen, subject: Subject, focus: Focus | None) -> str:
    problem = subject.problem
    if focus is None:
        return "There are no points yet, so nothing flows through."
    whose = "This is the probe."
    if focus.index is not None:
        truth = f"y = {num(problem.y[focus.index])}"
        if problem.kind != "numeric":
            truth = subject.class_label(problem.classes[focus.index])
        whose = f"This is point {problem.numbers[focus.index]} ({truth})."
        if not subject.focus:
            whose = f"This is the first point ({truth})."
    if (problem.scaler.spread != 1).any():
        whose += " It is scaled."
    return whose + pen.hint(" Tap another.")


def _words(subject: Subject, focus: Focus | None) -> str:
    problem = subject.problem
    inputs, neurons = count(problem.width, "input"), count(problem.neurons, "neuron")
    words = f"A network: {inputs} into {neurons}."
    if subject.look.bias:
        words = f"A network: {inputs} and the constant 1 into {neurons}."
    if focus is None:
        return words
    z = subject.model.scores(focus.x)
    scores, outputs = (", ".join(map(num, values)) for values in (z, subject.model.outputs(z)))
    words += f" The input {vector(focus.x)} sums to {scores}, and the output is {outputs}."
    if problem.kind != "numeric":
        words += f" That means {problem.class_names[int(subject.model.classes(z))]}."
    return words
