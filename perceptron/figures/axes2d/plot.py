"""A pair of axes: numbers to pixels and back, with a grid and ticks."""

import math
from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.text.numerals import num, round_step, rounded, sub
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.pen import Pen

Window = tuple[float, float, float, float]
"""What must be in view: the centre's x and y, half the width, half the height."""


class Axis(NamedTuple):
    """A name, and the units of the ticks: position p is marked p·spread + shift."""

    name: str
    shift: float = 0.0
    spread: float = 1.0
    least_step: float = 0.0
    ticks: tuple[float, ...] = ()
    """Where the ticks go, if not at round numbers."""
    written: bool = True
    """False for a first axis that borrows the numbers and the name of the panel below it."""
    powers: bool = False
    """Whether the tick at p, one of `ticks`, is marked 10ᵖ."""


class Plot(NamedTuple):
    box: Box
    x: float
    y: float
    """The values at the centre."""
    across: float
    up: float
    """Pixels to a unit."""

    @classmethod
    def equal(cls, box: Box, window: Window) -> Self:
        """Equal axes, on which a right angle looks like one."""
        x, y, half_width, half_height = window
        finest = max(1e-10 * max(abs(x), abs(y)), 1e-120)
        scale = min(box.width / max(half_width, finest), box.height / max(half_height, finest)) / 2
        return cls(box, x, y, scale, scale)

    @classmethod
    def stretched(cls, box: Box, window: Window, stretch: float) -> Self:
        """Axes on which a unit across is `stretch` times as long as a unit up."""
        x, y, half_width, half_height = window
        scale = cls.equal(box, (x, y, half_width * stretch, half_height)).up
        return cls(box, x, y, scale * stretch, scale)

    @classmethod
    def spanning(cls, box: Box, xs: tuple[float, float], ys: tuple[float, float]) -> Self:
        across, up = box.width / (xs[1] - xs[0]), box.height / (ys[1] - ys[0])
        return cls(box, sum(xs) / 2, sum(ys) / 2, across, up)

    def pixels(self, points: Floats) -> Floats:
        """The pixels at which these points (..., 2) lie."""
        (left, top), out = self.box.centre, np.empty(points.shape)
        out[..., 0] = (points[..., 0] - self.x) * self.across + left
        out[..., 1] = (points[..., 1] - self.y) * -self.up + top
        return out

    def pixel(self, x: float, y: float) -> Floats:
        left, top = self.box.centre
        return np.array([(x - self.x) * self.across + left, (self.y - y) * self.up + top])

    def value(self, pixel: Floats) -> Floats:
        (left, top), (px, py) = self.box.centre, pixel.tolist()
        return np.array([self.x + (px - left) / self.across, self.y - (py - top) / self.up])

    def short_value(self, pixel: Floats) -> Floats:
        """The value at a pixel, with no more decimals than a pixel can tell apart."""
        return np.array([rounded(v, 1 / self.across) for v in self.value(pixel)])

    def corners(self, inset: float = 0) -> Floats:
        """The values at the corners, anticlockwise from the bottom left."""
        dx = (self.box.width / 2 - inset) / self.across
        dy = (self.box.height / 2 - inset) / self.up
        left, right, low, high = self.x - dx, self.x + dx, self.y - dy, self.y + dy
        return np.array([(left, low), (right, low), (right, high), (left, high)])

    def draw_axes(
        self,
        pen: Pen,
        horizontal: Axis,
        vertical: Axis | None,
        *,
        origin: bool = True,
        size: int = 0,
    ) -> None:
        """Grid, ticks, names, and darker lines through the origin. `size` is that of the type."""
        left, top, right, bottom = self.box
        if pen.frame:
            pen.frame(self, horizontal, vertical)
        else:
            self._draw_grid(pen, horizontal, vertical, size)
        px, py = (_crisp(p, pen.ratio) for p in np.clip(self.pixel(0, 0), -9, 1e5))
        if origin:
            cross = [[(px, top), (px, bottom)], [(left, py), (right, py)]]
            pen.lines(cross, "quiet", _hairline(pen.ratio) / pen.ratio)
        if not pen.frame:
            pen.rectangle(self.box, None, "quiet", 2)

    def _draw_grid(self, pen: Pen, horizontal: Axis, vertical: Axis | None, size: int) -> None:
        left, top, right, bottom = box = self.box
        (x0, y0), _, (x1, y1), _ = self.corners().tolist()
        size, grid = size or (11 if pen.small else 13), []
        for x, text in ticks_of(x0, x1, horizontal, box.width / max(60, 4.5 * size)):
            px = _crisp(self.pixel(x, self.y)[0], pen.ratio)
            grid.append([(px, top), (px, bottom)])
            if horizontal.written and px + text_width(text, size) / 2 < pen.width:
                pen.text(text, (px, bottom + size - 2), "quiet", size)
        if horizontal.written:
            below = box.centre[0], bottom + 2 * size + 2
            pen.text(horizontal.name, below, size=size + 1, room=box.width)
        if vertical:
            for y, text in ticks_of(
                y0, y1, vertical, box.height / (60 if box.height > 200 else 30)
            ):
                py = _crisp(self.pixel(self.x, y)[1], pen.ratio)
                grid.append([(left, py), (right, py)])
                level = min(max(py, top + size / 3), bottom - size / 2)
                label = pen.text(text, (left - 5, level), "quiet", size, 1)
                pen.labels[-1] = label._replace(width=min(label.width, left - size - 9))
            at = size - 2, box.centre[1]
            pen.text(vertical.name, at, size=size + 1, upright=True, room=box.height)
        pen.lines(grid, "grid", _hairline(pen.ratio) / pen.ratio)

    def keep_labels_off_axis(self, pen: Pen) -> None:
        """A level line through a label reads as a minus sign."""
        left, top, right, bottom = self.box
        if top < (y := self.y * self.up + (top + bottom) / 2) < bottom:
            pen.avoid_line([(left, y), (right, y)])

    def offer_pan_and_zoom(self, pen: Pen, setting: str, window: Window) -> None:
        """Let the background be dragged and magnified. `setting` is where the window is kept."""
        x, y, half_width, half_height = window

        def pan(start: Floats, now: Floats) -> Change:
            dx, dy = self.value(start) - self.value(now)
            return {setting: (x + dx, y + dy, half_width, half_height)}

        def zoom(pixel: Floats, by: float) -> Change:
            px, py = self.value(pixel)
            return {
                setting: (px + (x - px) / by, py + (y - py) / by, half_width / by, half_height / by)
            }

        pen.grips.background = Grip("the view", np.array(self.box.centre), pan, "all-scroll")
        pen.grips.zoom = zoom
        pen.grips.fit = lambda: {setting: ()}


