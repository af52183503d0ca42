"""A column's values as classes."""

from dataclasses import dataclass

import numpy as np

from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.tables.series import Series
from perceptron.core.text.phrases import listed, quoted

MOST_NUMBERED_CLASSES = 20
MOST_NAMED_CLASSES = 50


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]  # in order, each as it is first spelled
    codes: Floats  # each row's index into names
    respelled: dict[str, str]  # each other spelling of a word, and the name that it counts as


def looks_like_classes(column: Series) -> bool:
    """A few values that come again and again."""
    if column.distinct <= 2:
        return True
    if column.numeric and not column.whole:
        return False
    most = MOST_NUMBERED_CLASSES if column.numeric else MOST_NAMED_CLASSES
    return column.distinct <= min(most, column.filled * 3 / 4)


def has_class(column: Series) -> Mask:
    """The rows that name a class. Among numbers, a stray word is a slip and not a class."""
    return column.is_number if column.numeric else column.is_number | column.is_word


def about_spellings(column: Series, classes: Classes) -> list[str]:
    """Notes on texts that were not taken at face value."""
    name, notes = quoted(column.name), []
    if "NA" in classes.names:
        notes.append(
            f"In {name}, “NA” is read as a class, since there would otherwise be only one."
        )
    if classes.respelled:
        pairs = [f"{quoted(text)} as {quoted(same)}" for text, same in classes.respelled.items()]
        notes.append(f"In {name}, spellings of one class are merged: read {listed(pairs)}.")
    return notes


def lone_classes(classes: Classes, row_numbers: Ints) -> list[str]:
    """Notes on classes of one row among much larger ones, which are usually misspellings."""
    sizes = np.bincount(classes.codes.astype(np.intp))
    if len(classes.codes) < 5 * len(sizes) or len(sizes) > MOST_NAMED_CLASSES:
        return []
    return [
        f"Only row {row_numbers[classes.codes == code][0]} has the class {quoted(name)}."
        for code, name in enumerate(classes.names)
        if sizes[code] == 1
    ]


def classify(column: Series, rows: Mask) -> Classes:
    """The classes of these rows: numbers ascending, then words alphabetically, then "+"."""
    positions = np.flatnonzero(rows).tolist()
    texts = [column.texts[i] for i in positions]
    keys: dict[str, tuple[int, float, str]] = {}
    spellings: dict[tuple[int, float, str], str] = {}
    for text, number in dict(zip(texts, column.numbers[rows].tolist(), strict=True)).items():
        if text in column.words:
            keys[text] = (2 if text == "+" else 1, 0, column.words[text])
        else:
            keys[text] = (0, number, "")
        spellings.setdefault(keys[text], text)
    ranks = {key: rank for rank, key in enumerate(sorted(spellings))}
    codes = {text: ranks[key] for text, key in keys.items()}
    names = tuple(spellings[key] for key in ranks)
    respelled = {
        text: spellings[key]
        for text, key in keys.items()
        if text in column.words and text != spellings[key]
    }
    return Classes(names, np.array([codes[text] for text in texts], dtype=float), respelled)
