"""A file's contents as rows of text, before any meaning is given to them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from perceptron.core import limits
from perceptron.core.slices import ROWS_PER_STEP, Steps

Row = list[str]


@dataclass(frozen=True, eq=False)
class Cells:
    """The rows that hold anything, with the padding stripped from every cell."""

    rows: list[Row] = field(repr=False)
    row_numbers: list[int] = field(repr=False)  # as an editor or spreadsheet counts, from 1
    separator: str = ""  # " " for any run of white space; "" in a workbook
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[str, ...] = ()


def gather(numbered_rows: Iterable[tuple[int, Row]], last_number: int) -> Steps[Cells]:
    """Collect the rows that aren't blank, stopping as soon as there are too many."""
    rows: list[Row] = []
    row_numbers: list[int] = []
    for count, (number, row) in enumerate(numbered_rows, start=1):
        if any(row):
            if len(row) > limits.MAX_COLUMNS:
                del row[max(filled_width(row), limits.MAX_COLUMNS) :]
            rows.append(row)
            row_numbers.append(number)
        if count % ROWS_PER_STEP == 0:
            if len(rows) > limits.MAX_ROWS + limits.SPARE_ROWS:
                raise ValueError(limits.TOO_MANY_ROWS)
            yield number / last_number
    return Cells(rows, row_numbers)


def filled_width(row: Row) -> int:
    """The row's length without any empty cells at its end."""
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width
