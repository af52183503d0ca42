"""Labels of several words in a file that white space separates: `0.3 4.6 not admitted`."""

from dataclasses import replace
from functools import cache

from perceptron.core.tables.formats.cells import Cells
from perceptron.core.tables.formats.separators import COMMENT, SPACE, split
from perceptron.core.text.number_grammar import is_number
from perceptron.core.text.phrases import quoted


def join_labels(cells: Cells, lines: list[str]) -> Cells:
    """Join the words at the end of a row, where they don't make columns of their own."""
    if len(set(map(len, cells.rows))) < 2:
        return cells
    is_word = cache(lambda cell: not is_number(cell))
    sample = cells.rows[:: max(1, len(cells.rows) // 60)]
    ends = [max((j for j, c in enumerate(row, 1) if not is_word(c)), default=0) for row in sample]
    end = sorted(ends)[len(ends) // 2]  # where the numbers usually stop
    lengths = {
        i: len(row)
        for i, row in enumerate(cells.rows)
        if len(row) > end > 0
        and all(map(is_word, row[end:]))
        and sum(map(is_word, row[:end])) <= end / 2
        and not any(map(COMMENT.match, [row[0], *row[end:]]))
    }
    if len(lengths) <= len(cells.rows) / 2:
        return cells
    first, rows = min(lengths), list(cells.rows)
    # The header's width if it leaves room for words, or else that of the shortest row.
    width = len(rows[first - 1]) if first else 0
    width = width if end < width <= max(lengths.values()) else min(lengths.values())
    long = [i for i, length in lengths.items() if length > width]
    if not long:
        return cells
    for i in long:
        rows[i] = [*rows[i][: width - 1], " ".join(rows[i][width - 1 :])]
    if first:  # the header, whose own names may have several words
        _, _, rows[first - 1] = next(split([lines[cells.row_numbers[first - 1] - 1]], SPACE, width))
    note = f"Read the words at the end of a row as one cell, such as {quoted(rows[long[0]][-1])}."
    return replace(cells, rows=rows, notes=(note,))
