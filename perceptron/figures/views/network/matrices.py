"""Tables under the network: its weights, and a confusion matrix that holds the points it counts."""

import math
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.layers import confusion
from perceptron.core.text.numerals import num, sub
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.palette import class_colour, class_symbol
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.network import wiring
from perceptron.figures.views.network.diagram import shown_inputs


class Table(NamedTuple):
    """Equal cells in a box."""

    box: Box
    rows: int
    columns: int

    def cell(self, row: int, column: int) -> Box:
        width, height = self.box.width / self.columns, self.box.height / self.rows
        left, top = self.box.left + column * width, self.box.top + row * height
        return Box(left, top, left + width, top + height)

    def rule(self, pen: Pen) -> None:
        left, top, right, bottom = self.box
        across = [[(left, y), (right, y)] for y in np.linspace(top, bottom, self.rows + 1)]
        down = [[(x, top), (x, bottom)] for x in np.linspace(left, right, self.columns + 1)]
        pen.lines(across + down, "quiet:60", 1)

    def write(self, pen: Pen, row: int, column: int, text: str, colour: str = "ink") -> None:
        """Write in a cell. Row −1 is the line of headings."""
        cell = self.cell(row, column)
        x, y = cell.centre
        size = min(12 if pen.small else 14, int(cell.height - 1) if row >= 0 else 14)
        at = x, y if row >= 0 else self.box.top - 10
        wiring.write_within(pen, text, at, cell.width - 4, colour, size)


def _by_class(pen: Pen, subject: Subject, box: Box, title: str, columns: int) -> Table:
    """A titled table with a named row for each class."""
    size, classes = 12 if pen.small else 14, len(subject.problem.class_names)
    pen.text(title, (box.left, box.top + 9), "ink", size, 0, room=box.width)
    margin = min(104, box.width / 4)
    table = Table(Box(box.left + margin, box.top + 40, box.right, box.bottom), classes, columns)
    size = min(size - 1, max(7, int(table.box.height / classes / 1.2)))
    for index in range(classes):
        at = table.box.left - 5, table.cell(index, 0).centre[1]
        name, colour = subject.class_label(index), class_colour(index)
        pen.text(name, at, colour, size, 1, bold=True, room=margin - 6)
    return table


def draw_weights(pen: Pen, subject: Subject, box: Box) -> None:
    """Draw a layer's weights as a table, with a row for each neuron."""
    width = subject.problem.width
    columns = shown_inputs(width, 5) + ([width] if subject.look.bias else [])
    table = _by_class(pen, subject, box, "Weights, a row a neuron", len(columns))
    table.rule(pen)
    for place, column in enumerate(columns):
        if column is None:
            table.write(pen, -1, place, "…")
            continue
        table.write(pen, -1, place, *(("b", "b") if column == width else (sub("w", column), "w")))
        for neuron, weight in enumerate(subject.theta[:, column].tolist()):
            table.write(pen, neuron, place, num(weight, 3), wiring.sign_colour(weight))


def draw_confusion(pen: Pen, subject: Subject, box: Box) -> str:
    """The test rows, or all if none is held out, by true and predicted class. Returns its words."""
    problem, classes = subject.problem, len(subject.problem.class_names)
    held_out = len(problem.training) < len(problem.y)
    indices = np.flatnonzero(~problem.train) if held_out else problem.training
    scores = (subject.destination or subject).scores
    actual, predicted = problem.classes[indices], subject.model.classes(scores)[indices]
    counts = confusion(actual, predicted, classes)
    right = len(indices) - np.count_nonzero(subject.wrong[indices])
    score = f"{right:,} of {len(indices):,} {'test' if held_out else 'training'} rows right"
    table = _by_class(pen, subject, box, f"Confusion matrix: {score}", classes)
    corner = "true ↓ output →" if table.box.left > 95 else "true ↓ out →"
    pen.text(corner, (table.box.left - 5, table.box.top - 10), "quiet", 11, 1)
    for index, name in enumerate(problem.class_names):
        pen.rectangle(table.cell(index, index), f"{class_colour(index)}:14")
        roomy = table.box.width / classes > 7 * len(name)
        table.write(pen, -1, index, name if roomy else class_symbol(index), class_colour(index))
    table.rule(pen)
    _fill_cells(pen, subject, table, counts, indices, actual * classes + predicted)
    rows = "; ".join(
        f"{name}: {', '.join(map(str, row))}"
        for name, row in zip(problem.class_names, counts.tolist(), strict=True)
    )
    return f"{score}. Confusion matrix, a row a true class and a column a prediction: {rows}."


def _fill_cells(
    pen: Pen, subject: Subject, table: Table, counts: Ints, indices: Ints, cells: Ints
) -> None:
    """Each cell's count and, beside it, as many of its points as fit."""
    first = table.cell(0, 0)
    margin = 12 + 8 * len(f"{counts.max():,}")
    width, height = first.width - margin - 3, first.height - 4
    pitch = _pitch(width, height, int(counts.sum(axis=1).max()))
    across, down = max(0, int(width / pitch)), max(0, int(height / pitch))
    shown, pixels = [], []
    for (row, column), n in np.ndenumerate(counts):
        cell, colour = table.cell(row, column), "ink" if n else "quiet"
        if not (across and down):
            table.write(pen, row, column, f"{n:,}", colour)
            continue
        wiring.write_within(pen, f"{n:,}", (cell.left + margin / 2, cell.centre[1]), margin, colour)
        if n:
            members = indices[cells == row * table.columns + column]
            shown.append(members[marks.sample(int(n), across * down)])
            line, place = np.divmod(np.arange(len(shown[-1])), across)
            xs, ys = margin + (place + 0.5) * pitch, (line - line[-1] / 2) * pitch
            pixels.append(np.column_stack([cell.left + xs, cell.centre[1] + ys]))
    if shown:
        offer_points(pen, subject, np.concatenate(pixels), np.concatenate(shown), 0.33 * pitch)


def _pitch(width: float, height: float, n: int) -> float:
    """The widest spacing at which n marks fit in a rectangle, within what can be read."""
    fitting = (p for p in range(22, 9, -1) if math.floor(width / p) * math.floor(height / p) >= n)
    return next(fitting, 9)


def offer_points(pen: Pen, subject: Subject, pixels: Floats, indices: Ints, radius: float) -> None:
    """Points to pick from, with rings around the mistakes and the one that flows through."""
    marks.draw_points(pen, subject, pixels, indices, radius)
    pen.markers(pixels[subject.wrong[indices]], "o", 1.45 * radius, None, "ink", 1.2)
    flowing = subject.focus.index if subject.focus else 0
    pen.markers(pixels[indices == flowing], "o", 1.45 * radius + 3, None, "focus", 3)
    pen.grips.cloud = Cloud(lambda: pixels, subject.problem.rows[indices])
