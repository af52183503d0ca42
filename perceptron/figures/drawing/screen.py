"""Live frames: one long-lived Agg buffer a canvas, and the layers that it needn't redraw."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Affine2D

from perceptron.core.arrays import Ints, Mask
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.drawing.pen import Pen, Point, Points

Pixels = np.ndarray[tuple[int, ...], np.dtype[np.uint32]]
Style = tuple[str, float, str | None, str, float]
"""A mark's look, as `Pen.markers` takes it."""

FEW_MARKS = 4
"""Up to this many are quicker to place one by one than as an array."""
LISTS = ("labels", "tags", "taken", "lettered", "strokes", "curves")
"""What drawing leaves in a pen, besides pixels."""
QUARTERS = np.uint32(0x3F3F3F3F)
BAND = 48
"""Rows that are copied together: few enough to stay in the processor's cache."""
RUNS = ("V32", "V8", "V4")
"""Eight pixels side by side, two, and one. Copying any of these takes numpy about as long."""


class Stamp(NamedTuple):
    """A layer as the few pixels that it covers, which go on top of a frame in a few assignments."""

    runs: list[tuple[Pixels, Ints, Pixels]]
    """The screen as runs of one length, those that the layer covers, and their colours."""
    notes: dict[str, list[Any]]
    """What it adds to each of the pen's lists."""


class Screen:
    """A canvas of `columns` by `rows` device pixels.

    With a `coarseness` above 1 it holds a draft in fewer pixels, each that much wider.
    """

    def __init__(
        self, columns: int, rows: int, ratio: float, theme: str, coarseness: float = 1
    ) -> None:
        self.shape = columns, rows, ratio, theme, coarseness
        self.width, self.height = columns / ratio, rows / ratio
        columns, rows = round(columns / coarseness), round(rows / coarseness)
        ratio /= coarseness
        self.columns, self.rows, self.ratio, self.theme = columns, rows, ratio, theme
        self.renderer = RendererAgg(columns, rows, 72 * ratio)  # A point is one pixel of the pen.
        self.pixels: Pixels = np.asarray(self.renderer.buffer_rgba()).view(np.uint32).ravel()
        self._pen = _DraftPen if coarseness > 1 else _LayeredPen
        self.paper = _packed(theme, "paper")
        self.layers: dict[Hashable, Stamp | None] = {}
        """The last frame's still layers. One that was new in that frame has no stamp yet."""
        self.washed: Box | None = None
        """The first room that this frame has covered in opaque colour."""
        self.stale: Box | None = None
        """Where the last frame still shows."""

    def pen(self, *, like_last: bool = False) -> Pen:
        """Start a frame. One that is `like_last` isn't cleared where the last was washed over.

        If it turns out not to wash there, it is left `stale`, and must be drawn again.
        """
        self.stale, self.washed = self.washed if like_last else None, None
        grid = self.pixels.reshape(self.rows, self.columns)
        if self.stale:
            rows, columns = self.span(self.stale)
            for margin in (grid[: rows.start], grid[rows.stop :]):
                _paint(margin, self.paper)
            grid[rows, : columns.start] = grid[rows, columns.stop :] = self.paper
        else:
            _paint(grid, self.paper)
        return self._pen(self)

    def span(self, box: Box) -> tuple[slice, slice]:
        """The rows and the columns of device pixels in a box."""
        left, top, right, bottom = (max(0, round(side * self.ratio)) for side in box)
        return slice(top, bottom), slice(left, right)

    def rgba(self) -> memoryview:
        return self.pixels.view(np.uint8).data


class _LayeredPen(Pen):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.renderer, screen.width, screen.height, screen.ratio, screen.theme)
        self._screen, self._known = screen, screen.layers
        screen.layers = {}
        # Agg takes the bare matrix too, without a call back into Python for each shape.
        self._transform = cast(Affine2D, self._transform.get_matrix())

    def wash(self, colour: str) -> None:
        _paint(self._washed(), _packed(self.theme, colour))

    def halves(self, normal: tuple[float, float], offset: float, behind: str, ahead: str) -> None:
        """Each row is a piece of one long row, which changes colour in its middle."""
        area, (across, down) = self._washed(), normal
        rows, columns = area.shape
        across = across if abs(across) > 1e-9 else 1e-9  # A level line still crosses every row.
        pieces = _pieces(self.theme, (behind, ahead) if across > 0 else (ahead, behind), columns)
        first = (offset * self.ratio + down * (1 - rows) / 2) / across + (columns + 1) / 2
        starts = (np.arange(rows) * (down / across) + first).clip(0, columns).astype(np.intp)
        for row in range(0, rows, BAND):
            area[row : row + BAND] = pieces[starts[row : row + BAND]]

    def veil(self, box: Box) -> None:
        """A quarter of each byte, and three quarters of the paper's."""
        area, paper = self._area(box), self._screen.paper
        area[:] = (area >> 2 & QUARTERS) + (paper - (paper >> 2 & QUARTERS))

    def _area(self, box: Box) -> Pixels:
        screen = self._screen
        return screen.pixels.reshape(screen.rows, screen.columns)[screen.span(box)]

    def _washed(self) -> Pixels:
        """The room's pixels, all of which are about to be set."""
        screen = self._screen
        screen.washed = screen.washed or self.room
        screen.stale = None if screen.stale == self.room else screen.stale
        return self._area(self.room)

    def image(self, box: Box, shades: Ints, colours: tuple[str, ...]) -> None:
        screen = self._screen
        left, top, right, bottom = (max(0, round(side * self.ratio)) for side in box)
        area = screen.pixels.reshape(screen.rows, screen.columns)[top:bottom, left:right]
        rows, columns = _cells(len(shades), bottom - top), _cells(shades.shape[1], right - left)
        lines = _swatches(self.theme, colours).take(shades, mode="clip").take(columns, axis=1)
        area[:] = lines.take(rows, axis=0)[: len(area), : area.shape[1]]

    def still(self, key: Hashable, draw: Callable[[], None]) -> None:
        # Making a stamp costs more than drawing, so wait to see that the layer really stays still.
        if key not in self._known:
            self._screen.layers[key] = None
            draw()
            return
        stamp = self._screen.layers[key] = self._known[key] or self._stamp(draw)
        for runs, where, colours in stamp.runs:
            runs.put(where, colours, mode="clip")
        for name, added in stamp.notes.items():
            getattr(self, name).extend(added)

    def _stamp(self, draw: Callable[[], None]) -> Stamp:
        pixels, paper = self._screen.pixels, self._screen.paper
        beneath, earlier = pixels.copy(), {name: getattr(self, name) for name in LISTS}
        pixels.fill(paper)
        vars(self).update({name: [] for name in LISTS})
        draw()
        self.tags = [tag._replace(middles=tuple(tag.middles)) for tag in self.tags]
        notes = {name: getattr(self, name) for name in LISTS}
        stamp = Stamp([*_runs(pixels, pixels != paper)], notes)
        pixels[:] = beneath
        vars(self).update(earlier)
        return stamp


