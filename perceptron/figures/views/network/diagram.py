"""One neuron or one layer, from inputs to outputs, with a point's numbers flowing through."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.model import WinnerModel
from perceptron.core.text.numerals import num, sub
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.network import wiring

MOST_INPUTS = 9


def shown_inputs(width: int, most: int) -> list[int | None]:
    """The features that get a place. None stands for the middle ones, if there are too many."""
    if width <= most:
        return list(range(width))
    return [*range(most // 2), None, *range(width - (most - 1) // 2, width)]


class Diagram:
    """`x` is the point that flows through, if there is one."""

    def __init__(self, pen: Pen, subject: Subject, box: Box, x: Floats | None) -> None:
        self.pen, self.subject, self.problem, self.x = pen, subject, subject.problem, x
        self.layer, self.narrow = self.problem.kind == "layer", box.width < 640
        self.size = 12 if self.narrow else 15
        self.z = None if x is None else subject.model.scores(x)
        self.box = box._replace(top=box.top + 22)
        derived = self.problem.derived_names  # Each is worth a place, even a tight one.
        pitch, most = (15, self.problem.width) if derived else (21, MOST_INPUTS)
        most = min(max(int(self.box.height / pitch) - subject.look.bias, 3), most)
        self.features = shown_inputs(self.problem.width, most)
        self.columns = [f for f in self.features if f is not None]
        if subject.look.bias:
            self.columns.append(self.problem.width)
        """The columns of theta that have an edge."""
        self.named = len(derived) > 1 or any(
            name != sub("x", index) for index, name in enumerate(self.problem.feature_names[:2])
        )
        start = (0.15 if self.narrow else 0.23) if self.named and box.width > 440 else 0.12
        places = (0.5, 0.63, 0.76) if self.layer else (0.56, 0.73, 0.9)
        self.xs = [box.left + box.width * share for share in (start, *places)]
        """Across the figure: the inputs, the sums, the activations and the outputs."""
        self.input_ys, self.input_radius = self.spread(len(self.features) + subject.look.bias, 27)
        self.ys, self.radius = self.spread(len(subject.theta), 27 if self.layer else 40)
        self.input_half, self.half = (
            max(radius, min(24, box.width / 19)) for radius in (self.input_radius, self.radius)
        )
        """Half a node's width: a low one is drawn out sideways, to hold its number."""
        self.gutter = 0.0
        """How far to the right of the inputs the edges start, if the weights need a column."""
        if len(self.features) > MOST_INPUTS:
            self.gutter = self.input_half + 7 * self.size
        elif self.layer and self.input_radius < 12:  # The edges close in too soon for numbers.
            self.gutter = self.input_half + 4 * self.size

    def spread(self, count: int, largest: float) -> tuple[Floats, float]:
        """The heights of a column of nodes, and their radius."""
        pitch = min(self.box.height / count, 150)
        ys = self.box.centre[1] + pitch * (np.arange(count) - (count - 1) / 2)
        return ys, max(2.0, min(largest, 0.45 * pitch, self.box.width / 19))

    def size_for(self, radius: float) -> int:
        """The size of type that suits a row of nodes."""
        return min(self.size, max(7, int(1.6 * radius)))

    def draw(self, *, numbered: bool) -> None:
        """If `numbered`, the neuron on show has its weights written on its edges."""
        rows = [row for row, f in enumerate([*self.features, 0]) if f is not None]
        starts = self.nodes(0, self.input_ys[rows[: len(self.columns)]])
        self.draw_edges(np.add(starts, (self.gutter * numbered, 0)), fade=numbered and self.layer)
        self.draw_inputs(starts)
        self.draw_neurons()
        self.draw_headings()
        if numbered:
            self.number_edges(starts)

    def nodes(self, column: int, ys: Floats) -> Floats:
        return np.column_stack([np.full(len(ys), self.xs[column]), ys])

    def draw_edges(self, starts: Floats, *, fade: bool) -> None:
        pen, theta, ends = self.pen, self.subject.theta, self.nodes(1, self.ys)
        shares = theta[:, self.columns] / (abs(theta).max() or 1)
        widest = min(7 if self.layer else 12, self.input_radius / 2, self.radius / 2) + 1
        if fade:
            others = np.arange(len(theta)) != self.subject.look.neuron
            wiring.draw_edges(pen, starts, ends[others], shares[others], widest, ":45")
            ends, shares = ends[~others], shares[~others]
        wiring.draw_edges(pen, starts, ends, shares, widest)

    def number_edges(self, starts: Floats) -> None:
        subject, width = self.subject, self.problem.width
        theta, y = subject.theta[subject.look.neuron], self.ys[subject.look.neuron]
        left, room = self.xs[0] + self.input_half + 6, 0.62 * (self.xs[1] - self.xs[0])
        for column, start in zip(self.columns, starts[:, 1].tolist(), strict=True):
            name = "b" if column == width else sub("w", column)
            colour = "b" if column == width else wiring.sign_colour(theta[column])
            text = f"{name} = {num(theta[column], 3)}"
            if self.narrow and self.layer:
                text = num(theta[column], 3)
            if self.gutter:
                size = self.size_for(self.input_radius + 1)
                self.pen.text(text, (left, start), colour, size, 0, bold=True, room=room)
                continue
            middle = left + min(text_width(text, self.size, True), room) / 2
            along = (middle - self.xs[0]) / (self.xs[1] - self.xs[0])
            at = middle, start + along * (y - start)
            if (
                self.input_radius > 17 and not self.layer and len(starts) < 5
            ):  # There is room to stand off the edge.
                slope = (y - start) / (self.xs[1] - self.xs[0])
                lift = 16 + abs(slope) * (middle - left)
                at = middle, at[1] + (lift if slope < 0 else -lift)
            wiring.write_on_edge(self.pen, text, at, colour, self.size, room)

    def draw_inputs(self, starts: Floats) -> None:
        pen, half, width = self.pen, self.input_half, self.problem.width
        features = len(starts) - self.subject.look.bias
        wiring.draw_nodes(pen, starts[:features], self.input_radius, half, "ink")
        wiring.draw_nodes(pen, starts[features:], self.input_radius, half, "b")
        right = self.xs[0] - half - 5
        for column, (x, y) in zip(self.columns, starts.tolist(), strict=True):
            if column == width:
                wiring.write_within(pen, "1", (x, y), 1.8 * half, "b", self.size + 1)
                continue
            if self.x is not None:
                value = _short(float(self.x[column]), 1.8 * half)
                wiring.write_within(pen, value, (x, y), 1.8 * half, "focus", self.size + 1)
            name, symbol = self.problem.feature_names[column], sub("x", column)
            if len(self.problem.derived_names) > 1 and column > 1:
                symbol = name
            name = symbol if name == symbol or right < 90 else f"{name}  {symbol}"
            if text_width(name, self.size - 1) > right - 4 and name != symbol:
                name = f"{symbol} {self.problem.feature_names[column]}"
            pen.text(name, (right, y), "ink", self.size - 1, 1, room=right - 4)
        if None in self.features:
            text = f"⋮ {width - features} more"
            reach = text_width(text, self.size - 1) / 2  # It keeps left of the edges' numbers.
            x = max(self.xs[0] - max(0, reach - half), reach)
            at = x, self.input_ys[self.features.index(None)]
            pen.text(text, at, "quiet", self.size - 1, halo=True)

    def draw_neurons(self) -> None:
        """Each neuron's sum, activation and output."""
        pen, subject, radius = self.pen, self.subject, self.radius
        _, sum_x, _, output_x = self.xs
        pen.lines([[(sum_x, y), (output_x, y)] for y in self.ys], "ink", 1.5)
        for column, edge in ((2, radius), (3, self.half)):
            pen.markers(self.nodes(column, self.ys) - (edge + 4, 0), ">", radius / 7, "ink")
        for column in (1, 3):
            wiring.draw_nodes(pen, self.nodes(column, self.ys), radius, self.half, "ink")
        wiring.draw_activations(pen, self.nodes(2, self.ys), radius, subject.model.outputs, self.z)
        if self.z is not None:
            size, outputs = (
                self.size_for(radius) + (0 if self.layer else 4),
                subject.model.outputs(self.z),
            )
            room = 1.85 * self.half
            for x, values in ((sum_x, self.z), (output_x, outputs)):
                for y, value in zip(self.ys.tolist(), values.tolist(), strict=True):
                    wiring.write_within(pen, _short(value, room), (x, y), room, "focus", size)
        self.name_outputs()

    def name_outputs(self) -> None:
        pen, subject, x, radius = self.pen, self.subject, self.xs[3], self.radius
        winner = None if self.z is None else int(subject.model.classes(self.z))
        if self.layer:
            left, size = x + self.half + 7, self.size_for(radius)
            for index, y in enumerate(self.ys.tolist()):
                name, colour, won = subject.class_label(index), class_colour(index), index == winner
                if won:
                    wiring.draw_nodes(pen, np.array([(x, y)]), radius, self.half, colour, 4)
                name = f"{name} wins" if won and not self.narrow else name
                pen.text(name, (left, y), colour, size, 0, bold=won, room=pen.width - left - 4)
        elif self.problem.kind == "binary" and winner is not None:
            at, room = (x, self.ys[0] + radius + 14), 2 * (pen.width - x) - 4
            name = subject.class_label(winner)
            wiring.write_within(pen, name, at, room, class_colour(winner), self.size)

    def draw_headings(self) -> None:
        winning = isinstance(self.subject.model, WinnerModel)
        names = ("inputs", "sum z", "largest?" if winning else self.subject.activation, "output")
        tops = [self.input_ys[0] - self.input_radius] + [self.ys[0] - self.radius] * 3
        for name, x, top in zip(names, self.xs, tops, strict=True):
            room = self.xs[2] - self.xs[1] + 6
            self.pen.text(name, (x, top - 12), "quiet", self.size - 1, room=room)


def _short(value: float, room: float) -> str:
    """Few enough digits to be read in a node that has this much room."""
    if abs(value) >= 1e6:
        return num(value, 1)
    text = _to_digits(value, 3)
    return text if text_width(text, 8, True) <= room - 4 else _to_digits(value, 2)


def _to_digits(value: float, digits: int) -> str:
    near = round(value, digits)
    return "≈ 0" if value and not near else num(near, digits)
