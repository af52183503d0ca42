"""What can be chosen about a table, and the questions that a choice answers."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Choices:
    """How to read a table. None means "work it out". Columns count from 0."""

    header: bool | None = None  # the first row of the table is not data
    label: int | None = None
    features: tuple[int, ...] | None = None
    numeric: bool | None = None  # the label is a number to predict, not a class
    decimal: str | None = None  # "." or ","; it settles numbers such as 1,234
    typed: bool = False  # typed by hand, so no column is taken for row numbers
    bias: bool | None = None  # a constant first column of 1 or −1 is a bias input, not a feature
    merge: bool | None = None  # words that differ only in case, spacing or a full stop are one
    lone: bool | None = None  # a rare class that may be a slip is meant; if not, its rows go

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}.')


class Question(NamedTuple):
    text: str
    option: str  # the one that settles it
    columns: tuple[int, ...] = ()  # those that could be the label, or that may not be features


HOW_TO_ANSWER = {
    "header": "Pass header=True to skip it, or header=False to keep it.",
    "label": "Pass label= with a column's name or index.",
    "features": "Pass features= with the columns' names or indices.",
    "decimal": 'Pass decimal="." or decimal=",".',
    "bias": "Pass bias=True to leave it out, or bias=False to keep it as a feature.",
    "merge": "Pass merge=True for one class, or merge=False to keep them apart.",
    "lone": "Correct the file, or pass lone=True to keep such rows or lone=False to drop them.",
    "encoding": 'Pass encoding= with its name, such as "cp1251" or "shift_jis".',
}
