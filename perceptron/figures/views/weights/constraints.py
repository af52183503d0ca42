"""Points as lines in weight space: each is the weights that give one point a score of 0."""

from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats, Mask
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen

FAR = 1e7
"""Pixels. Whatever is further off than this may as well be here."""

SHARES = (0.12, 0.88, 0.22, 0.78, 0.32, 0.68, 0.42, 0.58)
"""How far along its line a mark may go, the best place first."""

_QUARTER_TURN = np.array([(0.0, 1.0), (-1.0, 0.0)])


class Constraints(NamedTuple):
    """The pixel p is on line i's good side, by so many pixels, as normals[i]·p + offsets[i]."""

    normals: Floats
    offsets: Floats

    @classmethod
    def on(cls, plot: Plot, X: Floats, y: Floats, b: float) -> Self:
        """The sides y·(w·x + b) > 0, for points that are not the origin."""
        squeeze = plot.across / plot.up
        lengths = np.hypot(X[:, 0], squeeze * X[:, 1])
        towards = X / lengths[:, None] * y[:, None]
        with np.errstate(over="ignore"):
            clearance = (towards @ (plot.x, plot.y) + y * b / lengths) * plot.across
        normals = towards * (1, -squeeze)
        return cls(normals, clearance.clip(-FAR, FAR) - normals @ plot.box.centre)

    def chords(self, box: Box) -> tuple[Floats, Mask]:
        """Where each line enters and leaves a box, (m, 2, 2), and which of them really do."""
        along = self.normals @ _QUARTER_TURN
        feet = -self.offsets[:, None] * self.normals
        pace = np.where(abs(along) < 1e-12, 1e-12, along)
        one, other = (box[:2] - feet) / pace, (box[2:] - feet) / pace
        enter, leave = np.minimum(one, other).max(axis=1), np.maximum(one, other).min(axis=1)
        spans = np.column_stack([enter, leave])
        return feet[:, None] + spans[..., None] * along[:, None], enter < leave


def places_on(lines: Constraints, box: Box, busy: Floats, apart: float) -> tuple[Floats, Floats]:
    """A place on each line for its point's mark, and another towards the line's other end.

    Marks go above any caption, away from the pixel `busy` where the lines bunch, and `apart`
    pixels from each other if they can. Lines that miss the box must have been left out.
    """
    clear, fits = lines.chords(box._replace(bottom=box.bottom - min(45, box.height / 5)))
    chords = np.where(fits[:, None, None], clear, lines.chords(box)[0])
    # As complex numbers, since this compares many places one by one.
    marks, opposites = [complex(*busy)], []
    for start, end in (chords @ (1, 1j)).tolist():
        if abs(start - marks[0]) < abs(end - marks[0]):
            start, end = end, start
        best, most = SHARES[0], -1.0
        for share in SHARES:
            place = start + share * (end - start)
            if (room := min([abs(place - mark) for mark in marks])) > most:
                best, most = share, room
            if room >= apart:
                break
        marks.append(start + best * (end - start))
        opposites.append(end + best * (start - end))
    return _pairs(marks[1:]), _pairs(opposites)


def _pairs(places: list[complex]) -> Floats:
    return np.array([(place.real, place.imag) for place in places]).reshape(-1, 2)


def draw_pointers(pen: Pen, places: Floats, normals: Floats, colour: str, span: float) -> None:
    """Little arrows from lines into their good sides, in one stroke."""
    tips = places + span * normals
    back, side = tips - 6 * normals, 4 * normals @ _QUARTER_TURN
    pen.lines(np.stack([places, tips, back + side, tips, back - side], axis=1), colour, 1.8)
