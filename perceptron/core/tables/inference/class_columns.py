"""Targets as one column a class: each row has a single 1 among 0s or −1s, or the like."""

from itertools import groupby, takewhile

import numpy as np

from perceptron.core.arrays import Mask
from perceptron.core.tables.inference.series import Series, fold
from perceptron.core.text.number_grammar import to_numbers


def joined_columns(columns: list[Series]) -> list[Series]:
    """The last columns, or else the first, as one column that names each row's class."""
    filled = [j for j, column in enumerate(columns) if column.filled]
    for end in (filled[:0:-1], filled[:-1]):
        flags = list(takewhile(lambda j: _is_flag(columns[j]), end))
        flags = next((list(run) for _, run in groupby(flags, lambda j: columns[j].whole)), [])
        ones, shares = np.zeros(len(columns[0]), dtype=int), []
        for j in flags:
            ones += _is_hot(columns[j])
            shares.append(float((ones == 1).mean()))
        size = int(np.argmax(shares)) + 1 if shares else 0
        # Among three classes or more, a stray row may have none or two.
        if size > 1 and len(ones) > size and max(shares) >= (0.95 if size > 2 else 1):
            return [_joined(columns, tuple(sorted(flags[:size])))]
    return []


def _is_flag(column: Series) -> bool:
    """1 and 0, 1 and −1, 0.9 and 0.1, or True and False."""
    if not column.numeric:
        return len(column.words) <= 2 and set(map(fold, column.words.values())) == {"true", "false"}
    return column.distinct <= 2 and not (np.abs(column.values) > 1).any()


def _is_hot(column: Series) -> Mask:
    is_true = np.array([fold(text) == "true" for text in column.texts])
    return np.isin(column.codes, np.flatnonzero(is_true | (column.values > 0.5)))


def _joined(columns: list[Series], parts: tuple[int, ...]) -> Series:
    hot = np.array([_is_hot(columns[j]) for j in parts])
    codes = np.where(hot.sum(axis=0) == 1, hot.argmax(axis=0), len(parts))
    texts = [columns[j].name if columns[j].heading else str(k) for k, j in enumerate(parts, 1)]
    name = f"{columns[parts[0]].name} to {columns[parts[-1]].name}"
    return Series(name, "", [*texts, ""], to_numbers([*texts, ""], "."), codes, "category", parts)
