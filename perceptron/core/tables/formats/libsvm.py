"""libsvm and SVMlight: a label, then `index:value` for each feature that isn't 0."""

import re
from dataclasses import replace
from itertools import islice

from perceptron.core.slices import Steps, between
from perceptron.core.tables.formats.cells import Cells, Declaration, Row, check_size, gather

LINE = re.compile(r"\s*[^\s:,;]+(\s+qid:\d+)?(\s+\d{1,9}:[^\s:]+)*\s*")


def recognises(lines: list[str]) -> bool:
    sample = list(islice(filter(None, (line.partition("#")[0].strip() for line in lines)), 20))
    return sum(":" in line and bool(LINE.fullmatch(line)) for line in sample) > len(sample) / 2


def read(lines: list[str]) -> Steps[Cells]:
    numbered = ((n, line.partition("#")[0].split()) for n, line in enumerate(lines, 1))
    cells = yield from between(0, 0.3, gather(numbered, len(lines)))
    indices: set[int] = set()
    for number, row in zip(cells.row_numbers, cells.rows, strict=True):
        if not LINE.fullmatch(" ".join(row)):
            raise ValueError(f"Row {number} is not a label followed by index:value pairs.")
        indices.update(_entries(row))
        check_size(len(cells.rows), max(indices, default=0) + 1)
        yield 0.3 + 0.3 * number / len(lines)
    span = range(0 if 0 in indices else 1, max(indices, default=0) + 1)
    for i, row in enumerate(cells.rows):
        entries = _entries(row)
        cells.rows[i] = [*(entries.get(j, "0") for j in span), row[0]]
        yield 0.6 + 0.4 * i / len(cells.rows)
    features = (Declaration(f"feature {j}", "number") for j in span)
    return replace(cells, declared=(*features, Declaration("label", is_label=True)))


def _entries(row: Row) -> dict[int, str]:
    pairs = (entry.partition(":") for entry in row[1:])
    return {int(index): value for index, _, value in pairs if index != "qid"}
