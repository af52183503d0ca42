"""A file's contents as rows of text, before any meaning is given to them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from perceptron.core.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from perceptron.core.slices import Steps

Row = list[str]
Kind = Literal["", "number", "category", "ignored"]

SPARE_ROWS = 500  # titles, headers and footers, which don't count towards the limits
CELLS_PER_STEP = 20_000


class Declaration(NamedTuple):
    """What a file itself says about a column."""

    name: str
    kind: Kind = ""
    is_label: bool = False


@dataclass(frozen=True, eq=False)
class Cells:
    """The rows that hold anything, with the padding stripped from every cell."""

    rows: list[Row] = field(repr=False)
    row_numbers: list[int] = field(repr=False)  # as an editor or spreadsheet counts, from 1
    separator: str = ""  # " " for any run of white space
    declared: tuple[Declaration, ...] = ()  # if there are any, every row is data
    encoding: str | None = "utf-8"  # None if the text is in an unknown one
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[str, ...] = ()


def check_size(rows: int, columns: int) -> None:
    sizes = {"rows": rows, "columns": columns, "cells": rows * columns}
    for (unit, size), most in zip(sizes.items(), (MAX_ROWS, MAX_COLUMNS, MAX_CELLS), strict=True):
        if size > most:
            raise ValueError(f"The table has more than {most:,} {unit}, which is the limit.")


def gather(numbered_rows: Iterable[tuple[int, Row]], last_number: int) -> Steps[Cells]:
    """Collect the rows that aren't blank, stopping as soon as there are too many."""
    rows: list[Row] = []
    row_numbers: list[int] = []
    work = 0
    for number, row in numbered_rows:
        if any(row):
            rows.append(row)
            row_numbers.append(number)
        work += len(row) + 3
        if work > CELLS_PER_STEP:
            narrowest = min(map(filled_width, rows[-3:]), default=0)
            check_size(len(rows) - SPARE_ROWS, narrowest)
            work = 0
            yield number / last_number
    return Cells(rows, row_numbers)


def filled_width(row: Row) -> int:
    """The row's length without any empty cells at its end."""
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width