def feature_axis(problem: Problem, index: int) -> Axis:
    """A feature's axis, with ticks in its original units."""
    name, symbol = problem.feature_names[index], sub("x", index)
    name = name if name == symbol else f"{symbol}: {name}"
    if index >= problem.inputs:
        return Axis(name)
    return Axis(name, float(problem.scaler.shift[index]), float(problem.scaler.spread[index]))


def plot_box(pen: Pen, top: float = 8) -> Box:
    """The figure less the margins that ticks and names need. The pen is confined to it."""
    if pen.frame:
        return pen.room
    left, bottom = (44, 33) if pen.small else (56, 39)
    pen.room = Box(left, top, round(pen.width) - 8, round(pen.height) - bottom)
    return pen.room


def window_around(low: Floats, high: Floats, margin: float = 0.2) -> Window:
    """A window on the box between two corners, with a margin in proportion to its longer side."""
    (x, y), (half_width, half_height) = ((low + high) / 2).tolist(), ((high - low) / 2).tolist()
    pad = margin * max(half_width, half_height) or max(1.0, abs(x) / 2, abs(y) / 2)
    return x, y, half_width + pad, half_height + pad


def ticks_of(low: float, high: float, axis: Axis, most: float) -> list[tuple[float, str]]:
    if axis.ticks:
        return [(place, num(10.0**place if axis.powers else place, 6)) for place in axis.ticks]
    low, high = (end * axis.spread + axis.shift for end in (low, high))
    if not 0 < high - low < math.inf:
        return []
    step = round_step(max((high - low) / max(most, 2), axis.least_step))
    digits = max(3, 2 + math.floor(math.log10(max(abs(low), abs(high)) / step)))
    if digits > 5:  # Long numbers need more room.
        step *= 2
    values = (k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [((value - axis.shift) / axis.spread, num(value, digits)) for value in values]


def _hairline(ratio: float) -> int:
    """The whole number of device pixels that is nearest to one of the pen's."""
    return max(1, round(ratio))


def _crisp(position: float, ratio: float) -> float:
    """The nearest position at which a hairline fills whole device pixels."""
    return (math.floor(position * ratio) + 0.5 * (_hairline(ratio) % 2)) / ratio
