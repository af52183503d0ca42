"""From cells to columns of values. This is the costly part, so its results are kept."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.slices import ROWS_PER_STEP, Steps, between
from perceptron.core.tables.body import Body, find_body
from perceptron.core.tables.cells import Cells
from perceptron.core.tables.decimals import Evidence, agreed, examine
from perceptron.core.tables.layout import Layout, find_layout
from perceptron.core.tables.series import Series
from perceptron.core.text.number_grammar import to_fraction, to_numbers


@dataclass(frozen=True, eq=False)
class Parsed:
    header: bool
    body: Body
    columns: tuple[Series, ...]
    decimal: str | None  # as chosen, or as the table shows it; None if it doesn't
    doubts: dict[int, int]  # by column: the row in Cells.rows of a number with two readings


class _Memory:
    """What has been worked out for one Cells. Columns span all its rows, header included."""

    def __init__(self, cells: Cells) -> None:
        self.layout = find_layout(cells)
        self.evidence: dict[int, Evidence] = {}
        self.numbers: dict[tuple[int, str], Floats] = {}
        self.bodies: dict[Layout, Body] = {}
        self.latest: dict[tuple[Layout, str | None], Parsed] = {}


_memories: WeakKeyDictionary[Cells, _Memory] = WeakKeyDictionary()


def parse(cells: Cells, header: bool | None, decimal: str | None) -> Steps[Parsed]:
    if cells not in _memories:
        _memories[cells] = _Memory(cells)
    memory = _memories[cells]
    layout = _with_header(memory.layout, header)
    if layout not in memory.bodies:
        memory.bodies[layout] = yield from between(0, 0.2, find_body(cells, layout))
    for j in range(len(memory.evidence), layout.width):
        start = memory.layout.start
        memory.evidence[j] = examine(_texts(cells.rows[start:], j))
        yield 0.2 + 0.1 * j / layout.width
    decimal = decimal or agreed(mark for each in memory.evidence.values() for mark in each.marks)
    if (layout, decimal) not in memory.latest:
        parsed = yield from between(0.3, 1, _parse_columns(cells, memory, layout, decimal))
        memory.latest = {(layout, decimal): parsed}
    return memory.latest[layout, decimal]


def _with_header(layout: Layout, header: bool | None) -> Layout:
    """The layout, corrected by the user's word on whether there is a header."""
    if header and layout.header is None:
        return replace(layout, header=layout.start, start=layout.start + 1)
    if header is False and layout.header is not None:
        return replace(layout, header=None, start=layout.header, indent=0)
    return layout


def _parse_columns(
    cells: Cells, memory: _Memory, layout: Layout, decimal: str | None
) -> Steps[Parsed]:
    body = memory.bodies[layout]
    rows = [cells.rows[i] for i in body.rows.tolist()]
    # An unbroken run of rows is taken as a slice, which shares its memory.
    run = slice(body.rows[0], body.rows[-1] + 1)
    selection = run if run.stop - run.start == len(rows) else body.rows
    columns = []
    for j, evidence in memory.evidence.items():
        mark = agreed(evidence.marks) or (evidence.doubt is not None and decimal) or "."
        if (j, mark) not in memory.numbers:
            pieces = []
            for top in range(0, len(cells.rows), ROWS_PER_STEP):
                pieces.append(to_numbers(_texts(cells.rows[top : top + ROWS_PER_STEP], j), mark))
                yield (j + top / len(cells.rows)) / layout.width
            memory.numbers[j, mark] = np.concatenate(pieces)
        numbers = memory.numbers[j, mark][selection]
        column = Series(body.names[j], body.headings[j], _texts(rows, j), numbers)
        columns.append(_with_fractions(column))
    doubts = {
        j: memory.layout.start + evidence.doubt
        for j, evidence in memory.evidence.items()
        if evidence.doubt is not None
    }
    return Parsed(layout.header is not None, body, tuple(columns), decimal, doubts)


def _with_fractions(column: Series) -> Series:
    """Among plain numbers, 3/4 is a fraction. Anywhere else it could be a date."""
    if not len(column.values) or not column.words:
        return column
    if any(to_fraction(text) is None for text in column.words):
        return column
    numbers = column.numbers.copy()
    numbers[column.is_word] = [to_fraction(text) for text in column.texts if text in column.words]
    return replace(column, numbers=numbers, fraction=column.texts[column.first_word()])


def _texts(rows: list[list[str]], column: int) -> list[str]:
    return [row[column] if column < len(row) else "" for row in rows]
