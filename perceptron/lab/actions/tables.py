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
from perceptron.lab.state.table_import import EXERCISE, Reading, Source


class Request(NamedTuple):
    """A table to be read."""

    source: Source
    asked: Choices
    cells: Cells | None = None
    revises: bool = False
    """Whether it is a typed copy of the data on show."""
    needs_consent: bool = False
    again: bool = False
    """Whether it is the table in the preview, with another choice."""


def load(lab: Lab, name: str, payload: bytes, pasted: bool = False) -> None:
    typed = pasted and payload.strip().count(b"\n") <= EXERCISE
    begin(lab, Request(Source(name, payload), Choices(typed=typed), needs_consent=pasted))


def choose(lab: Lab, name: str, value: str, on: bool = False) -> None:
    """Change one choice of the preview, and read the table again."""
    reading = lab.activity.reading
    if reading is None:
        return
    lab.resend(f"reading-{name}")  # If it is refused, the control goes back.
    request = _latest(lab, reading)
    if name == "positive":
        lab.apply({"positive": int(value)})
    elif name == "features":
        _tick(lab, reading, {int(value)}, on)
    elif name == "sheet":
        begin(lab, Request(reading.source._replace(sheet=value), Choices(), again=True))
    elif name == "encoding":
        source = reading.source._replace(encoding=value or None)
        begin(lab, Request(source, Choices(), again=True))
    else:
        begin(lab, request._replace(asked=_with_choice(request.asked, reading, name, value)))


def answer(lab: Lab, value: str) -> None:
    """The button under a question. Its value is `name=value`, or `name=value=on` for a tick."""
    name, choice, *on = value.split("=")
    choose(lab, name, choice, bool(on))
    if lab.activity.reading:
        lab.tell(focus="reading")  # The button is gone.


def tick_all(lab: Lab, value: str) -> None:
    """Tick, or with "false" untick, each feature that the filter shows."""
    if reading := lab.activity.reading:
        shown = lab.activity.picker.matching("reading", reading.possible_features)
        _tick(lab, reading, set(shown), value == "true")


def confirm(lab: Lab) -> None:
    """Agree to the table as it is proposed or, once it is in use, put the preview away."""
    reading = lab.activity.reading
    if reading and not reading.applied:
        request = _latest(lab, reading)
        asked = replace(request.asked, label=reading.table.choices.label)
        begin(lab, request._replace(asked=asked, needs_consent=False))
    else:
        lab.activity.reading = None
        lab.tell(focus="figure")


def cancel(lab: Lab) -> None:
    reading, scene = lab.activity.reading, lab.scene
    if reading and reading.in_use:
        lab.record(replace(reading.before, title=scene.title, instructions=scene.instructions))
    if reading and reading.source.contents is None:
        lab.draft.unused = True
        lab.tell(draft=lab.draft.cells)
    lab.activity.reading = lab.activity.job = None
    lab.tell(focus="figure")


def _latest(lab: Lab, reading: Reading) -> Request:
    """What the next choice adds to. A large table may still be being read with the last one."""
    request = lab.activity.request
    if lab.activity.job and request and request.cells is reading.cells:
        return request
    return Request(reading.source, reading.asked, reading.cells, False, reading.needs_consent, True)


def _tick(lab: Lab, reading: Reading, columns: set[int], on: bool) -> None:
    request = _latest(lab, reading)
    pending = None if request.asked is reading.asked else request.asked.features
    now = set(reading.table.choices.features or () if pending is None else pending)
    features = tuple(sorted(now | columns if on else now - columns))
    lab.resend("reading-features")
    begin(lab, request._replace(asked=replace(request.asked, features=features, bias=None)))


def _with_choice(asked: Choices, reading: Reading, name: str, value: str) -> Choices:
    if name == "decimal":
        return replace(asked, decimal=value or None)
    if name != "label":
        switch: dict[str, Any] = {name: value == "true"}
        return replace(asked, **switch)
    if int(value) == reading.table.choices.label:
        return replace(asked, label=int(value))
    return replace(asked, label=int(value), features=None, numeric=None, merge=None, lone=None)


def begin(lab: Lab, request: Request) -> None:
    activity = lab.activity
    activity.player.stop()
    activity.job, activity.request, activity.progress = _read(lab, request), request, 0.0
    page.tick(lab, 0)


def _read(lab: Lab, request: Request) -> Iterator[float]:
    """Nothing changes until the whole table has been read."""
    source, asked, cells = request[:3]
    try:
        if cells is None:
            steps = read_cells(source.contents or b"", source.name, source.sheet, source.encoding)
            cells = yield from between(0, 0.5, steps)
        table = yield from between(0.5, 1, interpret(cells, asked))
    except ValueError as error:
        raise InputError(f"{source.name} was not opened. {error}") from None
    lab.activity.request = None
    last = lab.activity.reading if request.again else None
    before, in_use = (last.before, last.in_use) if last else (lab.scene, None)
    reading = Reading(source, cells, asked, table, before, in_use, request.needs_consent)
    if reading.applied:
        _use(lab, reading, request, same_sheet=bool(last and last.cells.sheet == cells.sheet))
        reading = replace(reading, in_use=lab.scene.own)
    if not last:
        lab.activity.picker.filters.clear()
        lab.tell(focus="reading")
    lab.activity.reading, lab.activity.hold = reading, None
    lab.tell(close=True)


def _use(lab: Lab, reading: Reading, request: Request, *, same_sheet: bool) -> None:
    """However often a table is read again, it is one step to undo, and one to go Back."""
    data, scene, typed = reading.dataset(), lab.scene, reading.asked.typed
    again = reading.in_use is not None and same_sheet
    if again or request.revises:
        scene = revised(scene, data, typed=typed, holds_edits=request.revises)
    elif typed:
        scene = _with_conventions(scene, carried_over(scene, opening_scene(data, typed=True)))
    else:
        scene = carried_over(scene, opening_scene(data))
    lab.activity.gesture = id(reading.before)
    lab.record(scene, "table")
    if reading.source.contents is None:
        lab.draft.unused = False
        lab.tell(draft=None)
    if reading.in_use is None:
        lab.stored.provisional = ""
    else:
        lab.address.stay(scene)


def _with_conventions(old: Scene, new: Scene) -> Scene:
    """A typed exercise is worked by the rule that has been set up for it."""
    if old.lesson or old.rule != new.rule or not new.own or not new.own.class_names:
        return new
    return replace(new, options=old.options, order=old.order, rate=old.rate)
