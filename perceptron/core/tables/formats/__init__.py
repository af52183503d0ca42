"""From a file's bytes to its cells. The contents decide the format, never the name."""

from dataclasses import replace

from perceptron.core.limits import MAX_BYTES
from perceptron.core.slices import Steps, between
from perceptron.core.tables.formats import arff, delimited, libsvm, orange
from perceptron.core.tables.formats.cells import Cells, filled_width
from perceptron.core.tables.formats.decoding import decode, lines_of
from perceptron.core.tables.formats.workbook import read_workbook
from perceptron.core.tables.formats.workbook_size import XLS_SIGNATURE, ZIP_SIGNATURE
from perceptron.core.text.phrases import quoted


def read_cells(
    data: bytes, name: str, sheet: str | None = None, encoding: str | None = None
) -> Steps[Cells]:
    """Read a text file or one sheet of a workbook. `name` is only for messages."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"The file is larger than {MAX_BYTES >> 20} MB, which is the limit.")
    if data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)):
        cells = yield from between(0, 0.9, read_workbook(data, name, sheet))
    elif sheet is None:
        text, encoding = decode(data, name, encoding)
        lines = lines_of(text, name)
        form = next((each for each in (arff, libsvm) if each.recognises(lines)), delimited)
        cells = replace((yield from between(0, 0.9, form.read(lines))), encoding=encoding)
    else:
        raise ValueError(f"{quoted(name)} is not a workbook, so it has no sheet {quoted(sheet)}.")
    if not cells.rows:
        raise ValueError(f"{quoted(cells.sheet or name)} is empty.")
    if all(filled_width(row) == 1 for row in cells.rows):
        # A spreadsheet that expects another separator puts each whole line into one cell.
        split = yield from between(0.9, 1, delimited.read([row[0] for row in cells.rows]))
        if split.rows:
            numbers = [cells.row_numbers[number - 1] for number in split.row_numbers]
            cells = replace(cells, rows=split.rows, row_numbers=numbers, separator=split.separator)
    yield 1.0
    return orange.with_declarations(cells)
