"""A column's values as classes, and the doubts that they raise."""

from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Ints, Mask
from perceptron.core.data.class_order import class_key
from perceptron.core.tables.choices import Question
from perceptron.core.tables.inference.series import Series, fold
from perceptron.core.text.phrases import listed, quoted, rows


class Classes(NamedTuple):
    names: tuple[str, ...]  # in order, each as it is first spelled
    codes: Ints  # each row's index into names, or −1
    respelled: list[str]  # for each other spelling of a word, what it is read as


def classify(column: Series, merge: bool | None, keep: Mask | None = None) -> Classes:
    """The classes of the rows to keep. Among numbers, a stray word is a slip and not a class."""
    merge = not column.rival_spellings if merge is None else merge
    keys: dict[int, float | str] = {}
    sizes = np.bincount(column.codes if keep is None else column.codes[keep])
    for k in np.flatnonzero(sizes).tolist():
        if not np.isnan(column.values[k]):
            keys[k] = float(column.values[k])
        elif k in column.words and not column.numeric:
            keys[k] = fold(column.texts[k]) if merge else column.texts[k]
    names = {key: column.texts[k] for k, key in reversed(keys.items())}
    order = sorted(names, key=lambda key: class_key(names[key] if isinstance(key, str) else key))
    ranks = {key: rank for rank, key in enumerate(order)}
    codes = np.array([ranks[keys[k]] if k in keys else -1 for k in range(len(column.texts))])
    respelled = [
        f"{quoted(column.texts[k])} as {quoted(names[key])}"
        for k, key in keys.items()
        if k in column.words and column.texts[k] != names[key]
    ]
    return Classes(tuple(names[key] for key in order), codes[column.codes], respelled)


def about_spellings(column: Series, classes: Classes) -> list[str]:
    name, notes = quoted(column.name), []
    if "NA" in classes.names:
        notes.append(f"In {name}, “NA” is read as a class: there would otherwise be only one.")
    if classes.respelled:
        notes.append(f"In {name}, spellings are merged: read {listed(classes.respelled)}.")
    return notes


def spelling_questions(column: Series) -> list[Question]:
    """If case is all that the labels differ by, it matters. Otherwise it may or may not."""
    if not column.rival_spellings or len(set(map(fold, column.words.values()))) == 1:
        return []
    spellings = listed([quoted(text) for text in sorted(column.rival_spellings, key=class_key)])
    return [Question(f"Some labels differ only in case: {spellings}.", "merge")]


def lone_rows(classes: Classes, keep: Mask) -> Mask:
    """Rows that are a class by themselves, where that is odd: AND has such a row by rights."""
    sizes = np.bincount(classes.codes[keep], minlength=1)
    is_odd = len(sizes) > 2 and (sizes == 1).sum() <= keep.sum() / 2
    return keep & np.isin(classes.codes, np.flatnonzero(sizes == 1)) & is_odd


def about_lone_rows(column: Series, lone: Mask, numbers: Ints) -> str:
    names = listed([quoted(column.text(i)) for i in np.flatnonzero(lone).tolist()])
    if lone.sum() == 1:
        return f"Only row {numbers[lone][0]} has the class {names}, so it may be a slip."
    return f"The classes {names} have one row each ({rows(numbers[lone].tolist())})."
