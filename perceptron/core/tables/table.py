"""What goes into the interpretation of a table, and what comes out."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats


@dataclass(frozen=True)
class Choices:
    """How to read a table. None means "work it out". Columns count from 0."""

    header: bool | None = None
    label: int | None = None
    features: tuple[int, ...] | None = None
    numeric: bool | None = None  # the label is a number to predict, not a class
    decimal: str | None = None  # "." or ","; it settles numbers such as 1,234
    typed: bool = False  # typed by hand, so no column is taken for row numbers

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}.')


@dataclass(frozen=True)
class Column:
    """One column, as a preview shows it."""

    name: str
    usable: bool  # it can be chosen as a feature
    why: str  # why it is left out; "" for a feature or the label


@dataclass(frozen=True, eq=False)
class Table:
    """A table as it was understood. `notes` lists everything that was guessed or left out."""

    X: Floats  # (rows, features), all finite
    y: np.ndarray[tuple[int, ...], np.dtype[Any]]  # (rows,) labels: numbers, or else strings
    codes: Floats  # (rows,) each label's index in class_names, or the number to predict
    feature_names: tuple[str, ...]
    label_name: str
    class_names: tuple[str, ...]  # the last is the positive one; empty for a number to predict
    notes: tuple[str, ...]
    choices: Choices  # as worked out; `decimal` stays None while a question is open about it
    columns: tuple[Column, ...]
    label_candidates: tuple[int, ...]  # likeliest first; more than one calls for confirmation
    questions: tuple[str, ...]  # to be settled through Choices before the table is used
    sample: tuple[tuple[str, ...], ...]  # the first rows of data, as written
    left_out: int  # rows of data that are not in X
