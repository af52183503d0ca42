"""Printing, and saving a picture, the run, the data, the trace, a script or the scene."""

import re
from collections.abc import Iterator
from importlib import import_module

from perceptron.core.training.run import Run
from perceptron.figures.drawing.screen import Screen
from perceptron.figures.drawing.svg import to_svg
from perceptron.figures.subject import UnsuitedError
from perceptron.lab.actions import page
from perceptron.lab.canvases import frame_of
from perceptron.lab.lab import Lab
from perceptron.lab.sharing import csv_export, hidden, inline_table, pictures, scene_file
from perceptron.lab.sharing.links import write_link
from perceptron.lab.state.setting_types import InputError

SLIDE_PIXELS = 2400
"""The number of pixels along a PNG's longer side."""
CHART = 720, 480
"""The size of a chart that is small on the page, or of any picture that is out of sight."""


def choose(lab: Lab, name: str, value: str) -> None:
    """Which picture is to be saved, or its theme."""
    lab.activity.exporting[name] = value


def png(lab: Lab) -> None:
    """The page sets its labels, as for any frame."""
    canvas, theme = pictures.chosen(lab)
    width, height = _size(lab, canvas)
    ratio = SLIDE_PIXELS / max(width, height)
    screen = Screen(round(width * ratio), round(height * ratio), ratio, theme)
    pen = screen.pen()
    pictures.still(lab, canvas)(pen)
    save(lab, f"{_name(lab, canvas)}.png", "image/png", screen.rgba())
    lab.activity.news["save"]["frame"] = frame_of(screen, pen)


def svg(lab: Lab) -> None:
    canvas, theme = pictures.chosen(lab)
    text = to_svg(pictures.still(lab, canvas), *_size(lab, canvas), theme)
    save(lab, f"{_name(lab, canvas)}.svg", "image/svg+xml", text.encode("utf-8", "replace"))


def gif(lab: Lab) -> None:
    from perceptron.lab.sharing.gif import film  # Downloaded on demand.

    def write() -> Iterator[float]:
        save(lab, "run.gif", "image/gif", (yield from film(lab)))

    begin(lab, write())


def lettered(lab: Lab, ticket: int, payload: bytes) -> None:
    """The page has set the labels of a frame of the GIF, so the next needn't wait for a tick."""
    lab.activity.answers = {ticket: payload}
    page.tick(lab, 0)


def paper(lab: Lab, value: str) -> None:
    """Print what the module of this name in `lab.paper` writes."""
    pages, scene = import_module(f"perceptron.lab.paper.{value}").pages, lab.scene

    def write() -> Iterator[float]:
        shown = yield from pictures.lab_showing(scene, lab)
        shown.builder, shown.sitting = lab.builder, lab.sitting
        nodes = yield from pages(shown)
        if lab.scene not in (scene, scene.having(step=shown.subject.step)):
            raise InputError("The scene changed while its pages were being made. Print again.")
        lab.tell(print=nodes)

    begin(lab, write())


def data(lab: Lab) -> None:
    save_sheet(lab, "data.csv", *csv_export.data_rows(lab.scene))


def trace(lab: Lab) -> None:
    save_sheet(lab, "trace.csv", *csv_export.trace_rows(lab.rule, lab.subject, _traced_run(lab)))


def copy(lab: Lab, value: str) -> None:
    """Put the trace on the clipboard, in the format of this name."""
    from perceptron.lab.sharing import trace_text  # Downloaded on demand.

    kind, run = trace_text.FORMATS[value], _traced_run(lab)

    def write() -> Iterator[float]:
        table = yield from trace_text.trace_of(lab.scene, lab.subject, run, kind.most_steps)
        lab.activity.copied = kind.write(table), table.extent
        lab.tell(click="copy-trace")

    begin(lab, write())


def script(lab: Lab) -> None:
    _save_code(lab, "run.py", "text/x-python")


def notebook(lab: Lab) -> None:
    _save_code(lab, "run.ipynb", "application/x-ipynb+json")


def scene(lab: Lab) -> None:
    if lab.authoring.overlong:
        raise InputError("Shorten the text that is too long first, or the file would lack it.")
    contents = scene_file.write_file(write_link(lab.scene), inline_table.overflow(lab.scene.own))
    save(lab, "scene.json", "application/json", contents)


def _traced_run(lab: Lab) -> Run:
    hidden.check(lab.scene, "trace")
    if not lab.subject.run or not lab.subject.step:
        raise InputError("There is no trace yet. Train first: it runs up to the step on show.")
    return lab.subject.run


def _size(lab: Lab, canvas: str) -> tuple[float, float]:
    """A figure is saved in the shape that it has on the page."""
    if canvas not in ("figure", "companion") or canvas not in lab.canvases.screens:
        return CHART
    picture = lab.picture(canvas)
    if picture.refusal:
        raise InputError("This view has no figure for this data.")
    return picture.pen.width, picture.pen.height


def _name(lab: Lab, canvas: str) -> str:
    return {"figure": lab.scene.chart or lab.scene.view, "companion": "plane"}.get(canvas, canvas)


def begin(lab: Lab, job: Iterator[float]) -> None:
    """Start long work. What was under way may be a table that is being read, so it has priority."""

    def refusing() -> Iterator[float]:
        try:
            yield from job
        except UnsuitedError as refusal:
            raise InputError(str(refusal)) from None

    if lab.activity.job:
        raise InputError("Something else is under way. Wait for it, or press Stop.")
    lab.activity.player.stop()
    lab.activity.job, lab.activity.progress = refusing(), 0.0


def save(lab: Lab, name: str, kind: str, contents: bytes | memoryview, title: str = "") -> None:
    stem = stem_of(title or lab.scene.title) or "perceptron"
    lab.tell(save={"name": f"{stem}-{name}", "type": kind})
    lab.activity.parcel = contents


def stem_of(text: str) -> str:
    return re.sub(r"\W+", "-", text).strip("-")[:40]


def _save_code(lab: Lab, name: str, kind: str) -> None:
    from perceptron.lab.script import assembly, code_cells  # Downloaded on demand.

    hidden.check(lab.scene, "code")
    text_of = code_cells.as_script if name.endswith(".py") else code_cells.as_notebook

    def write() -> Iterator[float]:
        text = text_of(*(yield from assembly.cells_for(lab.scene, lab.timeline)))
        save(lab, name, kind, text.encode("utf-8", "replace"))

    begin(lab, write())


def save_sheet(
    lab: Lab, name: str, rows: Iterator[csv_export.Row], count: int, title: str = ""
) -> None:
    def write() -> Iterator[float]:
        save(lab, name, "text/csv", (yield from csv_export.to_csv(rows, count)), title)

    begin(lab, write())
