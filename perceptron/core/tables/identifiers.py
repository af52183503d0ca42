"""Columns that only tell the rows apart. As features they would give the answer away."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron.core.tables import vocabulary
from perceptron.core.tables.series import Series

FEWEST_TO_COUNT = 10  # in a shorter table, 1, 2, 3, 4 is as likely to be a feature
FEWEST_SERIALS = 5
SMALLEST_SERIAL = 100_000
FEATURE_NAME = re.compile(r"x[_\d₀-₉]*")
INDEX_NAME = re.compile(r"[ijknNX]|[\W\d_]*")  # R calls an unnamed column X or ...1


def find_identifiers(columns: Sequence[Series], header: bool) -> set[int]:
    named = {j for j, column in enumerate(columns) if _is_named_as_one(column)}
    suspects = {
        j for j, each in enumerate(columns) if _counts_the_rows(each) and not _has_name(each)
    }
    first = columns[0]
    if not first.heading and first.whole:
        is_index = header and first.distinct == first.filled  # as pandas and R write it
        if is_index or _holds_serial_numbers(first):
            suspects.add(0)
    elif _holds_codes(first):
        suspects.add(0)
    # A feature and a label must remain: in `hours, score` the hours may well run 1, 2, 3, ….
    others = [j for j, column in enumerate(columns) if column.filled and j not in named | suspects]
    return named | suspects if len(others) >= 2 else named


def find_counters(columns: Sequence[Series]) -> set[int]:
    """Columns that count up under a name of their own, such as hours. They may be features."""
    return {j for j, each in enumerate(columns) if _counts_the_rows(each) and _has_name(each)}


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
    counter = vocabulary.COUNTERS.issuperset(words) or words[-1] in ("no", "nr", "#")
    return counter and column.distinct == column.filled


def _counts_the_rows(column: Series) -> bool:
    """0 or 1, then up by one, with at most a few rows deleted."""
    if not column.whole or len(column.values) < FEWEST_TO_COUNT:
        return False
    if FEATURE_NAME.fullmatch(column.heading) or vocabulary.is_label_name(column.heading):
        return False
    steps = np.diff(column.values)
    return bool(column.values[0] in (0, 1) and (steps > 0).all() and (steps == 1).mean() >= 0.8)


def _holds_serial_numbers(column: Series) -> bool:
    """Long, nearly all different, and not the round figures that prices are."""
    if column.filled < FEWEST_TO_COUNT or column.distinct < 0.9 * column.filled:
        return False
    long, rounded = column.values >= SMALLEST_SERIAL, column.values % 10 == 0
    return bool(long.mean() > 0.75 and rounded.mean() < 0.5)


def _holds_codes(column: Series) -> bool:
    """Long, all different and of one length, and neither round nor named like an amount."""
    if not column.whole or len(column.values) < FEWEST_SERIALS:
        return False
    name = " ".join(vocabulary.words_of(column.heading))
    if vocabulary.QUANTITY.search(name) or vocabulary.is_label_name(name):
        return False
    if FEATURE_NAME.fullmatch(name) or column.values.min() < SMALLEST_SERIAL:
        return False
    texts = [text for text, number in zip(column.texts, column.is_number, strict=True) if number]
    alike = all(map(str.isdecimal, texts)) and len(set(map(len, texts))) == 1
    return alike and column.distinct == len(texts) and bool((column.values % 10 == 0).mean() < 0.5)
