"""Which rows are data, and what the columns are called."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from perceptron.core import limits
from perceptron.core.arrays import Ints
from perceptron.core.slices import ROWS_PER_STEP, Steps
from perceptron.core.tables import vocabulary
from perceptron.core.tables.cells import Cells, Row
from perceptron.core.tables.layout import Layout, header_names, is_remark
from perceptron.core.text import phrases

MOST_SUMMARY_ROWS = 6


@dataclass(frozen=True, eq=False)
class Body:
    rows: Ints  # indices into Cells.rows
    headings: tuple[str, ...]  # as written, and "" where there is none
    names: tuple[str, ...]  # never empty, never the same twice
    overlong: int  # rows of data left out for having too many cells
    notes: tuple[str, ...]


def find_body(cells: Cells, layout: Layout) -> Steps[Body]:
    header = None if layout.header is None else cells.rows[layout.header]
    data: list[int] = []
    skipped = [i for i in range(layout.start) if i != layout.header]
    overlong = []
    for i in range(layout.start, len(cells.rows)):
        row = cells.rows[i]
        if is_remark(row) or (row == header and _is_wordy(row)):
            skipped.append(i)
        elif any(row[layout.width :]):
            overlong.append(i)
        else:
            data.append(i)
        if i % ROWS_PER_STEP == 0:
            yield i / len(cells.rows)
    summaries = _summary_rows(cells.rows, data)
    del data[len(data) - len(summaries) :]
    if not data:
        raise ValueError("The table has a header but no rows of data.")
    if len(data) > limits.MAX_ROWS:
        raise ValueError(limits.TOO_MANY_ROWS)

    findings = {
        "Took the column names from {}.": [] if layout.header is None else [layout.header],
        "Skipped {}: text that is not data, such as a title, units or a comment.": skipped,
        "Skipped {}: totals or averages.": summaries,
        f"Left out {{}}: more cells than the table's {layout.width} columns.": overlong,
    }
    notes = [
        sentence.format(phrases.rows([cells.row_numbers[i] for i in found]))
        for sentence, found in findings.items()
        if found
    ]
    if header is None:
        notes.append("There is no header, so the columns are numbered.")
    written = [""] * layout.indent + (header_names(header) if header else [])
    headings = tuple((written + [""] * layout.width)[: layout.width])
    return Body(np.array(data), headings, _names(headings), len(overlong), tuple(notes))


def _is_wordy(row: Row) -> bool:
    """A header of words that comes again is where two files were joined."""
    return sum(any(map(str.isalpha, cell)) for cell in row) > 1


def _summary_rows(rows: list[Row], data: list[int]) -> list[int]:
    """The rows at the very end that say "Total" or "Mean" where no row of data does."""
    words = vocabulary.TOTALS | vocabulary.STATISTICS if len(data) > 10 else vocabulary.TOTALS

    def is_summary(i: int) -> bool:
        return any(
            not words.isdisjoint(vocabulary.words_of(cell))
            and len(vocabulary.words_of(cell)) <= 2
            and sum(rows[k][j : j + 1] == [cell] for k in data) == 1
            for j, cell in enumerate(rows[i])
        )

    count = 0
    while count < min(MOST_SUMMARY_ROWS, len(data) - 2) and is_summary(data[-1 - count]):
        count += 1
    return data[len(data) - count :]


def _names(headings: tuple[str, ...]) -> tuple[str, ...]:
    names = [heading or f"column {j + 1}" for j, heading in enumerate(headings)]
    uses = Counter(names)
    return tuple(
        name if uses[name] == 1 else f"{name} (column {j + 1})" for j, name in enumerate(names)
    )
