"""The builder: an exercise's settings, the part that is being edited, and how to send it."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

from perceptron.core.text.numerals import num
from perceptron.lab.exercises import building, formats, hiding, ready, scenes, versions
from perceptron.lab.exercises.building import Builder
from perceptron.lab.exercises.exercise import (
    KINDS,
    MOST_CHOICES,
    MOST_CONDITIONS,
    RELATIONS,
    Exercise,
    Part,
)
from perceptron.lab.exercises.quantities import QUANTITIES, right_number
from perceptron.lab.exercises.time_slices import by_now
from perceptron.lab.exercises.warnings import assessed_warnings, warnings
from perceptron.lab.exercises.wording import MEASURE_TITLES, marks_in_words, title_of
from perceptron.lab.lab import Lab
from perceptron.lab.lessons.course import course
from perceptron.lab.markup import Node, Readouts, button, element, options, paragraph, tick_box
from perceptron.lab.sharing.links import write_link
from perceptron.lab.state.scene import PARTS
from perceptron.lab.state.setting_types import InputError, write_number
from perceptron.lab.state.timeline import Timeline


class Form:
    """Makes controls, each of which sends an action and shows a value."""

    def __init__(self, out: Readouts, timeline: Timeline) -> None:
        self.out, self.timeline = out, timeline

    def wiring(self, action: str, name: str, value: object) -> dict[str, object]:
        key = f"builder-{name}" if action in ("edit", "condition") else f"builder-{action}-{name}"
        key = key.removesuffix("-")
        self.out.value(key, value)
        sends = f"builder.{action}"
        return {"id": key, "name": name or False, "data_setting": key, "data_sends": sends}

    def text(self, action: str, name: str, value: str, **more: object) -> Node:
        wiring = self.wiring(action, name, value)
        return element("input", type="text", dir="auto", autocomplete="off", **wiring, **more)

    def number(self, action: str, name: str, value: float, **more: object) -> Node:
        return self.text(action, name, write_number(value), data_on="change", **more)

    def menu(
        self, action: str, name: str, value: str, titles: Mapping[str, str], **more: object
    ) -> Node:
        return element("select", *options(titles), **self.wiring(action, name, value), **more)

    def tick(self, title: str, action: str, name: str, on: bool) -> Node:
        return tick_box(title, **self.wiring(action, name, on))


def read(lab: Lab, out: Readouts) -> None:
    if not (builder := lab.builder):
        return
    exercise, form = builder.exercise, Form(out, lab.timeline)
    scenes.remember(*lab.timeline.kept())
    title = form.text("about", "title", exercise.title, maxlength=120)
    editor = _editor(lab, builder, form) if exercise.parts else [_HOW]
    out.flag(building=True, shareable=exercise.parts)
    out.content(
        "builder",
        element(
            "div", element("h2", "Set homework"), button("Close", "builder.close"), class_="title"
        ),
        _fields(("Title", title)),
        _start(form),
        _steps(lab, builder, form),
        element("div", *editor),
        element("div", *(_sending(lab, builder, form) if exercise.parts else ())),
    )


_HOW = paragraph("Set up a scene in the lab, and then add a part. Each part keeps its own scene.")


def _start(form: Form) -> Node:
    link = form.text("reopen", "", "", data_on="change", placeholder="Paste it, and press Enter")
    file = element("input", type="file", id="builder-file", class_="spoken")
    return element(
        "details",
        element("summary", "Start from a lesson, or reopen an exercise"),
        _fields(("Start from", form.menu("start", "", "", _starts())), ("Its link", link)),
        _row(element("label", "Open an exercise file", file, class_="button")),
    )


@cache
def _starts() -> dict[str, str]:
    made = {name: f"Ready: {each.title}" for name, each in ready.exercises().items()}
    lessons = {
        str(number): f"Lesson {number}: {lesson.title}"
        for number, lesson in course().items()
        if any(building.is_settable(page) for page in lesson.pages)
    }
    return {"": "Choose…", "nothing": "Nothing"} | made | lessons


def _warnings(lab: Lab, exercise: Exercise, part: Part) -> tuple[str, ...]:
    found = by_now(lab.timeline, lambda: warnings(part, variants=exercise.variants)) or ()
    return found + tuple(assessed_warnings(part) if exercise.assessed else ())


def _steps(lab: Lab, builder: Builder, form: Form) -> Node:
    buttons = []
    for number, part in enumerate(builder.exercise.parts, 1):
        face, label = str(number), f"Part {number}"
        if _warnings(lab, builder.exercise, part):
            face, label = f"{number} !", f"Part {number}, with a warning"
        state = {"aria_pressed": str(number == builder.index + 1).lower(), "aria_label": label}
        buttons.append(button(face, "builder.choose", number, **state))
    add = form.menu("add", "", "", {"": "Add a part…"} | KINDS, aria_label="Add a part")
    back = button("Bring back what was replaced", "builder.bring_back", hidden=not builder.earlier)
    return _row(element("span", *buttons, class_="row"), add, back)


def _editor(lab: Lab, builder: Builder, form: Form) -> list[Node]:
    part, index = builder.part, builder.index
    wiring = form.wiring("edit", "text", part.text)
    hint = "Text, **bold**, *italic* and $w^T x$"
    text = element("textarea", rows=3, dir="auto", maxlength=2000, placeholder=hint, **wiring)
    warned = _warnings(lab, builder.exercise, part)
    is_last = index + 1 == len(builder.exercise.parts)
    return [
        element("h3", f"Part {index + 1}: {KINDS[part.kind].lower()}"),
        element("label", "Question", text, class_="stacked"),
        element("div", *EDITORS[part.kind](part, form)),
        _fields(("Marks", form.number("edit", "marks", part.marks))),
        element(
            "div", *map(paragraph, warned), id="builder-warnings", class_="callout", role="status"
        ),
        _scene(lab, builder),
        _more(part, form),
        _row(
            button("Earlier", "builder.move", -1, aria_disabled=str(not index).lower()),
            button("Later", "builder.move", 1, aria_disabled=str(is_last).lower()),
            button("Remove part", "builder.remove"),
        ),
    ]


def _scene(lab: Lab, builder: Builder) -> Node:
    """Trying a goal out changes the figure, so a part takes a new scene only when asked to."""
    shown, kept = (
        write_link(building.plain(scene).having(panel=""), building.ROOM_FOR_A_TABLE)
        for scene in (lab.scene, scenes.opening_of(builder.part.scene))
    )
    if shown == kept:
        table = " Students get a copy of its table." if lab.scene.own else ""
        return element("p", f"It opens with the scene on show.{table}", class_="quiet")
    use = button("Use the scene on show", "builder.use_scene")
    back = button("Show its own", "builder.choose", builder.index + 1)
    return element("div", paragraph("It opens with another scene."), _row(use, back), class_="card")


def _more(part: Part, form: Form) -> Node:
    hidden = scenes.opening_of(part.scene).hide
    offered = ((name, title) for name, title in PARTS.items() if name not in hiding.ALWAYS)
    ticks = (form.tick(title, "hide", name, name in hidden) for name, title in offered)
    return element(
        "details",
        element("summary", "Hint, explanation and what to hide"),
        _fields(
            ("Hint", form.text("edit", "hint", part.hint, maxlength=1000)),
            ("Once right", form.text("edit", "because", part.because, maxlength=1000)),
        ),
        element("fieldset", element("legend", "Hide"), element("div", *ticks, class_="ticks")),
    )


def _goal(part: Part, form: Form) -> list[Node]:
    rows = []
    for index, (name, relation, value) in enumerate(part.goal):
        called, names = f"Condition {index + 1}", (*MEASURE_TITLES, name)
        titles = {each: re.sub("^the (count of )?", "", title_of(each)) for each in names}
        cells = [form.menu("condition", f"name-{index}", name, titles, aria_label=called)]
        if not isinstance(value, bool | str):
            label = f"{called}: how it compares"
            cells.append(
                form.menu("condition", f"relation-{index}", relation, RELATIONS, aria_label=label)
            )
            cells.append(
                form.number("condition", f"value-{index}", value, aria_label=f"{called}: value")
            )
        rows.append(_removable(cells, index, called))
    if len(rows) < MOST_CONDITIONS:
        rows.append(_row(button("Add a condition", "builder.add_row")))
    return [
        *rows,
        form.tick("Tell students these conditions", "edit", "stated", part.stated),
    ]


def _trace(part: Part, form: Form) -> list[Node]:
    return [_fields(("Updates", form.number("edit", "updates", part.updates)))]


def _number(part: Part, form: Form) -> list[Node]:
    titles = {name: quantity.title for name, quantity in QUANTITIES.items()}
    asked = ("Ask for", form.menu("edit", "quantity", part.quantity, titles))
    nodes = [_fields(asked, ("Tolerance", form.number("edit", "tolerance", part.tolerance)))]
    with suppress(InputError):  # A warning says why there is none.
        right = by_now(form.timeline, lambda: right_number(part))
        words = "Working the answer out…" if right is None else f"The answer is {num(right, 6)}."
        nodes.append(element("p", words, class_="quiet"))
    return nodes


def _choice(part: Part, form: Form) -> list[Node]:
    rows = []
    for index, choice in enumerate(part.choices):
        called = f"Answer {index + 1}"
        words = {"maxlength": 300, "aria_label": called, "placeholder": called}
        rows.append(_removable([form.text("choice", str(index), choice, **words)], index, called))
    numbers = {str(n): f"Answer {n}" for n in range(1, len(rows) + 1)}
    if len(rows) < MOST_CHOICES:
        rows.append(_row(button("Add an answer", "builder.add_row")))
    return [*rows, _fields(("Right", form.menu("edit", "right", str(part.right), numbers)))]


EDITORS: dict[str, Callable[[Part, Form], list[Node]]] = {
    "goal": _goal,
    "trace": _trace,
    "number": _number,
    "choice": _choice,
    "sentence": lambda part, form: [element("p", "You read and mark it.", class_="quiet")],
}
"""For each kind of part, the controls that set it."""


def _sending(lab: Lab, builder: Builder, form: Form) -> list[Node]:
    exercise, site = builder.exercise, lab.address.site
    link = f"{site}#exercise={formats.pack(versions.as_sent(exercise))}"
    if urlsplit(site).scheme not in ("", "http", "https"):
        linked = paragraph("This copy of the lab is a file on your device, so send the file.")
    elif len(link) > formats.LONGEST_LINK:
        linked = paragraph(
            "It is too long for a link, so send the file. Students drop it on the lab."
        )
    else:
        form.out.value("builder-link", link)
        wiring = {"data_setting": "builder-link", "data_copied": "builder.send"}
        field = element("input", type="text", id="builder-link", readonly="", **wiring)
        copy = button("Copy link", "builder.send", data_copies="builder-link", class_="primary")
        linked = _row(element("label", "Link", field, class_="grow"), copy)
    return [
        element("h3", f"Send it: {marks_in_words(exercise.marks)} in all"),
        form.tick(
            "Assessed: no feedback, and no controls that give answers away",
            "about",
            "assessed",
            exercise.assessed,
        ),
        form.tick(
            "Variants: each student gets their own numbers", "about", "variants", exercise.variants
        ),
        _since_sent(exercise),
        _row(
            button("Try it as a student", "builder.try_out"),
            button("Save the file", "builder.save"),
        ),
        linked,
        element("p", "Keep the link or the file: you mark with it.", class_="quiet"),
        _printing(builder, form),
        _row(button("Mark hand-ins", "marking.begin")),
    ]


def _since_sent(exercise: Exercise) -> Node:
    news = versions.news_for_teacher(exercise)
    anew = _row(button("Make it a new exercise", "builder.make_new"))
    said = [paragraph(news), anew] if news else []
    return element("div", *said, id="builder-sent", class_="callout", role="status")


def _printing(builder: Builder, form: Form) -> Node:
    field = element("textarea", rows=4, **form.wiring("list_students", "", builder.students))
    students = element("label", "Identifiers, one on each line", field, class_="stacked")
    return element(
        "details",
        element("summary", "Worksheets and an answer key"),
        students if builder.exercise.variants else "",
        _row(button("Print worksheets", "files.paper", "class_set")),
    )


def _removable(cells: list[Node], index: int, called: str) -> Node:
    remove = button(
        "×", "builder.remove_row", index, aria_label=f"Remove {called.lower()}", class_="icon"
    )
    return element("div", *cells, remove, class_="line")


def _fields(*labelled: tuple[str, Node]) -> Node:
    return element("div", *(element("label", *pair) for pair in labelled), class_="fields")


def _row(*children: Node) -> Node:
    return element("div", *children, class_="row")
