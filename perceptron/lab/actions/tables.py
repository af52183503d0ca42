"""Opening or pasting the user's own table, and correcting how it was read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from perceptron.core.slices import between
from perceptron.core.tables import Cells, Choices, interpret, read_cells
from perceptron.lab.actions import page
from perceptron.lab.actions.edit import carried_over
from perceptron.lab.lab import Lab
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.table_import import EXERCISE, Reading


def load(lab: Lab, name: str, payload: bytes, pasted: bool = False) -> None:
    typed = pasted and payload.strip().count(b"\n") <= EXERCISE
    begin(lab, name, payload, Choices(typed=typed))


def choose(lab: Lab, name: str, value: str, on: bool = False) -> None:
    """Change one choice of the preview, and read the table again."""
    reading = lab.reading
    if reading is None:
        return
    if name == "positive":
        lab.apply({"positive": int(value)})
    elif name == "sheet":
        begin(lab, reading.name, reading.contents, Choices(), sheet=value)
    else:
        asked = replace(reading.asked, **_choice(reading, name, value, on))
        lab.sent.pop(f"value:reading-{name}", None)  # If it is refused, the control goes back.
        begin(lab, reading.name, reading.contents, asked, reading.cells)


def confirm(lab: Lab) -> None:
    """Agree to the proposed label or, once the table is in use, put the preview away."""
    if lab.reading and not lab.reading.applied:
        choose(lab, "label", str(lab.reading.table.choices.label))
    else:
        lab.reading, lab.outbox["focus"] = None, "figure"


def cancel(lab: Lab) -> None:
    if lab.reading and lab.scene.own is not lab.reading.before.own:
        lab.record(lab.reading.before)
    lab.reading, lab.job, lab.outbox["focus"] = None, None, "figure"


def _choice(reading: Reading, name: str, value: str, on: bool) -> dict[str, Any]:
    now = reading.table.choices
    if name == "features":
        chosen = set(now.features or ())
        return {name: tuple(sorted(chosen | {int(value)} if on else chosen - {int(value)}))}
    if name == "label":
        kept = reading.asked.features if int(value) == now.label else None
        return {name: int(value), "features": kept, "numeric": None}
    return {name: value or None if name == "decimal" else value == "true"}


def begin(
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
        # However often it is reinterpreted, it is one step to undo.
        lab.gesture = "table", id(before)
        scene, old = carried_over(before, reading.scene()), lab.scene.own
        if again and old and scene.own and old.class_names == scene.own.class_names:
            scene = replace(scene, positive=lab.scene.positive)
        lab.record(scene)
    if not again:
        lab.outbox["focus"] = "reading"
    lab.reading, lab.hold, lab.outbox["close"] = reading, None, True
