"""Which columns are features, and their values."""

from collections.abc import Sequence

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.tables import vocabulary
from perceptron.core.tables.classes import classify, has_class
from perceptron.core.tables.series import Series
from perceptron.core.text.number_grammar import is_percentage, to_fraction
from perceptron.core.text.phrases import listed, quoted

GAP_CODES = (-99, -999, -9999, -99999, -999999)


def is_usable(column: Series) -> bool:
    """Numbers can be a feature, and so can two words, as 0 and 1."""
    return column.mostly_numbers or column.distinct == 2


def objection(column: Series, is_identifier: bool) -> str:
    """Why the column isn't a feature unless someone asks for it, or "" if it is one."""
    if not column.filled:
        return "it is empty"
    if is_identifier:
        return "it numbers or identifies the rows"
    if column.filled < len(column) / 2:
        return "it is mostly empty"
    if not vocabulary.DATES.isdisjoint(vocabulary.words_of(column.heading)[-1:]):
        return "it holds dates"
    if not column.numeric:
        example = quoted(column.texts[column.first_word()])
        return f"it holds text, such as {example}"
    return ""


def default_features(columns: Sequence[Series], label: int, identifiers: set[int]) -> list[int]:
    """The columns of numbers. Failing those, whatever can be made into numbers."""
    usable = [j for j, column in enumerate(columns) if j != label and is_usable(column)]
    sound = [j for j in usable if not objection(columns[j], j in identifiers)]
    return sound or [j for j in usable if j not in identifiers]


def feature_values(column: Series) -> tuple[Floats, str]:
    """A usable column's values, NaN where there is none, and a note if they were converted."""
    name = quoted(column.name)
    if column.mostly_numbers:
        in_percent = is_percentage(column.texts[int(column.is_number.argmax())])
        return column.numbers, f"In {name}, 50% is read as 0.5." if in_percent else ""
    rows = has_class(column)
    classes = classify(column, rows)
    values = np.full(len(column), np.nan)
    values[rows] = classes.codes
    zero, one = map(quoted, classes.names)
    return values, f"In {name}, {zero} is read as 0 and {one} as 1."


def about_numbers(column: Series) -> list[str]:
    """Notes on fractions, and on numbers that may be codes for a missing value."""
    name, notes = quoted(column.name), []
    if column.fraction:
        example = f"{quoted(column.fraction)} is {to_fraction(column.fraction):g}"
        notes.append(f"In {name}, fractions are read as numbers: {example}.")
    if codes := _gap_codes(column.values):
        notes.append(
            f"In {name}, kept {listed(codes)}, far below the other values. "
            "If that marks a missing value, empty those cells."
        )
    return notes


def _gap_codes(values: Floats) -> list[int]:
    """Those that lie farther below the other values than these lie apart."""
    if not len(values) or values.min() > max(GAP_CODES):
        return []
    others = values[~np.isin(values, GAP_CODES)]
    if not len(others):
        return []
    floor = others.min() - np.ptp(others)
    return [code for code in GAP_CODES if code < floor and code in values]
