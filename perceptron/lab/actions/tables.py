"""Opening, pasting and typing the user's own table."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron.core.dataset import edited
from perceptron.core.tables import Cells, Choices, interpret, read_cells
from perceptron.core.tables.limits import MAX_COLUMNS
from perceptron.core.tables.steps import between
from perceptron.lab.actions import page
from perceptron.lab.actions.edit import carried_over
from perceptron.lab.kinds import InputError, write_number
from perceptron.lab.lab import Lab
from perceptron.lab.reading import EXERCISE, Reading
from perceptron.lab.world import dataset_of

MOST_TYPED_ROWS = 200


def load(lab: Lab, name: str, payload: bytes, pasted: bool = False) -> None:
    typed = pasted and payload.strip().count(b"\n") <= EXERCISE
    _begin(lab, name, payload, Choices(typed=typed))


def choose(lab: Lab, name: str, value: str, on: bool = False) -> None:
    """Change one choice of the preview, and read the table again."""
    reading = lab.reading
    if reading is None:
        return
    if name == "positive":
        lab.apply({"positive": int(value)})
    elif name == "sheet":
        _begin(lab, reading.name, reading.contents, Choices(), sheet=value)
    else:
        asked = replace(reading.asked, **_choice(reading, name, value, on))
        lab.sent.pop(f"value:reading-{name}", None)  # If it is refused, the control goes back.
        _begin(lab, reading.name, reading.contents, asked, reading.cells)


def confirm(lab: Lab) -> None:
    """Agree to the proposed label or, once the table is in use, put the preview away."""
    if lab.reading and not lab.reading.applied:
        choose(lab, "label", str(lab.reading.table.choices.label))
    else:
        lab.reading = None


def cancel(lab: Lab) -> None:
    if lab.reading and lab.scene.own is not lab.reading.before.own:
        lab.record(lab.reading.before)
    lab.reading = lab.job = None


def begin_typing(lab: Lab) -> None:
    """Fill the grid with the data on show, if that is small enough to edit by hand."""
    data = dataset_of(lab.scene)
    _, X, y = edited(data, lab.scene.edits)
    if len(y) > MOST_TYPED_ROWS or X.size > 5 * MOST_TYPED_ROWS:
        clear(lab)
        return
    labels = [data.class_names[int(v)] if data.class_names else write_number(v) for v in y]
    rows = zip(np.asarray(X).tolist(), labels, strict=True)
    lab.draft = [[*data.feature_names, data.label_name]]
    lab.draft += [[*map(write_number, x), _plain(label)] for x, label in rows]
    lab.draft.append([""] * (data.width + 1))


def clear(lab: Lab) -> None:
    lab.draft = [["x₁", "x₂", "label"], *([""] * 3 for _ in range(5))]


def cell(lab: Lab, row: int, column: int, value: str) -> None:
    """There is always an empty row to go on with."""
    if row < len(lab.draft) and column < len(lab.draft[0]):
        lab.draft[row][column] = value
        if any(lab.draft[-1]) and len(lab.draft) <= MOST_TYPED_ROWS:
            lab.draft.append([""] * len(lab.draft[0]))


def add_feature(lab: Lab) -> None:
    if lab.draft and len(lab.draft[0]) < MAX_COLUMNS:
        for cells in lab.draft:
            cells.insert(-1, "")


def use_typed(lab: Lab) -> None:
    columns = [c for c in zip(*lab.draft, strict=True) if any(text.strip() for text in c[1:])]
    if len(columns) < 2 or not any(cells[-1].strip() for cells in lab.draft[1:]):
        raise InputError("Type at least one point: its features, then its label.")
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(zip(*columns, strict=True))
    features = tuple(range(len(columns) - 1))
    choices = Choices(header=True, label=len(features), features=features, typed=True)
    _begin(lab, "Typed table", text.getvalue().encode("utf-8-sig", "replace"), choices)


def _plain(label: str) -> str:
    """The built-in name "class 1" is typed as 1."""
    return (
        label.removeprefix("class ")
        if label.removeprefix("class ").lstrip("−").isdigit()
        else label
    )


def _choice(reading: Reading, name: str, value: str, on: bool) -> dict[str, Any]:
    now = reading.table.choices
    if name == "features":
        chosen = set(now.features or ())
        return {name: tuple(sorted(chosen | {int(value)} if on else chosen - {int(value)}))}
    if name == "label":
        kept = reading.asked.features if int(value) == now.label else None
        return {name: int(value), "features": kept, "numeric": None}
    return {name: value or None if name == "decimal" else value == "true"}


def _begin(
    lab: Lab,
    name: str,
    contents: bytes,
    asked: Choices,
    cells: Cells | None = None,
    sheet: str | None = None,
) -> None:
    lab.player.stop()
    lab.job, lab.progress = _read(lab, name, contents, asked, cells, sheet), 0.0
    page.tick(lab, 0)


def _read(
    lab: Lab, name: str, contents: bytes, asked: Choices, cells: Cells | None, sheet: str | None
) -> Iterator[float]:
    """Nothing changes until the whole table has been read."""
    try:
        cells = cells or (yield from between(0, 0.5, read_cells(contents, name, sheet)))
        table = yield from between(0.5, 1, interpret(cells, asked))
    except ValueError as error:
        raise InputError(f"{name} was not opened. {error}") from None
    again = lab.reading and lab.reading.contents is contents
    before = lab.reading.before if lab.reading and again else lab.scene
    reading = Reading(name, contents, cells, asked, table, before)
    if reading.applied:
        lab.gesture = (
            "table",
            id(before),
        )  # However often it is reinterpreted, it is one step to undo.
        lab.record(carried_over(before, reading.scene()))
    lab.reading, lab.hold, lab.outbox["close"] = reading, None, True
