"""Margins and sizes that suit a chart, whether it is in the side panel or opened large."""

from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen


def type_size(pen: Pen) -> int:
    """The size of the ticks' numbers. Everything else is in proportion to it."""
    if pen.height < 260:
        return 11
    return 13 if pen.width < 600 or pen.height < 420 else 16


def chart_box(pen: Pen) -> Box:
    """The figure less its margins: for a heading, the ticks, and the first axis's name."""
    size = type_size(pen)
    return Box(4 * size + 2, 2 * size, round(pen.width) - size, round(pen.height) - 3 * size)


def write_heading(pen: Pen, text: str, colour: str = "ink") -> None:
    """Say what the room's upright axis measures, above it."""
    size, left = type_size(pen), pen.room.left
    at = left, pen.room.top - 0.8 * size
    pen.text(text, at, colour, size + 1, 0, bold=True, room=0.95 * (pen.width - left))
