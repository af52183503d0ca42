"""The marking dialog: the table of marks, the commonest slips, and what was set aside."""

from functools import partial

from perceptron.core.text.numerals import plain
from perceptron.core.text.phrases import count
from perceptron.lab.actions.marking import dialog_of
from perceptron.lab.exercises.time_slices import by_now
from perceptron.lab.lab import Lab
from perceptron.lab.marking import limits
from perceptron.lab.marking.class_marks import Marked, Marks
from perceptron.lab.marking.one_student import work_of
from perceptron.lab.markup import Node, Readouts, button, element, paragraph, row, table
from perceptron.lab.rich_text import inline

ROWS = 200
"""On show at once."""


def read(lab: Lab, out: Readouts) -> None:
    dialog = dialog_of(lab)
    exercise, marks = dialog.exercise, dialog.marks
    out.entries["most-handed-in"] = {"files": limits.MOST_HAND_INS, "bytes": limits.MOST_BYTES}
    out.flag(markable=exercise, marked=marks, one_student=dialog.student is not None)
    if exercise:
        size = f": {count(len(exercise.parts), 'part')}, out of {exercise.marks:g}."
        out.content("marking-by", element("b", *inline(exercise.title or "Untitled")), size)
    else:
        out.content("marking-by", "First open your own copy of the exercise: its file or its link.")
    out.content(
        "marking-limits",
        "Drop files, a course platform’s zip or a CSV file here, or paste codes. Up to "
        f"{limits.MOST_HAND_INS:,} hand-ins and {limits.MOST_BYTES >> 20} MB. "
        "They stay on this device.",
    )
    if not marks:
        out.content("marks")
    elif dialog.student is None:
        out.content("marks", *_overview(marks, dialog.first))
    else:
        work = by_now(lab.timeline, partial(_one_student, marks, dialog.student))
        out.content("marks", *work or [element("p", "Working…", id="marked-work", tabindex=-1)])


def _overview(marks: Marks, first: int) -> list[Node]:
    nodes = [element("h3", marks.summary, id="marks-summary")]
    if marks.set_aside:
        causes = [
            element("li", element("b", source), f" ({student})" if student else "", f" {why}")
            for source, why, student in marks.set_aside[:ROWS]
        ]
        more = paragraph("The CSV file lists the rest.") if marks.set_aside[ROWS:] else ""
        nodes.append(element("div", element("ul", *causes), more, id="set-aside", tabindex=0))
    if slips := marks.slips(5):
        listed = element("ol", *(element("li", slip) for slip in slips), id="slips")
        nodes += [element("h3", "The commonest slips"), listed]
    return nodes + _table(marks, first) if marks.students else nodes


def _table(marks: Marks, first: int) -> list[Node]:
    parts, students = marks.exercise.parts, marks.students
    head = [f"Part {n} /{part.marks:g}" for n, part in enumerate(parts, 1)]
    shown = range(first, min(first + ROWS, len(students)))
    rows = (_row(index, students[index]) for index in shown)
    inside = table(["Student", *head, f"Total /{marks.exercise.marks:g}"], rows)
    nodes = [element("div", element("table", *inside, id="marks-table"), class_="scroller")]
    if len(students) > ROWS:
        where = f"{first + 1:,} to {shown.stop:,} of {len(students):,}"
        turns = _turns("marking.turn", first, ROWS, len(students))
        nodes.append(element("div", *turns, where, class_="row"))
    return nodes


def _row(index: int, marked: Marked) -> Node:
    name = button(marked.student, "marking.show", str(index), id=f"marked-{index}", dir="auto")
    flagged = element("span", name, " (has a note)" if marked.note else "")
    cells = ("to read" if mark is None else plain(mark, 7) for mark in marked.marks)
    return row(flagged, *cells, element("b", plain(marked.total, 7)))


def _one_student(marks: Marks, index: int) -> list[Node]:
    turns = _turns("marking.show", index, 1, len(marks.students))
    back = button("All the marks", "marking.show")
    return [
        element("div", back, *turns, class_="row", id="marked-work", tabindex=-1),
        *work_of(marks.exercise, marks.students[index]),
    ]


def _turns(action: str, at: int, stride: int, end: int) -> list[Node]:
    return [
        button(title, action, str(to), aria_disabled=str(not 0 <= to < end).lower())
        for title, to in [("Previous", at - stride), ("Next", at + stride)]
    ]
