"""Labels of several words in a file that white space separates: `0.3 4.6 not admitted`."""

from dataclasses import replace
from functools import cache

from perceptron.core.tables.cells import Cells, Row
from perceptron.core.tables.separators import COMMENT, SPACE, split
from perceptron.core.text import phrases
from perceptron.core.text.number_grammar import is_number

SAMPLE_ROWS = 60


def join_labels(cells: Cells, lines: list[str]) -> Cells:
    """Join the words at the end of a row, where they don't make columns of their own."""
    if len(set(map(len, cells.rows))) < 2:
        return cells
    is_word = cache(lambda cell: not is_number(cell))
    sample = cells.rows[:: max(1, len(cells.rows) // SAMPLE_ROWS)]
    ends = sorted(
        max((j + 1 for j, cell in enumerate(row) if not is_word(cell)), default=0) for row in sample
    )
    end = ends[len(ends) // 2]  # where the numbers usually stop
    if not end:
        return cells
    labelled = {
        i: row
        for i, row in enumerate(cells.rows)
        if len(row) > end
        and all(map(is_word, row[end:]))
        and sum(map(is_word, row[:end])) <= end / 2
        and not any(map(COMMENT.match, [row[0], *row[end:]]))
    }
    if len(labelled) <= len(cells.rows) / 2:
        return cells
    first = min(labelled)
    width = _width(list(labelled.values()), len(cells.rows[first - 1]) if first else 0, end)
    long = [i for i, row in labelled.items() if len(row) > width]
    if not long:
        return cells
    rows = list(cells.rows)
    for i in long:
        rows[i] = [*rows[i][: width - 1], " ".join(rows[i][width - 1 :])]
    if first:  # the header, whose own names may have several words
        _, _, names = next(split([lines[cells.row_numbers[first - 1] - 1]], SPACE, width))
        rows[first - 1] = names
    example = phrases.quoted(rows[long[0]][-1])
    note = f"Read the words at the end of a row as one cell, such as {example}."
    return replace(cells, rows=rows, notes=(*cells.notes, note))


def _width(rows: list[Row], header_length: int, numbers: int) -> int:
    """That of the header if it leaves room for words, or else that of the shortest row."""
    lengths = list(map(len, rows))
    return header_length if numbers < header_length <= max(lengths) else min(lengths)
