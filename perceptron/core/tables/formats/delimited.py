"""CSV, TSV and their relatives."""

import re
from collections.abc import Iterator
from dataclasses import replace

from perceptron.core.slices import Steps
from perceptron.core.tables.formats.cells import Cells, Row, gather
from perceptron.core.tables.formats.separators import SPACE, guess_separator, split
from perceptron.core.tables.formats.spaced_labels import join_labels

SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)  # Excel's hint, on the first line
DECORATION = re.compile(r"```.*|[-=+|:\s]*(---|===)[-=+|:\s]*")  # Markdown's fences and rules
GUARD = re.compile(r"'[=+\-@].*(?<!')")  # keeps a spreadsheet from taking text for a formula


def read(lines: list[str]) -> Steps[Cells]:
    lines = ["" if len(line) < 2000 and DECORATION.fullmatch(line) else line for line in lines]
    hint = SEPARATOR_LINE.fullmatch(lines[0])
    if hint:
        lines[0] = ""
    separator, width = guess_separator(lines, hint[1] if hint else None)
    cells = yield from gather(_rows(lines, separator, width), len(lines))
    return replace(join_labels(cells, lines) if separator == SPACE else cells, separator=separator)


def _rows(lines: list[str], separator: str, width: int) -> Iterator[tuple[int, Row]]:
    for first, last, row in split(lines, separator, width):
        # A quoted cell may span lines, but not whole rows: that is a quote left open.
        opening = lines[first - 1 : first + 1]
        if last > first and all(line.count(separator) >= width - 1 for line in opening):
            raise ValueError(f"Row {first} opens a quotation mark and doesn't close it.")
        if "'" in opening[0]:
            row = [cell[1:] if GUARD.fullmatch(cell) else cell for cell in row]
        yield first, row
