"""The box round a three-dimensional picture: its edges, grids, ticks and the axes' names."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length, turned
from perceptron.figures.axes2d.plot import Axis, ticks_of
from perceptron.figures.axes3d.camera import Camera
from perceptron.figures.axes3d.cuboid import EDGES, SIGNS
from perceptron.figures.drawing.labels import LINE_HEIGHT, Box, shortened, text_width
from perceptron.figures.drawing.pen import Pen

Axes = tuple[Axis, Axis, Axis]
TICK_SPACING = 55

_ENDS = np.array(EDGES)
_marks = lru_cache(maxsize=16)(ticks_of)


class _EdgeLayout(NamedTuple):
    """Where the ticks' numbers go along an edge, and a pixel just beyond them for its name."""

    numbers: list[tuple[str, float, float]]
    beyond: Floats
    outward: tuple[float, float]


@lru_cache(maxsize=2)
def _layouts(view: Hashable) -> dict[Hashable, _EdgeLayout | None]:
    """The edges that have been laid out for a view. They hold still while the weights move."""
    return {}


class Cage:
    def __init__(self, pen: Pen, camera: Camera, axes: Axes) -> None:
        self.pen, self.camera, self.axes = pen, camera, axes
        self.low, self.high = camera.box.low.tolist(), camera.box.high.tolist()
        self.ticks = [
            []
            if pen.draft
            else _marks(low, high, axis, min((high - low) * camera.scale / TICK_SPACING, 12))
            for low, high, axis in zip(self.low, self.high, axes, strict=True)
        ]
        self.size = 11 if pen.small else 13
        self._numbers: list[tuple[str, float, float]] = []
        self._sideways: list[tuple[str, float, float]] = []
        """Names that only fit upright, at the side of the figure."""
        eye = camera.azimuth, camera.elevation, camera.scale
        self._view = camera.box, eye, axes, pen.box, pen.draft, *camera.middle.tolist()
        facing = camera.toward >= 0
        self.near = np.where(facing, self.high, self.low).tolist()
        self.far = np.where(facing, self.low, self.high).tolist()
        nearest = int((SIGNS @ np.where(facing, 1.0, -1.0)).argmax())
        self._in_front = np.equal(_ENDS, nearest).any(axis=1)
        self._edges = camera.pixels(camera.box.corners)[_ENDS]

    def draw_walls(self) -> None:
        """The three far faces, ruled, with the axes labelled along the outline."""

        def walls() -> None:
            lines = [line for axis in range(3) for line in self._ruling(axis, self.far[axis])]
            self._draw_lines(lines, "grid")
            self.pen.lines(self._edges[~self._in_front], "quiet", 1)

        self._still("walls", walls)
        self.label_level(self.far[2])
        corners = [(self.near[0], self.far[1]), (self.far[0], self.near[1])]
        x, y = min(corners, key=lambda corner: float(self.camera.right[:2] @ corner))
        self._label_edge(2, [x, y, 0], self.camera.box.centre)

    def draw_far_edges(self) -> None:
        self._still("edges", lambda: self.pen.lines(self._edges[~self._in_front], "grid", 1))

    def draw_near_edges(self) -> None:
        if not self.pen.draft:
            self.pen.lines(self._edges[self._in_front], "quiet/35", 1)

    def rule_level(self, height: float, colour: str) -> None:
        """A horizontal grid."""
        self._still((height, colour), lambda: self._draw_lines(self._ruling(2, height), colour))

    def label_level(self, height: float) -> None:
        """Label the first two axes along the near edges of a horizontal slice."""
        middle = np.append(self.camera.box.centre[:2], height)
        for axis in range(2):
            self._label_edge(axis, [*self.near[:2], height], middle)

    def write_numbers(self) -> None:
        """Write the ticks' numbers. Call it last, as they give way to every other label."""
        for text, x, y in self._sideways:
            for slide in (0, -24, 24, -48, 48, -72, -96):  # Along the side, to clear an arrow.
                if self._write_if_free(text, x, y + slide, self.size + 1, "ink", upright=True):
                    break
        self.pen.place_tags()
        for text, x, y in self._numbers:
            self._write_if_free(text, x, y, self.size, "quiet")

    def _still(self, part: Hashable, draw: Callable[[], None]) -> None:
        """Draw a part that changes only when the camera or the data does."""
        self.pen.still((part, self._view), draw)

    def _ruling(self, across: int, at: float) -> list[list[list[float]]]:
        """The grid on the slice of the box where the coordinate `across` is `at`."""
        lines = []
        for ticked in (across - 1, across - 2):
            for place, _ in self.ticks[ticked]:
                start, end = self.low.copy(), self.high.copy()
                start[across] = end[across] = at
                start[ticked] = end[ticked] = place
                lines.append([start, end])
        return lines

    def _draw_lines(self, lines: list[list[list[float]]], colour: str) -> None:
        if lines:
            self.pen.lines(self.camera.pixels(np.array(lines)), colour, 1)

    def _label_edge(self, axis: int, through: list[float], inside: Floats) -> None:
        """Label the edge that runs along an axis through a point, away from `inside`."""
        if self.pen.draft:
            return
        known, edge = _layouts(self._view), (axis, *through, *inside.tolist())
        if edge not in known:
            known[edge] = self._lay_out(axis, through, inside)
        if layout := known[edge]:
            self._numbers += layout.numbers
            self._name_edge(axis, layout.beyond, *layout.outward)

    def _lay_out(self, axis: int, through: list[float], inside: Floats) -> _EdgeLayout | None:
        ticks, size = self.ticks[axis], self.size
        points = np.array([through] * (len(ticks) + 2), dtype=float)
        points[:, axis] = [self.low[axis], self.high[axis], *(place for place, _ in ticks)]
        pixels = self.camera.pixels(points)
        along, middle = pixels[1] - pixels[0], (pixels[0] + pixels[1]) / 2
        if length(along) < 40:  # Seen end-on.
            return None
        out = turned(along) / length(along)
        away = float(out @ (middle - self.camera.pixels(inside))) + out[1]  # In a tie, below.
        dx, dy = (out if away >= 0 else -out).tolist()
        depth, numbers = 0.0, []
        for (_, text), (x, y) in zip(ticks, pixels[2:].tolist(), strict=True):
            extent = _extent(text, size, dx, dy)
            numbers.append((text, x + dx * (5 + extent), y + dy * (5 + extent)))
            depth = max(depth, 2 * extent)
        return _EdgeLayout(numbers, middle + (depth + 10) * np.array([dx, dy]), (dx, dy))

    def _name_edge(self, axis: int, at: Floats, dx: float, dy: float) -> None:
        """Write the axis's name just beyond a pixel, towards (dx, dy)."""
        pen, name, size, (x, y) = self.pen, self.axes[axis].name, self.size + 2, at.tolist()
        if axis == 2 and len(name) > 4:
            room = 2 * min(y - pen.room.top, pen.room.bottom - y)
            pen.text(name, (max(x - size / 2, size), y), size=size, upright=True, room=room)
            return
        name = shortened(name, size, pen.width / 2.5)
        extent, margin = _extent(name, size, dx, dy), text_width(name, size) / 2 + 1
        wanted = x + dx * extent
        x = min(max(wanted, margin), pen.width - margin)
        if abs(x - wanted) > size / 2 and abs(dx) > 0.55:  # It would be pushed into the picture.
            self._sideways.append((name, size if dx < 0 else pen.width - size, y))
            return
        for slide in (0, 16, 32):  # Up along the edge, to clear a caption.
            across = min(max(x + math.copysign(1.5 * slide, dx), margin), pen.width - margin)
            if self._write_if_free(name, across, y + dy * extent - slide, size, "ink"):
                return

    def _write_if_free(
        self, text: str, x: float, y: float, size: float, colour: str, *, upright: bool = False
    ) -> bool:
        pen, halves = self.pen, (text_width(text, size) / 2, size * LINE_HEIGHT / 2)
        half_width, half_height = halves[::-1] if upright else halves
        box = Box(x - half_width, y - half_height, x + half_width, y + half_height)
        inside = pen.room.holds(box.left, box.top) and pen.room.holds(box.right, box.bottom)
        if free := inside and not box.overlap(*pen.taken):
            pen.text(text, (x, y), colour, size, upright=upright)
        return free


def _extent(text: str, size: float, dx: float, dy: float) -> float:
    """How far a label reaches from its middle in a direction."""
    return (abs(dx) * text_width(text, size) + abs(dy) * size * LINE_HEIGHT) / 2