class _DraftPen(_LayeredPen):
    """Copies marks into place without blending them, and keeps labels only off each other."""

    draft = True

    def avoid(self, at: Point, radius: float) -> None:
        pass

    def avoid_line(self, points: Points) -> None:
        pass

    def markers(
        self,
        points: Points,
        shape: str,
        radius: float,
        fill: str | None,
        edge: str = "paper",
        width: float = 0,
    ) -> None:
        ratio, columns, pixels = self.ratio, self._screen.columns, self._screen.pixels
        offsets, colours, reach = _sprite(
            (shape, radius, fill, edge, width), ratio, self.theme, columns
        )
        left, top, right, bottom = _whole_marks(self.room, self.box, reach)
        if len(points) <= FEW_MARKS:
            for x, y in np.asarray(points).tolist():
                if left < x < right and top < y < bottom:
                    pixels[offsets + (int(y * ratio + 0.5) * columns + int(x * ratio + 0.5))] = (
                        colours
                    )
            return
        x, y = np.asarray(points).T
        starts = (y * ratio + 0.5).astype(np.intp) * columns + (x * ratio + 0.5).astype(np.intp)
        pixels[starts[(left < x) & (x < right) & (top < y) & (y < bottom), None] + offsets] = (
            colours
        )


def _runs(pixels: Pixels, covered: Mask) -> Iterator[tuple[Pixels, Ints, Pixels]]:
    """The covered pixels, in runs that are as long as they can be."""
    for kind in map(np.dtype, RUNS):
        length = kind.itemsize // pixels.itemsize
        end = len(pixels) - len(pixels) % length
        runs, flags = pixels[:end].view(kind), covered[:end].view(f"u{length}")
        where = np.flatnonzero(flags == int.from_bytes(bytes([True]) * length))
        flags[where] = 0
        yield runs, where, runs[where]


def _paint(area: Pixels, colour: np.uint32) -> None:
    """Copying one row to the others is several times quicker than setting each pixel."""
    area[:] = np.full(area.shape[1], colour)


@lru_cache(maxsize=64)
def _whole_marks(room: Box, figure: Box, reach: float) -> Box:
    """Where a mark's middle is in the room, and all of it is in the figure."""
    inner = figure.inset(reach)
    return Box(*map(max, room[:2], inner[:2]), *map(min, room[2:], inner[2:]))


class Sprite(NamedTuple):
    """One mark, as the pixels that it covers at least a third of."""

    offsets: Ints
    colours: Pixels
    reach: float
    """No part of it is further than this from its middle, across or down."""


@lru_cache(maxsize=64)
def _sprite(style: Style, ratio: float, theme: str, columns: int) -> Sprite:
    """A mark for a screen of so many columns."""
    _, radius, _, _, width = style
    half = round((1.5 * radius + width) * ratio) + 2
    tile, middle = Screen(2 * half, 2 * half, ratio, theme), [(half / ratio, half / ratio)]
    tile.pen().markers(middle, *style)
    on_paper = tile.pixels.copy()
    tile.pixels.fill(0)
    _LayeredPen(tile).markers(middle, *style)
    covered = np.flatnonzero(tile.pixels.view(np.uint8)[3::4] > 85)
    down, across = np.divmod(covered, 2 * half)
    offsets = (down - half) * columns + across - half
    reach = max(abs(down - half).max(initial=0), abs(across - half).max(initial=0)) + 1.5
    return Sprite(offsets, on_paper[covered], float(reach) / ratio)


@lru_cache(maxsize=8)
def _pieces(theme: str, colours: tuple[str, str], columns: int) -> Pixels:
    """Row k has the first colour up to its last k pixels, which have the second."""
    row = _swatches(theme, colours).repeat(columns)
    return np.ndarray((columns + 1, columns), row.dtype, row.data, strides=row.strides * 2)


@lru_cache(maxsize=32)
def _cells(cells: int, pixels: int) -> Ints:
    """Which of some equal cells each pixel of a line lies in."""
    return np.arange(pixels) * cells // max(pixels, 1)


@cache
def _swatches(theme: str, colours: tuple[str, ...]) -> Pixels:
    return np.array([_packed(theme, colour) for colour in colours])


@cache
def _packed(theme: str, colour: str) -> np.uint32:
    """A colour's four bytes as one pixel."""
    channels = bytes(round(255 * channel) for channel in rgba(theme, colour))
    return np.uint32(np.frombuffer(channels, np.uint32)[0])
