"""A table as it was understood."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.tables.choices import Choices, Question


@dataclass(frozen=True)
class Column:
    """One column, as a preview shows it."""

    name: str
    usable: bool  # it can be chosen as a feature
    why: str  # why it is left out; "" for a feature or the label
    words: bool  # as a feature it is categories, not amounts
    parts: tuple[int, ...]  # if it is not in the file: the columns, one a class, that it joins


@dataclass(frozen=True, eq=False)
class Table:
    """`notes` lists everything that was guessed or left out."""

    X: Floats  # (rows, features), all finite
    y: np.ndarray[tuple[int, ...], np.dtype[Any]]  # (rows,) labels: numbers, or else strings
    codes: Floats  # (rows,) each label's index in class_names, or the number to predict
    feature_names: tuple[str, ...]
    label_name: str
    class_names: tuple[str, ...]  # the last is the positive one; empty for a number to predict
    notes: tuple[str, ...]
    choices: Choices  # as worked out; None where a choice is open or doesn't arise
    columns: tuple[Column, ...]
    label_candidates: tuple[int, ...]  # likeliest first
    doubts: tuple[Question, ...]  # to be settled before the table is used
    sample: tuple[tuple[str, ...], ...]  # the first rows of data, as written
    left_out: int  # rows of data that are not in X

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(question.text for question in self.doubts)
