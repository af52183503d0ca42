"""The parts that network diagrams are made of: edges, nodes, and a box for the activation."""

import math
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.pen import DOTTED, SOLID, Pen, Point

POSITIVE, NEGATIVE = "w", "negative"
GRADES = 10
"""How many different widths an edge can have."""
SCORES = 5 * np.sinh(np.linspace(-5, 5, 32)) / np.sinh(5)
"""Where an activation is graphed: closest together near 0, where it bends."""


def draw_edges(
    pen: Pen, starts: Floats, ends: Floats, shares: Floats, widest: float, tint: str = ""
) -> None:
    """Join each start to each end. `shares` (ends, starts) are the weights over the largest.

    Width shows size. Negative edges differ in colour and are dashed; zero ones are dotted.
    """
    alike = defaultdict(list)
    grades = np.sign(shares) * np.ceil(abs(shares) * GRADES)
    sources = starts.tolist()
    for end, row in zip(ends.tolist(), grades.tolist(), strict=True):
        for start, grade in zip(sources, row, strict=True):
            alike[grade].append((start, end))
    for grade in sorted(alike, key=abs):
        width = 0.6 + (widest - 0.6) * abs(grade) / GRADES
        if grade:
            dash = SOLID if grade > 0 else (5 + width, 4 + 1.5 * width)
            pen.lines(alike[grade], sign_colour(grade) + tint, width, dash)
        else:
            pen.lines(alike[grade], "quiet", 1.3, DOTTED)


def sign_colour(weight: float) -> str:
    return POSITIVE if weight > 0 else NEGATIVE if weight < 0 else "quiet"


def frame(pen: Pen, note: str) -> Box:
    """Put the key above and a caption below. Returns the room between them."""
    pen.caption([note])
    floor = pen.taken[-1].top
    pen.still("key", lambda: _draw_key(pen, 13))
    return Box(8, 24, pen.width - 8, max(floor - 6, 70))


def split(box: Box, lower: float) -> tuple[Box, Box]:
    """A box as an upper part and a lower part of this height."""
    return box._replace(bottom=box.bottom - lower - 4), box._replace(top=box.bottom - lower)


def _draw_key(pen: Pen, y: float) -> None:
    """What the edges' looks mean, in one line."""
    x, size = 10.0, 12 if pen.small else 14
    for name, sign in (("positive", 1.0), ("negative", -1.0)):
        if x + 36 + text_width(name, size, True) > pen.width:
            return
        draw_edges(pen, np.array([(x, y)]), np.array([(x + 26, y)]), np.array([[sign]]), 3)
        x += 44 + pen.text(name, (x + 33, y), sign_colour(sign), size, 0, bold=True).width
    if x + text_width(key := "thicker: a larger weight", size) < pen.width:
        pen.text(key, (x, y), "quiet", size, 0)


def draw_nodes(
    pen: Pen, centres: Floats, radius: float, half_width: float, edge: str, width: float = 1.8
) -> None:
    """Circles, drawn out sideways if `half_width` is more than their radius."""
    if half_width <= radius:
        pen.markers(centres, "o", radius, "paper", edge, width)
        return
    spines = centres[:, None] + np.array([(radius - half_width, 0), (half_width - radius, 0)])
    pen.lines(spines, edge, 2 * radius + width)
    pen.lines(spines, "paper", max(2 * radius - width, 0))


def write_on_edge(
    pen: Pen, text: str, at: Point, colour: str, size: float, room: float = math.inf
) -> None:
    """Write on a patch of paper, so that a dash is never taken for a minus."""
    label = pen.text(text, at, colour, size, bold=True, halo=True, room=room)
    pen.rectangle(label.box._replace(left=label.box.left - 2, right=label.box.right + 2), "paper")


def write_within(
    pen: Pen, text: str, at: Point, room: float, colour: str = "ink", size: float = 15
) -> None:
    """Write bold, centred text, in smaller type if need be, or leave it out if it can't fit."""
    fitting = min(size, int(size * (room - 4) / max(text_width(text, size, True), 1)))
    if fitting >= 7:
        pen.text(text, at, colour, fitting, bold=True)


def draw_activations(
    pen: Pen, centres: Floats, radius: float, curve: Callable[[Floats], Floats], z: Floats | None
) -> None:
    """Small graphs of output against score, each with a dot at its score z, or as near as fits."""
    scores = SCORES if z is None else np.append(SCORES, z.clip(SCORES[0], SCORES[-1]))
    outputs = curve(scores)
    heights = 1 - 2 * (outputs - outputs.min()) / np.ptp(outputs)
    graph = np.column_stack([scores / SCORES[-1] * 0.72, heights * 0.58]) * radius
    pen.markers(centres, "s", radius / 0.88, "paper", "ink", 1.5)
    pen.markers(centres, "|", radius - 1, None, "grid", 1)
    pen.lines(centres[:, None] + graph[: len(SCORES)], "ink", 2)
    if z is not None:
        pen.markers(centres + graph[len(SCORES) :], "o", min(6, radius / 4), "focus", "paper", 1)
