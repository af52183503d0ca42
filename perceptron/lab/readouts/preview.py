"""The preview of the user's own table: what was understood, what is asked, what can be changed."""

from functools import lru_cache

from perceptron.core.limits import MAX_CLASSES
from perceptron.core.tables.choices import Question
from perceptron.core.text.phrases import count, quoted
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, button, element, options, row, table, tick_box
from perceptron.lab.state import text_encodings
from perceptron.lab.state.long_lists import FEW
from perceptron.lab.state.table_import import Reading

ANSWERS = {
    "header": {"true": "Skip it", "false": "It is a point"},
    "decimal": {".": "The decimal mark is a point", ",": "It is a comma"},
    "bias": {"true": "Use it as the bias", "false": "Keep it as a feature"},
    "merge": {"true": "They are one class", "false": "Keep them apart"},
    "lone": {"false": "Leave out", "true": "Keep as a class"},
}
"""For the option that settles a question: its values, and the buttons that choose them."""
SAMPLE_ENDS = 15
"""Of a wide table, so many columns are shown from each end."""


def read(lab: Lab, out: Readouts) -> None:
    if not (reading := lab.activity.reading):
        return
    preview, picker = _preview(reading), lab.activity.picker
    out.entries |= preview.entries
    out.flags += preview.flags
    shown = picker.matching("reading", reading.possible_features)
    out.content("reading-features", *_feature_boxes(reading, tuple(shown)))
    out.value("picker-reading", picker.filters.get("reading", ""))
    if reading.applied:
        out.flag(rescaled=lab.scene.scale)
        out.value("reading-positive", lab.scene.positive)


@lru_cache(maxsize=1)
def _preview(reading: Reading) -> Readouts:
    out, found = Readouts(), reading.table
    out.flag(reading=True, applied=reading.applied)
    out.flag(unsettled=reading.questions and not reading.proposes_label)
    agree = "Yes, use this label" if reading.proposes_label else "Use this table"
    out.content("reading-confirm", "Keep" if reading.applied else agree)
    out.content("reading-name", reading.source.name)
    target = count(len(found.class_names), "class", "classes") if found.class_names else "a number"
    summary = f"{count(len(found.X), 'row')}, {count(len(found.feature_names), 'feature')}"
    left_out = f" {count(found.left_out, 'row')} left out." if found.left_out else ""
    out.content(
        "reading-summary", f"{summary}; the label is {found.label_name} ({target}).{left_out}"
    )
    out.content("reading-questions", *(_question(reading, each) for each in reading.questions))
    out.content("reading-notes", *(element("li", note) for note in found.notes))
    names = tuple(column.name for column in found.columns)
    out.content("reading-sample", *table(_ends(names), (row(*_ends(r)) for r in found.sample)))
    _controls(reading, out)
    return out


def _controls(reading: Reading, out: Readouts) -> None:
    found, cells, choices = reading.table, reading.cells, reading.table.choices
    out.flag(
        sheets=len(cells.sheets) > 1,
        classed=found.class_names and reading.applied,
        decimal=reading.asked.decimal,
        undeclared=not cells.declared,
        pickable=len(reading.possible_features) > FEW,
    )
    out.content("reading-label", *options(dict(enumerate(each.name for each in found.columns))))
    out.content("reading-sheet", *options({name: name for name in cells.sheets}))
    out.content("reading-positive", *options(dict(enumerate(found.class_names[:MAX_CLASSES]))))
    out.value("reading-features", [str(index) for index in choices.features or ()])
    for name in ("label", "header", "numeric", "decimal"):
        out.value(f"reading-{name}", getattr(choices, name))
    is_typed = reading.source.contents is None  # The grid has asked about lone labels itself.
    for name in ("bias", "merge", "lone"):  # Each has a tick once it has arisen and is settled.
        is_open = any(each.option == name for each in reading.questions)
        applies = getattr(choices, name) is not None and (name != "lone" or not is_typed)
        out.flag(**{f"reading-{name}": applies and not is_open})
        out.value(f"reading-{name}", bool(getattr(choices, name)))
    out.value("reading-sheet", cells.sheet or "")
    if not (cells.encoding or "").startswith("utf"):
        titles = {} if cells.encoding else {"": "choose…"}
        titles |= text_encodings.readings(reading.source.contents or b"")
        out.flag(encoded=True)
        out.content("reading-encoding", *options(titles))
        out.value("reading-encoding", cells.encoding or "")


def _question(reading: Reading, question: Question) -> Node:
    """With a button for each answer. Where there are too many, the controls below answer it."""
    answers = dict(ANSWERS.get(question.option, {}))
    if question.option == "label":
        names = {j: quoted(reading.table.columns[j].name) for j in question.columns[1:5]}
        answers = {str(j): f"Use {name} instead" for j, name in names.items()}
    elif question.option == "features" and question.columns:
        answers = {f"{question.columns[0]}": "Leave it out", f"{question.columns[0]}=on": "Keep it"}
    buttons = [
        button(title, "tables.answer", f"{question.option}={value}")
        for value, title in answers.items()
    ]
    return element("div", element("p", question.text), element("div", *buttons, class_="row"))


@lru_cache(maxsize=1)
def _feature_boxes(reading: Reading, shown: tuple[int, ...]) -> list[Node]:
    columns = reading.table.columns
    titles = {
        j: f"{columns[j].name} (words)" if columns[j].words else columns[j].name for j in shown
    }
    return [tick_box(titles[j], data_member="reading-features", value=str(j)) for j in shown]


def _ends(cells: tuple[str, ...]) -> tuple[str, ...]:
    is_wide = len(cells) > 3 * SAMPLE_ENDS
    return (*cells[:SAMPLE_ENDS], "…", *cells[-SAMPLE_ENDS:]) if is_wide else cells
