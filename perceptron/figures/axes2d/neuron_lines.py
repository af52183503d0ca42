"""The lines of some of a network's neurons. The chosen one has the usual arrow and handles."""

from functools import partial

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length, turned
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.marks import FEW
from perceptron.figures.drawing.pen import FINE, Pen
from perceptron.figures.neurons import Node, network_of
from perceptron.figures.subject import Subject

STUB = 34
"""Pixels. The arrows of neurons that aren't chosen show only which way they face."""
APART = 0.11
"""Between two arrows' tails, as a share of the plot."""


def line_of(subject: Subject, plot: Plot, node: Node) -> Boundary:
    """For a neuron with one or two inputs, which are the plot's axes."""
    look, row = subject.look, node.row(network_of(subject))
    w, anchor = row[:-1] @ np.eye(len(row) - 1, 2), np.array([plot.x, plot.y])
    if w.any():  # Each starts further along its line, so that parallel arrows don't overlap.
        along = turned(w) / length(w) * (1 if w[np.abs(w).argmax()] > 0 else -1)
        stops = (node.place + 1) // 2 * (-1) ** node.place
        anchor += along * stops * APART * min(plot.box.width, plot.box.height) / plot.across
    if look.anchor and node.number == look.node:
        anchor = np.array(look.anchor)
    return Boundary.on(plot, w, float(row[-1]), anchor)


def draw_lines(pen: Pen, lines: dict[Node, Boundary], chosen: int) -> None:
    seen = {node.number: line.ends for node, line in lines.items() if len(line.ends) == 2}
    pen.line(seen.pop(chosen, ()), "w", 2.5)
    pen.lines(list(seen.values()), "w", FINE)


def draw_arrows(pen: Pen, subject: Subject, lines: dict[Node, Boundary]) -> None:
    """Each line's arrow, name and grips. Taking hold of a line chooses its neuron."""
    chosen = subject.look.node
    for node, line in lines.items():
        if not line.has_arrow:
            continue
        slide = partial(_slide, subject, node, line)
        ends = line.ends if len(line.ends) else None
        name = f"the line of {node.name}"
        pen.grips.parts.append(
            Grip(name, line.tail_pixel, slide, "grab", ends, chooses=node.choice)
        )
        if node.number == chosen:
            _draw_chosen(pen, subject, node, line.with_room())
    for node, line in lines.items():
        if node.number != chosen and line.has_arrow and len(line.ends):
            tip = line.tail_pixel + STUB * line.normal
            pen.arrow(line.tail_pixel, tip, "w", 2.5)
            pen.tag(node.name, tip, line.normal, "w", 14 if pen.small else 16, gap=4)


def _draw_chosen(pen: Pen, subject: Subject, node: Node, line: Boundary) -> None:
    share, inputs = line.share(line.w), len(node.row(network_of(subject))) - 1
    if length(line.w):
        crowd = len(subject.problem.y) > FEW
        line.draw_arrow(pen, share, f"w of {node.name}", "w", cased=crowd, minor=pen.small)
    elif pen.live:
        pen.tag(f"w of {node.name} is 0: drag from here", line.tail_pixel, colour="w", gap=16)
    line.offer_tip(pen, share, inputs, 0, pinned=False)
    if pen.live and len(line.ends):
        pen.markers([line.tail_pixel], "o", 6.5, "b", "paper", 1.5)


def _slide(subject: Subject, node: Node, line: Boundary, start: Floats, now: Floats) -> Change:
    if not len(line.ends):
        return {}
    return {"weights": (node.row(network_of(subject))[:-1], line.slid_by(now - start))}
