"""Columns that only tell the rows apart. As features they would give the answer away."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron.core.tables import vocabulary
from perceptron.core.tables.series import Series

FEWEST_TO_COUNT = 10  # in a shorter table, 1, 2, 3, 4 is as likely to be a feature
SMALLEST_SERIAL = 100_000


def find_identifiers(columns: Sequence[Series], header: bool) -> set[int]:
    named = {j for j, column in enumerate(columns) if _is_named_as_one(column)}
    suspects = {j for j, column in enumerate(columns) if _counts_the_rows(column)}
    first = columns[0]
    if not first.heading and first.whole:
        is_index = header and first.distinct == first.filled  # as pandas and R write it
        if is_index or _holds_serial_numbers(first):
            suspects.add(0)
    # A feature and a label must remain: in `hours, score` the hours may well run 1, 2, 3, ….
    others = [j for j, column in enumerate(columns) if column.filled and j not in named | suspects]
    return named | suspects if len(others) >= 2 else named


def _is_named_as_one(column: Series) -> bool:
    words = vocabulary.words_of(column.heading)
    if not words or (column.numeric and not column.whole):
        return False
    if not vocabulary.IDENTIFIERS.isdisjoint({words[0], words[-1]}):
        return column.distinct > column.filled / 2 or column.distinct > 20
    counter = vocabulary.COUNTERS.issuperset(words) or words[-1] in ("no", "nr", "#")
    return counter and column.distinct == column.filled


def _counts_the_rows(column: Series) -> bool:
    """0 or 1, then up by one, with at most a few rows deleted."""
    if not column.whole or len(column.values) < FEWEST_TO_COUNT:
        return False
    if re.fullmatch(r"x[_\d₀-₉]*", column.heading):  # named as a feature
        return False
    steps = np.diff(column.values)
    return bool(column.values[0] in (0, 1) and (steps > 0).all() and (steps == 1).mean() >= 0.8)


def _holds_serial_numbers(column: Series) -> bool:
    """Long, nearly all different, and not the round figures that prices are."""
    if column.filled < FEWEST_TO_COUNT or column.distinct < 0.9 * column.filled:
        return False
    long, rounded = column.values >= SMALLEST_SERIAL, column.values % 10 == 0
    return bool(long.mean() > 0.75 and rounded.mean() < 0.5)
