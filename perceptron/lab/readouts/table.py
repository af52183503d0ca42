"""The user's own table: the preview of what was understood, and the grid to type one in."""

from functools import lru_cache

from perceptron.core.text.phrases import count
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, element, options, row, table, tick_box
from perceptron.lab.state.table_import import Reading


def read(lab: Lab, out: Readouts) -> None:
    if lab.activity.dialog == "typing":
        out.content("grid", *_grid(lab.draft.cells))
    if lab.activity.reading:
        preview = _preview(lab.activity.reading)
        out.entries |= preview.entries
        out.flags += preview.flags
        if lab.activity.reading.applied:
            out.flag(rescaled=lab.scene.scale)
            out.value("reading-positive", lab.scene.positive)


@lru_cache(maxsize=1)
def _preview(reading: Reading) -> Readouts:
    out, found, cells = Readouts(), reading.table, reading.cells
    choices, names = found.choices, dict(enumerate(column.name for column in found.columns))
    out.flag(reading=True, applied=reading.applied, sheets=len(cells.sheets) > 1)
    out.flag(
        classed=found.class_names and reading.applied,
        decimal=choices.decimal is None or reading.asked.decimal,
    )
    out.flag(unsettled=found.questions)
    agree = "Yes, use this label" if reading.questions else "Use this table"
    out.content("reading-confirm", "Keep" if reading.applied else agree)
    out.content("reading-name", reading.name)
    target = count(len(found.class_names), "class", "classes") if found.class_names else "a number"
    summary = f"{count(len(found.X), 'row')}, {count(len(found.feature_names), 'feature')}"
    left_out = f" {count(found.left_out, 'row')} left out." if found.left_out else ""
    out.content(
        "reading-summary", f"{summary}; the label is {found.label_name} ({target}).{left_out}"
    )
    out.content("reading-questions", *(element("p", text) for text in reading.questions))
    out.content("reading-notes", *(element("li", note) for note in found.notes))
    out.content("reading-sample", *table(names.values(), (row(*values) for values in found.sample)))
    out.content("reading-label", *options(names))
    out.content("reading-sheet", *options({name: name for name in cells.sheets}))
    out.content("reading-positive", *options(dict(enumerate(found.class_names))))
    boxes = (
        tick_box(column.name, data_member="reading-features", value=str(index))
        for index, column in enumerate(found.columns)
        if column.usable and index != choices.label
    )
    out.content("reading-features", *boxes)
    out.value("reading-features", [str(index) for index in choices.features or ()])
    for name in ("label", "header", "numeric"):
        out.value(f"reading-{name}", getattr(choices, name))
    out.value("reading-decimal", choices.decimal or "")
    out.value("reading-sheet", cells.sheet or "")
    return out


def _grid(draft: list[list[str]]) -> list[Node]:
    def field(r: int, c: int) -> Node:
        what = "label" if c == len(draft[0]) - 1 else f"feature {c + 1}"
        name = f"Row {r}, {what}" if r else f"Name of {what}"
        return element(
            "input", type="text", value=draft[r][c], data_cell=f"{r},{c}", aria_label=name
        )

    rows = [row(*(field(r, c) for c in range(len(cells)))) for r, cells in enumerate(draft)]
    head = [f"feature {c}" for c in range(1, len(draft[0]))] + ["label"] if draft else []
    return table(head, rows)
