"""The rows of data that can't be used, and why."""

from collections.abc import Iterable

import numpy as np

from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.tables.series import Series
from perceptron.core.text import phrases
from perceptron.core.text.phrases import quoted

FEWEST_TO_TOTAL = 8


def complete_rows(
    needed: Iterable[tuple[Series, Mask]], row_numbers: Ints
) -> tuple[Mask, list[str]]:
    """The rows that have a value in every needed column, and notes on the others."""
    keep = np.ones(len(row_numbers), dtype=bool)
    notes = []
    for column, has_value in needed:
        lost = keep & ~has_value
        gaps, slips = lost & ~column.is_word, lost & column.is_word
        name = quoted(column.name)
        if gaps.any():
            notes.append(f"Left out {_rows(row_numbers, gaps)}: no value in {name}.")
        if slips.any():
            text = quoted(column.texts[int(slips.argmax())])
            where = _rows(row_numbers, slips)
            notes.append(f"Left out {where}: {text} in {name} is not a usable number.")
        keep &= has_value
    return keep, notes


def ends_in_totals(X: Floats) -> bool:
    """Whether the last row, though it doesn't say so, is the sum of those above it."""
    if len(X) <= FEWEST_TO_TOTAL or not X.size:
        return False
    above, last = X[:-1], X[-1]
    stands_out = (np.abs(last) > 2 * np.abs(above).max(axis=0)).any()
    return bool(stands_out and np.allclose(above.sum(axis=0), last, rtol=1e-4))


def _rows(row_numbers: Ints, which: Mask) -> str:
    return phrases.rows(row_numbers[which].tolist())
