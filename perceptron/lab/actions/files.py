"""Saving the figure, the data, the trace, a script or the scene."""

import re
from collections.abc import Iterator
from functools import partial

from perceptron.figures.drawing.screen import Screen
from perceptron.figures.drawing.svg import to_svg
from perceptron.lab.canvases import draw_on, frame_of
from perceptron.lab.lab import Lab
from perceptron.lab.sharing import csv_export, inline_table, scene_file
from perceptron.lab.sharing.links import write_link
from perceptron.lab.sharing.script_export import script_for
from perceptron.lab.state.setting_types import InputError

SLIDE_PIXELS = 2400
"""The number of pixels along a PNG's longer side."""


def png(lab: Lab) -> None:
    """The figure on screen, at more pixels. The page sets its labels, as for any frame."""
    width, height, theme = _figure(lab)
    ratio = SLIDE_PIXELS / max(width, height)
    screen = Screen(round(width * ratio), round(height * ratio), ratio, theme)
    pen = screen.pen()
    draw_on("figure", lab.scene, pen, lab.subject)
    _save(lab, f"{lab.scene.chart or lab.scene.view}.png", "image/png", screen.rgba())
    lab.activity.news["save"]["frame"] = frame_of(screen, pen)


def svg(lab: Lab) -> None:
    text = to_svg(partial(draw_on, "figure", lab.scene, subject=lab.subject), *_figure(lab))
    _save(
        lab,
        f"{lab.scene.chart or lab.scene.view}.svg",
        "image/svg+xml",
        text.encode("utf-8", "replace"),
    )


def data(lab: Lab) -> None:
    _save_sheet(lab, "data.csv", *csv_export.data_rows(lab.scene))


def trace(lab: Lab) -> None:
    if not lab.subject.run or not lab.subject.step:
        raise InputError("There is no trace yet. Train first: it runs up to the step on show.")
    _save_sheet(lab, "trace.csv", *csv_export.trace_rows(lab.subject, lab.subject.run))


def script(lab: Lab) -> None:
    _save(lab, "run.py", "text/x-python", script_for(lab.scene).encode("utf-8", "replace"))


def scene(lab: Lab) -> None:
    if lab.authoring.overlong:
        raise InputError("Shorten the text that is too long first, or the file would lack it.")
    contents = scene_file.write_file(write_link(lab.scene), inline_table.overflow(lab.scene.own))
    _save(lab, "scene.json", "application/json", contents)


def _figure(lab: Lab) -> tuple[float, float, str]:
    picture = lab.picture("figure")
    if picture.refusal:
        raise InputError("This view has no figure for this data.")
    return picture.pen.width, picture.pen.height, picture.pen.theme


def _save(lab: Lab, name: str, kind: str, contents: bytes | memoryview) -> None:
    stem = re.sub(r"\W+", "-", lab.scene.title).strip("-")[:40] or "perceptron"
    lab.tell(save={"name": f"{stem}-{name}", "type": kind})
    lab.activity.parcel = contents


def _save_sheet(lab: Lab, name: str, rows: Iterator[csv_export.Row], count: int) -> None:
    def write() -> Iterator[float]:
        _save(lab, name, "text/csv", (yield from csv_export.to_csv(rows, count)))

    lab.activity.job, lab.activity.progress = write(), 0.0
