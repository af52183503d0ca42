"""Which columns are features, and their values."""

from collections.abc import Iterator, Sequence

import numpy as np

from perceptron.core.arrays import Floats, Mask
from perceptron.core.tables.inference import vocabulary
from perceptron.core.tables.inference.classes import about_spellings, classify
from perceptron.core.tables.inference.identifiers import counts_up
from perceptron.core.tables.inference.series import Series
from perceptron.core.text.number_grammar import is_percentage, to_fraction
from perceptron.core.text.phrases import count, listed, quoted

GAP_CODES = (-99, -999, -9999, -99999, -999999)


def holds_categories(column: Series) -> bool:
    """Words that come again, or numbers that the file declares to be mere names."""
    if column.numeric:
        return column.kind == "category" and column.distinct > 2
    is_tiny = column.filled <= 4 and not column.mostly_numbers
    return column.distinct > 1 and (column.looks_like_classes or is_tiny)


def is_usable(column: Series) -> bool:
    return not column.parts and (column.mostly_numbers or holds_categories(column))


def objection(column: Series, is_identifier: bool) -> str:
    """Why the column isn't a feature unless someone asks for it, or "" if it is one."""
    if not column.filled:
        return "it is empty"
    if column.kind == "ignored":
        return "the file says that it is not a feature"
    if is_identifier:
        return "it numbers or identifies the rows"
    if column.filled < len(column) / 2:
        return "it is mostly empty"
    is_date = not vocabulary.DATES.isdisjoint(vocabulary.words_of(column.heading)[-1:])
    if is_date and not (column.values > 1e8).any():  # Unix times measure time evenly
        return "it holds dates"
    if not column.numeric and not is_usable(column):
        return f"it holds text, such as {quoted(next(iter(column.words.values())))}"
    return ""


def default_features(columns: Sequence[Series], taken: set[int], ids: set[int]) -> list[int]:
    """The columns of numbers. Failing those, the columns of words, and then whatever will do."""
    usable = [j for j, column in enumerate(columns) if j not in taken | ids and is_usable(column)]
    sound = [j for j in usable if not objection(columns[j], is_identifier=False)]
    if any(holds_categories(columns[j]) for j in sound):
        uncounted = [j for j in sound if not counts_up(columns[j])]
        if not any(columns[j].numeric and columns[j].kind != "category" for j in uncounted):
            sound = uncounted  # A count of the rows is no reason to pass over the words.
    numbers = [j for j in sound if columns[j].numeric and not holds_categories(columns[j])]
    if any(columns[j].kind != "category" for j in numbers):
        return numbers
    return [j for j in sound if columns[j].numeric or holds_categories(columns[j])] or usable


def encode(column: Series, merge: bool | None) -> tuple[list[str], Floats, list[str]]:
    """The names of a column's features; each text's values of them, or NaN; and notes."""
    name = quoted(column.name)
    if not holds_categories(column):
        return [column.name], column.values[None], list(about_numbers(column))
    classes = classify(column, merge)
    notes, codes = about_spellings(column, classes), np.full(len(column.texts), -1)
    codes[column.codes] = classes.codes
    if len(classes.names) == 2:
        zero, one = map(quoted, classes.names)
        notes.append(f"In {name}, {zero} is read as 0 and {one} as 1.")
        return [column.name], np.where(codes < 0, np.nan, codes)[None], notes
    notes.append(f"{name} became {count(len(classes.names), 'feature')} of 0 or 1, one a value.")
    if gaps := len(column) - column.filled:
        notes.append(f"{name} has no value in {count(gaps, 'row')}, so its features are 0 there.")
    names = [f"{column.name} = {value}" for value in classes.names]
    return names, (codes == np.arange(len(names))[:, None]).astype(float), notes


def about_numbers(column: Series) -> Iterator[str]:
    """Notes on percentages, fractions, and numbers that may be codes for a missing value."""
    name, values = quoted(column.name), column.values
    if any(map(is_percentage, column.texts[:3])) and column.number_count:
        yield f"In {name}, 50% is read as 0.5."
    if column.numeric and "/" in "".join(column.texts):
        for text in [text for text in column.texts if to_fraction(text) is not None][:1]:
            yield f"In {name}, fractions are numbers: {quoted(text)} is {to_fraction(text):g}."
    if not (values <= max(GAP_CODES)).any():
        return
    others = values[~np.isin(values, GAP_CODES) & ~np.isnan(values)]
    floor = others.min() - np.ptp(others) if len(others) else -np.inf
    if codes := [code for code in GAP_CODES if code < floor and code in values]:
        yield f"In {name}, kept {listed(codes)}. If that marks a missing value, empty those cells."


def is_bias_input(column: Series) -> bool:
    """Books often give every point a first input of 1 or −1, whose weight is the bias."""
    return len(column) > 2 and column.values.tolist() in ([1], [-1])


def determines(column: Series, labels: Floats, keep: Mask) -> bool:
    """Whether a column of a few values gives the label away, as a second copy of it would."""
    if not 1 < column.distinct <= min(20, len(labels) / 5):
        return False
    label_of = np.zeros(len(column.texts))
    label_of[column.codes[keep]] = labels
    return bool((label_of[column.codes[keep]] == labels).all() and np.ptp(labels))


def end_in_totals(columns: list[Series]) -> bool:
    """Whether the last row, though it doesn't say so, is the sum of those above it."""
    for numbers in (column.numbers for column in columns):
        if len(numbers) < 9 or not np.isclose(numbers[:-1].sum(), numbers[-1], rtol=1e-4):
            return False
    return any(abs(each.numbers[-1]) > 2 * np.abs(each.numbers[:-1]).max() for each in columns)
