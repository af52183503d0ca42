"""Typing a table by hand. The first row holds the names, and the last column the labels."""

import csv
import io

from perceptron.core.data.dataset import edited
from perceptron.core.limits import MAX_COLUMNS
from perceptron.core.tables import Choices
from perceptron.lab.actions import tables
from perceptron.lab.lab import Draft, Lab
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.other_data import plain_label
from perceptron.lab.state.setting_types import InputError, read_number, write_number

MOST_ROWS = 200


def begin(lab: Lab) -> None:
    """Go on with what was being typed, or else with the data on show if that is small enough."""
    if lab.draft.unused:
        return
    data = dataset_of(lab.scene)
    _, X, y = edited(data, lab.scene.edits)
    if len(y) > MOST_ROWS or X.size > 5 * MOST_ROWS:
        clear(lab)
        return
    lab.draft.copy_of = data
    labels = [
        plain_label(data.class_names[int(v)]) if data.class_names else write_number(v) for v in y
    ]
    lab.draft.cells = [[*data.feature_names, data.label_name]]
    lab.draft.cells += [[*map(write_number, x), name] for x, name in zip(X, labels, strict=True)]
    lab.draft.cells.append([""] * (data.width + 1))


def clear(lab: Lab) -> None:
    lab.draft = Draft([["x₁", "x₂", "label"], *([""] * 3 for _ in range(5))])


def cell(lab: Lab, row: int, column: int, value: str) -> None:
    """Text with tabs or line breaks spreads right and down, as in a spreadsheet."""
    block = [line.split("\t") for line in value.rstrip("\r\n").splitlines()] or [[""]]
    if not lab.draft.cells:
        return
    width = max(len(lab.draft.cells[0]), column + max(map(len, block)))
    if row + len(block) > MOST_ROWS + 2 or width > MAX_COLUMNS:
        raise InputError(
            f"The grid's limit is {MOST_ROWS} rows of {MAX_COLUMNS} columns."
            " Close it, and paste onto the page instead."
        )
    rows = row + len(block) + 1  # There is always an empty row to go on with.
    lab.draft.cells += [[] for _ in range(min(rows, MOST_ROWS + 1) - len(lab.draft.cells))]
    lab.draft.cells = [cells + [""] * (width - len(cells)) for cells in lab.draft.cells]
    for cells, given in zip(lab.draft.cells[row:], block, strict=False):
        cells[column : column + len(given)] = given
    lab.draft.unused = True


def add_feature(lab: Lab) -> None:
    if lab.draft.cells and len(lab.draft.cells[0]) < MAX_COLUMNS:
        for cells in lab.draft.cells:
            cells.insert(-1, "")


def use(lab: Lab) -> None:
    """Columns and rows that are wholly empty are passed over. Any other gap is an error."""
    rows = [(n, cells) for n, cells in enumerate(lab.draft.cells) if n and "".join(cells).strip()]
    features = (
        [
            c
            for c in range(len(lab.draft.cells[0]) - 1)
            if any(cells[c].strip() for _, cells in rows)
        ]
        if rows
        else []
    )
    if not features:
        raise InputError("Type at least one point: its features, then its label.")
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t")
    writer.writerow(
        [lab.draft.cells[0][c].strip() or f"x{c + 1}" for c in features]
        + [lab.draft.cells[0][-1].strip() or "label"]
    )
    for number, cells in rows:
        if not cells[-1].strip():
            raise InputError(f"Row {number} has no label.")
        writer.writerow([*(_number(cells[c], number, c) for c in features), cells[-1]])
    columns = tuple(range(len(features)))
    choices = Choices(header=True, label=len(columns), features=columns, typed=True)
    contents = text.getvalue().encode("utf-8-sig", "replace")
    revises = lab.draft.copy_of is dataset_of(lab.scene)
    tables.begin(lab, tables.Request("Typed table", contents, choices, revises=revises))
    lab.draft.unused = False


def _number(text: str, row: int, column: int) -> str:
    try:
        return write_number(read_number(text))
    except InputError as error:
        raise InputError(f"Row {row}, feature {column + 1}: {error}.") from None
