"""A column's values as classes, and the doubts that they raise."""

from difflib import SequenceMatcher
from itertools import permutations, zip_longest
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Ints, Mask
from perceptron.core.data.class_order import class_key
from perceptron.core.tables.choices import Question
from perceptron.core.tables.inference.series import MOST_NAMED_CLASSES, Series, fold
from perceptron.core.tables.inference.vocabulary import words_of
from perceptron.core.text.phrases import listed, plural, quoted, rows


class Classes(NamedTuple):
    names: tuple[str, ...]  # in order, each as it is first spelled
    codes: Ints  # each row's index into names, or −1
    respelled: list[str]  # for each other spelling of a word, what it is read as


def classify(column: Series, merge: bool | None, keep: Mask | None = None) -> Classes:
    """The classes of the rows to keep."""
    merge = not column.rival_spellings if merge is None else merge
    keys: dict[int, float | str] = {}
    sizes = np.bincount(column.codes if keep is None else column.codes[keep])
    for k in np.flatnonzero(sizes).tolist():
        if not np.isnan(column.values[k]):
            keys[k] = float(column.values[k])
        elif k in column.words:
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


def doubtful_rows(column: Series, classes: Classes, keep: Mask) -> Mask:
    """Rows whose class may be a slip: a word among numbers, a misspelling, or a class of one."""
    is_of_numbers = column.numeric or (column.mostly_numbers and column.is_word.sum() <= 2)
    strays = keep & column.is_word & is_of_numbers
    sizes = np.bincount(classes.codes[keep & ~strays], minlength=1)
    present = np.flatnonzero(sizes).tolist()
    if len(present) < 3:  # AND has a class of one row by rights.
        return strays
    slips = np.flatnonzero(sizes == 1).tolist() if (sizes == 1).sum() <= keep.sum() / 2 else []
    for usual, rare in permutations(present if len(present) <= MOST_NAMED_CLASSES else [], 2):
        is_rare = (sizes[rare], usual) < (sizes[usual], rare) and sizes[rare] <= max(
            2, sizes[usual] / 3
        )
        if is_rare and _misspells(
            classes.names[rare], classes.names[usual], sizes[rare] < sizes[usual]
        ):
            slips.append(rare)
    return strays | (keep & np.isin(classes.codes, slips))


def _misspells(rare: str, usual: str, is_rarer: bool) -> bool:
    """One word has its letters in another order or, in a rarer class, nearly the same letters."""
    pairs = [
        (a, b) for a, b in zip_longest(words_of(rare), words_of(usual), fillvalue="") if a != b
    ]
    if len(pairs) != 1:
        return False
    a, b = pairs[0]
    # `class1`, `type A` and `type II` are numbered, not spelled.
    if not (a + b).isalpha() or len(a + b) < 5 or len(set(b)) < 2 or abs(len(a) - len(b)) > 1:
        return False
    return sorted(a) == sorted(b) or (is_rarer and SequenceMatcher(None, a, b).ratio() > 0.65)


def about_doubtful_rows(column: Series, doubtful: Mask, numbers: Ints) -> str:
    texts = dict.fromkeys(column.text(i) for i in np.flatnonzero(doubtful).tolist())
    names, where = listed([quoted(text) for text in texts]), rows(numbers[doubtful].tolist())
    verb = plural(doubtful.sum(), "has", "have")
    if len(texts) == 1:
        return f"Only {where} {verb} the class {names}, so it may be a slip."
    return f"Only {where} have the classes {names}, so they may be slips."
