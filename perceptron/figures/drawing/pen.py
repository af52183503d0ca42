"""The pen that every view draws with: shapes go to a matplotlib renderer, words to a list.

A view draws its whole picture each frame, back to front, in pixels with y running down.
Colours are names from `palette`. The renderer is Agg on screen and SVG for export.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from perceptron.core.arrays import Floats, Ints
from perceptron.core.geometry import cut
from perceptron.figures.drawing.crowd import Crowd
from perceptron.figures.drawing.grips import Grip, Grips
from perceptron.figures.drawing.labels import (
    CROSSED,
    LINE_HEIGHT,
    Box,
    Label,
    Obstacles,
    Place,
    Stroke,
    Tag,
    around,
    leader,
    place,
    shortened,
    stroke_between,
    text_width,
    wrapped,
)
from perceptron.figures.drawing.palette import rgba

Point = Floats | tuple[float, float]
Points = Floats | Sequence[Point]

DASHED, DOTTED = (7.0, 6.0), (0.5, 4.5)
SOLID = (0.0, 0.0)
MARKER_SIZES = {"^": 1.15, "v": 1.15, "s": 0.88, "D": 0.82, "*": 1.4}
"""These look as heavy as a circle only at another size."""
FINE = 1.5
"""A tag may lie on a line that is thinner than this."""
FEW_CORNERS = 16
"""Lines with more corners than this are avoided square by square, and not piece by piece."""


class Pen:
    """One drawing of one figure, `width` by `height`, at `ratio` device pixels to its one."""

    draft = False
    """True while a slow device's frames run late. A draft may leave out fine detail."""

    def __init__(
        self, renderer: RendererBase, width: float, height: float, ratio: float, theme: str
    ) -> None:
        self.renderer, self.ratio, self.theme = renderer, ratio, theme
        self.width, self.height = width, height
        self.box = Box(0, 0, width, height)
        self.room = self.box
        """Shapes are clipped to this, and labels placed by `tag` stay inside it."""
        self.point_scale = 1.0
        """How large a crowd's points are, in a view that gives them more or less room."""
        self.labels: list[Label] = []
        self.tags: list[Tag] = []
        """The labels that are yet to be placed."""
        self.tagged = True
        """False for a picture that is too small for tags."""
        self.taken: list[Box] = []
        """The boxes that `tag` must not write in."""
        self.lettered: list[Box] = []
        """Those of them that hold labels."""
        self.strokes: list[Stroke] = []
        self.curves: list[bytes] = []
        """The lines that `tag` keeps off: short ones, and long ones for `Crowd.along`."""
        self.crowd = Crowd()
        """The points that `tag` keeps off, where they are too many to have a box each."""
        self.grips = Grips()
        self.live = True
        """False for a picture that nobody can touch, which has no handles and no hints."""
        self.frame: Callable[..., None] | None = None
        """Set if a plot is to fill axes that have their own ticks, names and key. It is given the
        `Plot` and its two `Axis` records, which are then not drawn."""
        self.racing = False
        """Whether pictures follow too fast to be read, so that one update need not be shown."""
        self.square = True
        """False in a frame with unequal scales, where an arrow for w would mislead."""
        self.notes: list[str] = []
        self._captions: list[Box] = []
        self._transform = _to_device(height, ratio)

    @property
    def small(self) -> bool:
        """Whether this is a phone-sized figure, with room for fewer words."""
        return min(self.width, self.height) < 400

    def still(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw something that depends only on `key`. A pen on screen reuses the pixels.

        The result is opaque and keeps its labels and tags; grips and notes belong outside it.
        """
        draw()

    # Shapes

    def wash(self, colour: str) -> None:
        """Fill the whole room with an opaque colour."""
        self.rectangle(self.room, colour)

    def halves(self, normal: tuple[float, float], offset: float, behind: str, ahead: str) -> None:
        """Fill the room with an opaque colour on each side of a line.

        The room's middle is `offset` pixels ahead of the line, along its unit `normal`.
        """
        left, top, right, bottom = self.room
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        self.wash(behind)
        part, _ = cut(corners - self.room.centre, np.array(normal), offset)
        self.fill(part + self.room.centre, ahead, smooth=False)

    def fill(self, corners: Points, colour: str, *, smooth: bool = True) -> None:
        if len(corners) > 2:
            self.path(_path(corners), fill=colour, smooth=smooth)

    def line(
        self, points: Points, colour: str, width: float = 1.5, dash: tuple[float, float] = SOLID
    ) -> None:
        if len(points) > 1:
            points = np.asarray(points, dtype=float)
            self.path(_path(points), colour, width, dash)
            if width >= FINE and colour != "paper":
                self.avoid_line(points)

    def outline(
        self, corners: Points, colour: str, width: float = 1.5, dash: tuple[float, float] = SOLID
    ) -> None:
        if len(corners):
            self.line(np.concatenate([corners, corners[:1]]), colour, width, dash)

    def lines(
        self,
        lines: Points | Sequence[Points],
        colour: str,
        width: float = 1,
        dash: tuple[float, float] = SOLID,
    ) -> None:
        """Many polylines (m, k, 2) in one stroke."""
        if len(lines):
            points = np.asarray(lines, dtype=float)
            codes = np.full(points.shape[:2], Path.LINETO)
            codes[:, 0] = Path.MOVETO
            self.path(_path(points.reshape(-1, 2), codes.ravel()), colour, width, dash)
            if width >= FINE and colour != "paper":
                self.avoid_line(points)

    def trace(
        self,
        points: Floats,
        codes: np.ndarray[Any, Any],
        colour: str,
        width: float,
        dash: tuple[float, float] = SOLID,
    ) -> None:
        """Polylines of any lengths, end to end. Each begins where the code is MOVETO."""
        self.path(_path(points, codes), colour, width, dash)
        if width >= FINE and not self.draft:
            self.curves.append(_segments(points)[codes[1:] != Path.MOVETO].tobytes())

    def path(
        self,
        path: Path,
        stroke: str = "ink",
        width: float = 0,
        dash: tuple[float, float] = SOLID,
        fill: str | None = None,
        *,
        smooth: bool = True,
    ) -> None:
        face = rgba(self.theme, fill) if fill else None
        self.renderer.draw_path(self._ink(stroke, width, dash, smooth), path, self._transform, face)

    def rectangle(self, box: Box, fill: str | None, edge: str = "ink", width: float = 0) -> None:
        left, top, right, bottom = box
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self.path(Path(corners, closed=True), edge, width, fill=fill, smooth=width > 0)

    def veil(self, box: Box) -> None:
        """Fade what has been drawn in a box, so that words can be read over it."""
        self.rectangle(box, "paper/75")

    def rectangles(self, boxes: Sequence[Box], fill: str, *, smooth: bool = True) -> None:
        """Many filled boxes in one stroke."""
        if boxes:
            corners = np.array(boxes)[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2)
            codes = [Path.MOVETO, Path.LINETO, Path.LINETO, Path.LINETO] * len(boxes)
            self.path(Path(corners, codes), fill=fill, smooth=smooth)

    def image(self, box: Box, shades: Ints, colours: tuple[str, ...]) -> None:
        """Fill a box with a grid of cells. Each shade is a place in `colours`, or the nearest."""
        xs = np.linspace(box.left, box.right, shades.shape[1] + 1).tolist()
        ys = np.linspace(box.top, box.bottom, len(shades) + 1).tolist()
        cells: dict[str, list[Box]] = {}
        for (row, column), shade in np.ndenumerate(shades.clip(0, len(colours) - 1)):
            cell = Box(xs[column], ys[row], xs[column + 1], ys[row + 1])
            cells.setdefault(colours[shade], []).append(cell)
        for colour, boxes in cells.items():
            self.rectangles(boxes, colour, smooth=False)

    def markers(
        self,
        points: Points,
        shape: str,
        radius: float,
        fill: str | None,
        edge: str = "paper",
        width: float = 0,
    ) -> None:
        """The same mark at many points. `shape` is one of matplotlib's markers."""
        if len(points):
            face = rgba(self.theme, fill) if fill else None
            marker, size = _marker(shape, 2 * radius * self.ratio)
            ink = self._ink(edge, width, SOLID, True)
            self.renderer.draw_markers(ink, marker, size, _path(points), self._transform, face)

    def arrow(
        self,
        tail: Floats,
        tip: Floats,
        colour: str,
        width: float = 3,
        dash: tuple[float, float] = SOLID,
    ) -> None:
        (x0, y0), (x, y) = tail.tolist(), tip.tolist()
        span = math.hypot(x - x0, y - y0)
        if span < 0.5:
            return
        head = min(7 + 3 * width, 0.7 * span) / span
        dx, dy = head * (x0 - x), head * (y0 - y)
        barbs = [(x + dx - side * dy, y + dy + side * dx) for side in (0.4, -0.4)]
        self.line([(x0, y0), (x + 0.9 * dx, y + 0.9 * dy)], colour, width, dash)
        self.avoid((x + 0.55 * dx, y + 0.55 * dy), 2 + width)
        self.fill([(x, y), *barbs], colour)

    def right_angle(self, corner: Floats, u: Floats, v: Floats, colour: str = "ink") -> None:
        """The little square between two sides, each given as a short vector from the corner."""
        self.line([corner + u, corner + u + v, corner + v], colour, 1.5)

    def handle(self, grip: Grip, colour: str, shape: str = "o", radius: float = 11) -> None:
        """Offer a grip, and draw a ring to show that it can be dragged."""
        if self.live:
            self.markers([grip.at], shape, radius, f"{colour}/18", colour, 1.5)
            self.grips.parts.append(grip)
            self.avoid(grip.at, radius)

    # Words

    def hint(self, words: str) -> str:
        """Words that say what to press or drag, or nothing in a picture that isn't live."""
        return words if self.live else ""

    def text(
        self,
        text: str,
        at: Point,
        colour: str = "ink",
        size: float = 14,
        align: float = 0.5,
        *,
        bold: bool = False,
        upright: bool = False,
        halo: bool = False,
        room: float = math.inf,
    ) -> Label:
        """Write exactly here, shortened if it is wider than `room`."""
        text = shortened(text, size, room)
        x, y, width = round(float(at[0]), 1), round(float(at[1]), 1), text_width(text, size, bold)
        return self._write(Label(text, x, y, align, colour, size, width, bold, upright, halo))

    def tag(
        self,
        text: str,
        near: Point,
        heading: Point = (1, -1),
        colour: str = "ink",
        size: float = 15,
        gap: float = 8,
        *,
        optional: bool = False,
        brief: str = "",
    ) -> None:
        """Label a thing where it is: beside it towards `heading`, or as near to that as is clear.

        Where nothing near is clear, the label becomes `brief`, or moves away on a leader. An
        `optional` one is left out instead.
        """
        label = self._tag(text, near, colour, size)
        middles = around(label, math.atan2(heading[1], heading[0]), gap)
        self.tags.append(Tag(label, middles, self.room, gap, optional, brief))

    def tag_at_best(
        self,
        text: str,
        middles: Iterable[Place],
        colour: str = "ink",
        size: float = 15,
        *,
        optional: bool = False,
        of: Point | None = None,
    ) -> None:
        """Write at the first of some places that is clear.

        If none is, it moves away on a leader to the point that it is `of`, or else takes the best.
        """
        if optional:
            holds = self.room.holds
            middles = (middle for middle in middles if holds(*middle))
        near, gap = ((0.0, 0.0), None) if of is None else (of, 2)
        label = self._tag(text, near, colour, size)
        self.tags.append(Tag(label, middles, self.room, gap, optional, lengthy=True))

    def place_tags(self) -> None:
        """Tags wait until the picture is drawn, so that each can keep off all that is in it."""
        tags, self.tags, room = self.tags, [], self.room
        if not (tags and self.tagged):
            return
        thorough = not (self.draft or self.racing)
        curves = Crowd.along(b"".join(self.curves) if thorough else b"", self.width, self.height)
        self.strokes = list(dict.fromkeys(self.strokes))  # A line may have been drawn over.
        obstacles = Obstacles(self.taken, self.lettered, self.strokes, self.crowd, curves)
        for tag in sorted(tags, key=attrgetter("optional")):
            label, clash, _, _ = spot = place(tag, obstacles, thorough=thorough)
            if tag.optional and clash >= CROSSED / 3:
                continue
            self.room, box = tag.room, label.box
            if ends := leader(tag, spot):
                self.line(ends, f"{label.colour}/80", 1.2)
                self.avoid_line(ends)
            if clash >= CROSSED / 3 and thorough and box.overlap(*self.taken) < CROSSED / 3:
                self.veil(box)
            self._write(label)
        self.room = room

    def finish(self) -> None:
        """Once all else is drawn: the tags, and paper under the caption."""
        room, self.room = self.room, self.box
        for box in self._captions:
            self.veil(box)
        self.room = room
        self.place_tags()

    def avoid(self, at: Point, radius: float) -> None:
        """Keep tags off this spot."""
        x, y = float(at[0]), float(at[1])
        self.taken.append(Box(x - radius, y - radius, x + radius, y + radius))

    def avoid_line(self, points: Points) -> None:
        """Keep tags off a polyline (k, 2) or several (m, k, 2). All but `FINE` lines do this."""
        lines = np.asarray(points, dtype=float)
        if lines.size > 2 * FEW_CORNERS:
            self.curves.append(_segments(lines).tobytes())
        else:
            for line in lines.tolist() if lines.ndim > 2 else [lines.tolist()]:
                self.strokes += map(stroke_between, line, line[1:])

    def caption(self, notes: Sequence[str]) -> None:
        """Say what is going on, along the bottom."""
        self.notes += notes
        size = 12 if self.small else 14
        lines = [line for note in notes for line in wrapped(note, size, self.room.width - 20)]
        for rise, line in enumerate(reversed(lines)):
            y = self.room.bottom - 6 - (rise + 0.5) * size * LINE_HEIGHT
            box = self.text(line, (self.room.left + 10, y), "ink", size, 0, halo=True).box
            self._captions.append(Box(box.left - 3, box.top, box.right + 3, box.bottom))

    def _tag(self, text: str, at: Point, colour: str, size: float) -> Label:
        text = shortened(text, size, 0.85 * self.room.width)
        x, y, width = float(at[0]), float(at[1]), text_width(text, size, True)
        return Label(text, x, y, 0.5, colour, size, width, bold=True, halo=True)

    def _write(self, label: Label) -> Label:
        if not math.isfinite(label.x + label.y):
            return label
        self.labels.append(label)
        if label.halo or self.room.holds(label.x, label.y):
            self.taken.append(box := label.box)
            self.lettered.append(box)
        return label

    def _ink(
        self, colour: str, width: float, dash: tuple[float, float], smooth: bool
    ) -> GraphicsContextBase:
        return _context(self.theme, colour, width, dash, smooth, self.room, self.height, self.ratio)


@lru_cache(maxsize=8)
def _to_device(height: float, ratio: float) -> Affine2D:
    return Affine2D.from_values(ratio, 0, 0, -ratio, 0, height * ratio)


def _segments(lines: Floats) -> Floats:
    """Polylines (..., k, 2) as the two ends of each piece, (..., k − 1, 4)."""
    return np.concatenate([lines[..., :-1, :], lines[..., 1:, :]], axis=-1)


_PLAIN_PATH = Path([(0, 0)])


def _path(points: Points, codes: np.ndarray[Any, Any] | None = None) -> Path:
    """A path made without the constructor's checks, which cost a third as much as drawing it."""
    make = Path._fast_from_codes_and_verts  # type: ignore[attr-defined]
    path: Path = make(points, codes, _PLAIN_PATH)
    return path


@lru_cache(maxsize=256)
def _context(
    theme: str,
    colour: str,
    width: float,
    dash: tuple[float, float],
    smooth: bool,
    room: Box,
    height: float,
    ratio: float,
) -> GraphicsContextBase:
    context = GraphicsContextBase()
    context.set_foreground(rgba(theme, colour), isRGBA=True)
    context.set_linewidth(width)
    context.set_capstyle("round")
    context.set_antialiased(smooth)
    context.set_snap(False)
    if dash != SOLID:
        context.set_dashes(0, dash)
    corners = [(room.left, height - room.bottom), (room.right, height - room.top)]
    context.set_clip_rectangle(Bbox(np.array(corners) * ratio))
    return context


@cache
def _outline_of(shape: str) -> Any:
    style = MarkerStyle(shape)
    size = MARKER_SIZES.get(shape, 1)
    return style.get_path().transformed(style.get_transform() + Affine2D().scale(size))


@lru_cache(maxsize=128)
def _marker(shape: str, diameter: float) -> tuple[Path, Affine2D]:
    return _outline_of(shape), Affine2D().scale(diameter)
