"""Tables of square pictures, whose seldom-inked pixels would pass for labels or a bias input."""

from collections.abc import Sequence

from perceptron.core.data.dataset import look_like_pictures
from perceptron.core.tables.inference.series import Series


def are_pixels(columns: Sequence[Series]) -> bool:
    return look_like_pictures(len(columns), lambda j: columns[j].numbers)


def label_of_pictures(columns: Sequence[Series]) -> int | None:
    """The first or the last column, if it holds classes and all the others are pixels."""
    ends = {0: columns[1:], len(columns) - 1: columns[:-1]}
    labels = [j for j, rest in ends.items() if are_pixels(rest) and columns[j].looks_like_classes]
    return labels[0] if len(labels) == 1 else None
