"""Opening or pasting the user's own table, and correcting how it was read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from perceptron.core.slices import between
from perceptron.core.tables import Cells, Choices, interpret, read_cells
from perceptron.lab.actions import page
from perceptron.lab.lab import Lab
from perceptron.lab.state.other_data import carried_over, opening_scene, revised
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.table_import import EXERCISE, Reading


class Request(NamedTuple):
    """A table to be read."""

    name: str
    contents: bytes
    asked: Choices
    cells: Cells | None = None
    sheet: str | None = None
    revises: bool = False
    """Whether it is a typed copy of the data on show."""
    needs_consent: bool = False


def load(lab: Lab, name: str, payload: bytes, pasted: bool = False) -> None:
    typed = pasted and payload.strip().count(b"\n") <= EXERCISE
    begin(lab, Request(name, payload, Choices(typed=typed), needs_consent=pasted))


def choose(lab: Lab, name: str, value: str, on: bool = False) -> None:
    """Change one choice of the preview, and read the table again."""
    reading = lab.activity.reading
    if reading is None:
        return
    if name == "positive":
        lab.apply({"positive": int(value)})
    elif name == "sheet":
        begin(lab, Request(reading.name, reading.contents, Choices(), sheet=value))
    else:
        asked = replace(reading.asked, **_choice(reading, name, value, on))
        lab.resend(f"reading-{name}")  # If it is refused, the control goes back.
        again = Request(reading.name, reading.contents, asked, reading.cells)
        begin(lab, again._replace(needs_consent=reading.needs_consent))


def confirm(lab: Lab) -> None:
    """Agree to the table as it is proposed or, once it is in use, put the preview away."""
    reading = lab.activity.reading
    if reading and not reading.applied:
        asked = replace(reading.asked, label=reading.table.choices.label)
        begin(lab, Request(reading.name, reading.contents, asked, reading.cells))
    else:
        lab.activity.reading = None
        lab.tell(focus="figure")


def cancel(lab: Lab) -> None:
    reading, scene = lab.activity.reading, lab.scene
    if reading and reading.in_use:
        lab.record(replace(reading.before, title=scene.title, instructions=scene.instructions))
    lab.activity.reading = lab.activity.job = None
    lab.tell(focus="figure")


def _choice(reading: Reading, name: str, value: str, on: bool) -> dict[str, Any]:
    now = reading.table.choices
    if name == "features":
        chosen = set(now.features or ())
        return {name: tuple(sorted(chosen | {int(value)} if on else chosen - {int(value)}))}
    if name == "label":
        kept = reading.asked.features if int(value) == now.label else None
        return {name: int(value), "features": kept, "numeric": None}
    return {name: value or None if name == "decimal" else value == "true"}


def begin(lab: Lab, request: Request) -> None:
    lab.activity.player.stop()
    lab.activity.job, lab.activity.progress = _read(lab, request), 0.0
    page.tick(lab, 0)


def _read(lab: Lab, request: Request) -> Iterator[float]:
    """Nothing changes until the whole table has been read."""
    name, contents, asked, cells = request[:4]
    try:
        cells = cells or (yield from between(0, 0.5, read_cells(contents, name, request.sheet)))
        table = yield from between(0.5, 1, interpret(cells, asked))
    except ValueError as error:
        raise InputError(f"{name} was not opened. {error}") from None
    last = lab.activity.reading
    last = last if last and last.contents is contents else None
    before, in_use = (last.before, last.in_use) if last else (lab.scene, None)
    reading = Reading(name, contents, cells, asked, table, before, in_use, request.needs_consent)
    if reading.applied:
        _use(lab, reading, request)
        reading = replace(reading, in_use=lab.scene.own)
    if not last:
        lab.tell(focus="reading")
    lab.activity.reading, lab.activity.hold = reading, None
    lab.tell(close=True)


def _use(lab: Lab, reading: Reading, request: Request) -> None:
    """However often a table is read again, it is one step to undo, and one to go Back."""
    data, scene, typed = reading.dataset(), lab.scene, reading.asked.typed
    again = reading.in_use is not None and request.sheet is None
    if again or request.revises:
        scene = revised(scene, data, typed=typed, holds_edits=request.revises)
    elif typed:
        scene = _with_conventions(scene, carried_over(scene, opening_scene(data, typed=True)))
    else:
        scene = carried_over(scene, opening_scene(data))
    lab.activity.gesture = id(reading.before)
    lab.record(scene, "table")
    if reading.in_use is None:
        lab.stored.provisional = ""
    else:
        lab.address.stay(scene)


def _with_conventions(old: Scene, new: Scene) -> Scene:
    """A typed exercise is worked by the rule that has been set up for it."""
    if old.lesson or old.rule != new.rule or not new.own or not new.own.class_names:
        return new
    return replace(new, options=old.options, order=old.order, rate=old.rate)
