"""The diagram of a network: a column a layer, a map a neuron, and weights that can be dragged."""

import math
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, sub
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.neurons import Node, chosen_node, network_of, nodes_of, source_names
from perceptron.figures.subject import Subject
from perceptron.figures.views.network import wiring
from perceptron.figures.views.network.diagram import shown_inputs
from perceptron.figures.views.network.layers import maps
from perceptron.figures.views.network.layers.passage import Passage

RACING_CELLS, CELLS = 24, 48
FEW_EDGES = 6
"""With up to this many between any two layers, every weight is written."""
PIXELS_A_UNIT = 48
"""How far a weight is dragged to change it by 1. An arrow key then changes it by 0.25."""


class Column(NamedTuple):
    """Where a layer's squares go."""

    x: float
    ys: list[float]
    half: float
    roomy: bool
    """Whether there is room for words above and below each square. If not, they go beside it."""

    @classmethod
    def of(cls, x: float, box: Box, count: int, largest: float, words: tuple[float, float]) -> Self:
        """`words` is the room that each square wants above it, and below."""
        pitch, (above, below) = min(box.height / count, 190), words
        roomy = pitch >= above + below + 24
        if not roomy:  # The chosen neuron's bias goes above the whole column.
            pitch, below = max(box.height - above, 0) / count, 0
        side = pitch - above - below if roomy else pitch - 4
        middle = box.centre[1] + (above - below) / 2
        ys = [middle + pitch * (place - (count - 1) / 2) for place in range(count)]
        return cls(x, ys, max(2, min(side, largest) // 2), roomy)

    def square(self, place: int) -> Box:
        x, y = round(self.x), round(self.ys[place])
        return Box(x - self.half, y - self.half, x + self.half, y + self.half)

    def sides(self, side: int) -> Floats:
        """The middle of each square's left side (−1) or right side (1)."""
        return np.array([(self.x + side * self.half, y) for y in self.ys])


class Web:
    def __init__(
        self, pen: Pen, subject: Subject, box: Box, passage: Passage | None, gates: dict[Node, str]
    ) -> None:
        self.pen, self.subject, self.passage, self.gates = pen, subject, passage, gates
        self.model, self.chosen, self.box = network_of(subject), chosen_node(subject), box
        sizes, self.narrow = self.model.sizes, box.width < 560
        self.size = 11 if self.narrow or box.height < 230 else 14
        self.pitch = self.size + 3
        self.features = shown_inputs(sizes[0], min(max(int(box.height / 22), 3), 9))
        self.rows = [row for row, feature in enumerate(self.features) if feature is not None]
        self.heard = [feature for feature in self.features if feature is not None]
        """The inputs that have a place, and `rows` says which."""
        left = box.left + min(0.16 * box.width, 84 if sizes[0] > 2 else 50)
        right = box.right - (min(0.22 * box.width, 150) if sizes[-1] > 2 else 0.11 * box.width)
        xs = np.linspace(left, right, len(sizes)).tolist()
        self.gap = xs[1] - xs[0]
        largest = min(96, 0.36 * self.gap)
        words = self.pitch + 8, self.pitch * (1 if self.model.curve.flat else 2) + 6
        inner = box._replace(top=box.top + 4)
        self.inputs = Column.of(xs[0], inner, len(self.features), 12, words)
        self.columns = [
            Column.of(x, inner, size, largest, words)
            for x, size in zip(xs[1:], sizes[1:], strict=True)
        ]
        few = max(a * b for a, b in pairwise(sizes)) <= FEW_EDGES
        needed = 250 if passage and passage.stepped else 125
        self.all_written = few and self.gap > needed and all(c.roomy for c in self.columns)

    def draw(self) -> None:
        pen, nodes = self.pen, nodes_of(self.model.sizes)
        self.draw_edges()
        self.draw_inputs()
        self.draw_maps(nodes)
        for node in nodes:
            self.write_values(node)
        for node in nodes:
            square = self.columns[node.layer].square(node.place)
            name, at = f"neuron {node.name}", np.array(square.centre)
            grip = Grip(name, at, lambda *_: {}, "pointer", area=square, chooses=node.choice)
            if pen.live:
                pen.grips.parts.append(grip)
            if (self.all_written or node == self.chosen) and not pen.racing:
                self.write_weights(node)

    def starts(self, layer: int) -> Floats:
        return self.columns[layer - 1].sides(1) if layer else self.inputs.sides(1)[self.rows]

    def draw_edges(self) -> None:
        """Where only the chosen neuron's weights are written, the other edges are paler."""
        largest = max(float(abs(layer[:, :-1]).max()) for layer in self.model.layers) or 1
        widest, pale = 4 if self.narrow else 6, not (self.all_written or self.pen.racing)
        for layer, (weights, column) in enumerate(
            zip(self.model.layers, self.columns, strict=True)
        ):
            shares = (weights[:, :-1] if layer else weights[:, self.heard]) / largest
            starts, ends = self.starts(layer), column.sides(-1)
            wiring.draw_edges(self.pen, starts, ends, shares, widest, ":55" if pale else "")
            if pale and layer == self.chosen.layer:
                own = [self.chosen.place]
                wiring.draw_edges(self.pen, starts, ends[own], shares[own], widest)

    def draw_inputs(self) -> None:
        pen, column, names = self.pen, self.inputs, source_names(self.model, 0)
        pen.markers(column.sides(0)[self.rows], "o", column.half, "paper", "ink", 2)
        for feature, y in zip(self.features, column.ys, strict=True):
            text = "⋮" if feature is None else names[feature]
            if self.passage and feature is not None:
                text += f" = {num(self.passage.focus.x[feature], 3 if self.narrow else 4)}"
            self.write([(text, "focus")], column, y, -1)

    def draw_maps(self, nodes: tuple[Node, ...]) -> None:
        pen, subject = self.pen, self.subject
        ground = maps.ground_of(subject.problem, RACING_CELLS if pen.racing else CELLS)
        shades, frames = maps.shades(subject, ground), []
        for node in nodes:
            left, top, right, bottom = square = self.columns[node.layer].square(node.place)
            colours = maps.colours(subject, node.place, last=node.layer == len(shades) - 1)
            pen.image(square, shades[node.layer][node.place], colours)
            frames.append([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
        pen.lines(frames, "quiet", 1.3)
        pen.line(frames[self.chosen.number], "ink", 3.5)
        if self.passage and abs(at := ground.place(self.passage.focus.x)).max() < 1:
            dots = np.vstack([column.sides(0) + column.half * at for column in self.columns])
            pen.markers(dots, "o", 2.5 if self.narrow else 3.5, "ink", "paper", 1.2)

    def write_values(self, node: Node) -> None:
        """Its output, on the way forward, and its δ, on the way back."""
        column, passage = self.columns[node.layer], self.passage
        y, text, colour = column.ys[node.place], node.name, "focus"
        digits = 2 if self.narrow else 4 if column.roomy else 3
        side = -1 if node.layer < self.chosen.layer else 1  # Away from the weights on show.
        if node.layer == len(self.columns) - 1 and self.subject.problem.kind == "layer":
            colour, text = (
                class_colour(node.place),
                f"{self.subject.class_label(node.place)[0]} {text}",
            )
        told = column.roomy or self.gap > 130
        if told and (gate := self.gates.get(node)):
            text += f" ({gate})"
        if passage and told:
            text += f" = {num(passage.output(node), digits)}"
        if not (passage and passage.backward and told and (column.roomy or column.half >= 12)):
            self.write([(text, colour)], column, y, side)
            return
        delta = f"δ = {num(passage.delta(node), digits)}"
        self.write([(text, colour), (delta, "class5")], column, y, side)

    def write(self, lines: list[tuple[str, str]], column: Column, y: float, side: int) -> None:
        """Texts and their colours, below a square or else to one side of it."""
        pen, size, pitch = self.pen, self.size, float(self.pitch)
        if column.roomy:  # The first input's edges all lead down, so its words go above.
            above = column is self.inputs and y == column.ys[0] < column.ys[-1]
            y += (column.half + 4 + pitch / 2) * (-1 if above else 1)
        else:
            apart = column.ys[1] - column.ys[0] if len(column.ys) > 1 else math.inf
            pitch = min(pitch, apart / len(lines))
            size, y = max(min(size, int(pitch / 1.15)), 7), y - pitch * (len(lines) - 1) / 2
        for line, (text, colour) in enumerate(lines):
            half = text_width(text, size, True) / 2
            x = column.x + (0 if column.roomy else side * (column.half + 5 + half))
            at = min(max(x, half + 2), pen.width - half - 2), y + line * pitch
            wiring.write_on_edge(pen, text, at, colour, size)

    def write_weights(self, node: Node) -> None:
        column, starts = self.columns[node.layer], self.starts(node.layer)
        sources = range(len(starts)) if node.layer else self.heard
        end, along = column.sides(-1)[node.place], 0.68 if self.all_written else 0.45
        places = starts + along * (end - starts)
        if len(places) > 1 and places[1, 1] - places[0, 1] < self.pitch + 3:
            pitch = min(self.pitch + 3, self.box.height / len(places))
            reach = pitch * (len(places) - 1) / 2
            middle = np.clip(
                places[:, 1].mean(), self.box.top + reach + 8, self.box.bottom - reach - 8
            )
            places[:, 1] = middle + np.linspace(-reach, reach, len(places))
        for source, at in zip(sources, places, strict=True):
            self.write_weight(node, source, at)
        top = column.square(node.place if column.roomy else 0).top
        self.write_weight(node, -1, np.array([column.x, top - self.pitch / 2 - 5]))

    def write_weight(self, node: Node, source: int, at: Floats) -> None:
        """In a frame, to show that it can be dragged. The source −1 is the bias."""
        pen, row, digits = self.pen, node.row(self.model), 3
        text, colour = num(row[source], digits), wiring.sign_colour(row[source])
        old = num(node.row(self.passage.model)[source], digits) if self.passage else text
        if old != text and (source < 0 or text_width(old + text, self.size, True) < self.gap - 90):
            text = f"{old} → {text}"
        if source < 0:
            text, colour = f"b = {text}", "b"
        left, _, right, _ = pen.text(text, at, colour, self.size, bold=True).box
        frame = Box(left - 4, at[1] - self.pitch / 2 - 1, right + 4, at[1] + self.pitch / 2 + 1)
        pen.rectangle(frame, "paper", colour, 1.2 * pen.live)
        name = f"{'b' if source < 0 else sub('w', source)} of {node.name}"
        drag = partial(_dragged, row, source)
        grip = Grip(name, at, drag, "ns-resize", area=frame, chooses=node.choice)
        if pen.live:
            pen.grips.parts.append(grip)


def _dragged(row: Floats, source: int, start: Floats, now: Floats) -> Change:
    """Up or right is more, in steps of 0.05. A weight of 100 or more moves in proportion."""
    (across, down), row = (now - start).tolist(), row.copy()
    unit = 10.0 ** max(0, math.floor(math.log10(abs(row[source]) or 1)) - 1)
    if steps := round(20 * (across - down) / PIXELS_A_UNIT):
        row[source] = (round(20 * row[source] / unit) + steps) * unit / 20
    return {"weights": (row[:-1], row[-1])}
