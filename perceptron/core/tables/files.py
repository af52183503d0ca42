"""From a file's bytes to its cells. The contents decide the format, never the name."""

from dataclasses import replace

from perceptron.core import limits
from perceptron.core.slices import Steps, between
from perceptron.core.tables.cells import Cells, filled_width
from perceptron.core.tables.text import read_text, split_lines
from perceptron.core.tables.workbook import is_workbook, read_workbook
from perceptron.core.text.phrases import quoted


def read_cells(data: bytes, name: str, sheet: str | None = None) -> Steps[Cells]:
    """Read a text file or one sheet of a workbook. `name` is only for messages."""
    if len(data) > limits.MAX_BYTES:
        raise ValueError(limits.TOO_MANY_BYTES)
    if is_workbook(data):
        cells = yield from between(0, 0.9, read_workbook(data, name, sheet))
    elif sheet is None:
        cells = yield from between(0, 0.9, read_text(data, name))
    else:
        raise ValueError(f"{quoted(name)} is not a workbook, so it has no sheet {quoted(sheet)}.")
    if not cells.rows:
        raise ValueError(f"{quoted(cells.sheet or name)} is empty.")
    if all(filled_width(row) == 1 for row in cells.rows):
        cells = yield from between(0.9, 1, _split_again(cells))
    yield 1.0
    return cells


def _split_again(cells: Cells) -> Steps[Cells]:
    """A spreadsheet that expects another separator puts each whole line into one cell."""
    split = yield from split_lines([row[0] for row in cells.rows])
    if not split.rows:
        return cells
    numbers = [cells.row_numbers[number - 1] for number in split.row_numbers]
    notes = cells.notes + split.notes
    return replace(
        cells, rows=split.rows, row_numbers=numbers, separator=split.separator, notes=notes
    )
