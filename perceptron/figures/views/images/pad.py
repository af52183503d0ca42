"""The pad to draw on. A drawing is a list of its cells, with `LIFTED` between strokes."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.look import LIFTED, LONGEST_SKETCH, PAD_CELLS
from perceptron.figures.scanning import places_of, segments
from perceptron.figures.views.images import tiles


def extended(sketch: tuple[int, ...], start: int, end: int) -> tuple[int, ...]:
    """With a line between two cells. From a cell to itself, that only puts the pen there."""
    if sketch[-1:] != (start,):
        is_idle = sketch[-2:-1] in ((), (LIFTED,))  # The pen had been put down, and drew nothing.
        sketch = (*sketch[:-1], start) if is_idle else (*sketch, LIFTED, start)
    return sketch if start == end else (*sketch, end)


def draw(pen: Pen, box: Box, sketch: tuple[int, ...]) -> None:
    corner, strokes = np.array(box[:2]), segments(sketch)
    pen.rectangle(box, "focus:8")
    tiles.frame(pen, [box], "focus", 2)
    pen.lines(corner + box.width * strokes, "ink", box.width / 16)
    if not pen.live:
        return
    if not len(strokes):
        pen.text("Draw here", box.centre, "focus", 13 if pen.small else 17, room=box.width)

    def cell(pixel: Floats) -> int:
        x, y = ((pixel - corner) / box.width * PAD_CELLS).clip(1, PAD_CELLS - 2).tolist()
        return int(y) * PAD_CELLS + int(x)

    def drag(start: Floats, now: Floats) -> Change:
        longer = extended(sketch, cell(start), cell(now))
        return {"sketch": longer, "selected": -1, "probe": ()} if not is_full(sketch) else {}

    has_place = sketch and sketch[-1] != LIFTED
    nib = corner + box.width * (
        places_of(np.array(sketch[-1])) if has_place else np.array([0.5, 0.15])
    )
    pen.markers([nib], "o", 4, "paper", "focus", 2)
    pen.grips.parts.append(Grip("the pen", nib, drag, "crosshair", pad=box))


def is_full(sketch: tuple[int, ...]) -> bool:
    return len(sketch) + 3 > LONGEST_SKETCH
