"""Columns that only tell the rows apart. As features they would give the answer away."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron.core.tables.inference import vocabulary
from perceptron.core.tables.inference.series import Series

FEWEST_TO_COUNT = 10  # in a shorter table, 1, 2, 3, 4 is as likely to be a feature
FEATURE_NAME = re.compile(r"x[_\d₀-₉]*")
INDEX_NAME = re.compile(r"[ijknNX]|[\W\d_]*")  # R calls an unnamed column X or ...1


def find_identifiers(columns: Sequence[Series]) -> set[int]:
    named = {j for j, column in enumerate(columns) if _is_named_as_one(column)}
    suspects = {j for j, each in enumerate(columns) if counts_up(each) and not _has_name(each)}
    first = columns[0]
    is_unnamed = not first.heading and any(column.heading for column in columns)
    if is_unnamed and first.whole and first.distinct == first.filled:  # as pandas and R write it
        suspects.add(0)
    # A feature and a label must remain: in `hours, score` the hours may well run 1, 2, 3, ….
    others = [j for j, column in enumerate(columns) if column.filled and j not in named | suspects]
    return named | suspects if len(others) >= 2 else named


def counts_up(column: Series) -> bool:
    """0 or 1, then up by one, with at most a few rows deleted."""
    if not column.whole or column.distinct < max(FEWEST_TO_COUNT, column.number_count):
        return False
    if FEATURE_NAME.fullmatch(column.heading) or vocabulary.is_label_name(column.heading):
        return False
    values = column.values[~np.isnan(column.values)]
    steps = np.diff(values)
    return bool(values[0] in (0, 1) and (steps > 0).all() and (steps == 1).mean() >= 0.8)


def could_be_serial_numbers(column: Series) -> bool:
    """Long whole numbers, nearly all different, and not Unix times in seconds."""
    is_varied = column.distinct >= max(5, 0.9 * column.filled)
    is_long = (column.values >= 100_000) & ((column.values < 1e9) | (column.values > 2e9))
    return column.whole and is_varied and bool(is_long.mean() > 0.75)


def _has_name(column: Series) -> bool:
    """A name that says nothing of numbering."""
    words = set(vocabulary.words_of(column.heading))
    numbering = words & (vocabulary.IDENTIFIERS | vocabulary.COUNTERS) and "of" not in words
    return not numbering and not INDEX_NAME.fullmatch(column.heading)


def _is_named_as_one(column: Series) -> bool:
    words = vocabulary.words_of(column.heading)
    if not words or (column.numeric and not column.whole):
        return False
    if not vocabulary.IDENTIFIERS.isdisjoint({words[0], words[-1]}):
        return column.distinct > column.filled / 2 or column.distinct > 20
    numbered = words[-1] in ("no", "nr", "#") or words[-1].endswith("nummer")
    return (numbered or vocabulary.COUNTERS.issuperset(words)) and column.distinct == column.filled
