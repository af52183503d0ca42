"""Where many points or a curve lie, so that labels can keep off them without visiting each."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats

CELL = 5
"""Pixels. The figure is divided into squares of this side."""
BORDER = 4
"""Squares beyond each edge. Points that are out of view are gathered in the outermost."""


class Crowd(NamedTuple):
    squares: int = 0
    """A bit for each square, row after row, which is set if a point is in it or next to it."""
    columns: int = 0

    @classmethod
    def of(cls, pixels: Floats, width: float, height: float) -> Self:
        squares, columns = cls._holding(pixels, width, height)
        squares |= squares << 1 | squares >> 1
        return cls(squares | squares << columns | squares >> columns, columns)

    @classmethod
    @lru_cache(maxsize=2)
    def along(cls, segments: bytes, width: float, height: float) -> Self:
        """The squares that some segments pass through. Each is four floats: its two ends."""
        if not segments:
            return cls()
        starts, ends = np.frombuffer(segments, np.complex128).reshape(-1, 2).T
        steps = ends - starts
        counts = (np.fmin(abs(steps), width + height) / CELL).astype(np.intp) + 1
        totals = counts.cumsum()
        numbers = np.arange(totals[-1]) - (totals - counts).repeat(counts)
        places = starts.repeat(counts) + numbers * (steps / counts).repeat(counts)
        return cls._holding(np.fmax(places.view(float).reshape(-1, 2), -1e6), width, height)

    @classmethod
    def _holding(cls, pixels: Floats, width: float, height: float) -> Self:
        columns, rows = int(width / CELL) + 2 * BORDER, int(height / CELL) + 2 * BORDER
        places = (pixels / CELL + BORDER).clip(0, (columns - 1, rows - 1)).astype(np.intp)
        grid = np.zeros((rows, columns), dtype=bool)
        grid[places[:, 1], places[:, 0]] = True
        bits = np.packbits(grid, bitorder="little").tobytes()
        return cls(int.from_bytes(bits, "little"), columns)

    def under(self, left: float, top: float, width: float, height: float) -> int:
        """About how many square pixels of a rectangle have points on them."""
        if not self.squares or not -CELL < left + top < 1e6:
            return 0
        first = (round(top / CELL) + BORDER) * self.columns + round(left / CELL) + BORDER
        block = _block(round(width / CELL), round(height / CELL), self.columns)
        return CELL * CELL * (self.squares >> max(first, 0) & block).bit_count()


@lru_cache(maxsize=64)
def _block(across: int, down: int, columns: int) -> int:
    """The bits of a rectangle of squares at the top left."""
    return sum(((1 << across) - 1) << row * columns for row in range(down))
