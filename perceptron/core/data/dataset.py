"""A table of labelled points, and a change to one of its rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Ints

LEAST_SIDE = 5
"""A table of 4, 9 or 16 features is seldom one of pictures."""


def side_of(width: int) -> int:
    """The side of the square picture that so many features could be, or 0."""
    side = math.isqrt(width)
    return side if side >= LEAST_SIDE and side * side == width else 0


def look_like_pictures(width: int, column: Callable[[int], Floats]) -> bool:
    """Whether columns make a square of 8 by 8 or more, with blank corners and ink in the middle."""
    side = side_of(width)
    if side < 8 or not len(first := column(0)):
        return False
    paper = np.sort(first)[len(first) // 2]
    places = 0, side - 1, width - side, width - 1, side // 2 * (side + 1)
    *corners, middle = (float((column(j) == paper).mean()) for j in places)
    return min(corners) > 0.85 > middle


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows `X` (n, d) with labels `y` (n,).

    A label is an index into `class_names` or, where there are none, a number to predict.
    """

    X: Floats
    y: Floats
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    label_name: str = "label"
    title: str = ""
    """What the user knows it by, such as its file's name. Links don't hold this."""
    target: Floats | None = None
    """The boundary (w, b) that gave the rows their labels, if that is known."""

    @property
    def width(self) -> int:
        return len(self.feature_names)


class Edit(NamedTuple):
    """Row number `row` now holds `values`: its features, then its label. No values: deleted.

    A row number past the end of the table adds a point.
    """

    row: int
    values: tuple[float, ...]


def edited(data: Dataset, edits: tuple[Edit, ...]) -> tuple[Ints, Floats, Floats]:
    """The row numbers, features and labels that remain after the edits."""
    size = max([len(data.y), *(edit.row + 1 for edit in edits)])
    if not edits:
        return np.arange(size), data.X, data.y
    X, y = np.zeros((size, data.width), order="F"), np.zeros(size)
    X[: len(data.y)], y[: len(data.y)] = data.X, data.y
    present = np.arange(size) < len(data.y)
    for row, values in edits:
        present[row] = bool(values)
        if values:
            X[row], y[row] = values[:-1], values[-1]
    rows = np.flatnonzero(present)
    if len(rows) < size:
        for column in X.T:  # in place, as there may be no room for another copy
            column[: len(rows)] = column[rows]
    return rows, X[: len(rows)], y[rows]
