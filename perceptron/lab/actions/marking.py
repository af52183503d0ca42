"""Marking a class in the page."""

from collections.abc import Iterator
from itertools import accumulate

from perceptron.core.slices import between
from perceptron.lab.actions import files, homework, student_view
from perceptron.lab.exercises import formats, ready
from perceptron.lab.exercises.exercise import Exercise
from perceptron.lab.lab import Lab
from perceptron.lab.marking import limits
from perceptron.lab.marking.class_marks import mark
from perceptron.lab.marking.dialog import MarkingDialog
from perceptron.lab.marking.gathering import gather
from perceptron.lab.state.setting_types import InputError

Files = list[tuple[str, bytes]]


def begin(lab: Lab) -> None:
    """Open the dialog, to mark by the exercise in the builder if there is one."""
    lab.tell(open="marking")
    draft = lab.builder.exercise if lab.builder else None
    if draft and draft.parts and draft != dialog_of(lab).exercise:
        _mark(lab, draft, [])


def opened(lab: Lab) -> None:
    """After a reload, the hand-ins that the tab has kept are marked again."""
    dialog = dialog_of(lab)
    if dialog.exercise and dialog.pile.found and not (dialog.marks or lab.activity.job):
        _mark(lab, dialog.exercise, [])


def link(lab: Lab, value: str) -> None:
    """The teacher's copy, as a link."""
    if value.strip():
        _mark(lab, ready.linked(value), [])


def choose(lab: Lab, names: list[str], sizes: list[int], payload: bytes | None = None) -> None:
    """The teacher's copy, as a file. One that lies among the hand-ins is never taken for it."""
    (_, contents), *others = _split(names, sizes, payload)
    if others:
        raise InputError("Open the exercise’s file first, by itself. Then add the hand-ins.")
    _mark(lab, formats.read_file(contents), [])


def add(lab: Lab, names: list[str], sizes: list[int], payload: bytes | None = None) -> None:
    """More hand-ins. The payload is the files end to end."""
    if exercise := dialog_of(lab).exercise:
        _mark(lab, exercise, _split(names, sizes, payload))
    else:
        choose(lab, names, sizes, payload)


def clear(lab: Lab) -> None:
    lab.activity.job = None
    _keep(lab, MarkingDialog(dialog_of(lab).exercise))


def turn(lab: Lab, value: str) -> None:
    """Show the table from this row on."""
    dialog_of(lab).first = int(value)


def show(lab: Lab, value: str = "") -> None:
    """Show a row's work or, with none, the table again."""
    dialog = dialog_of(lab)
    lab.tell(focus="marked-work" if value else f"marked-{dialog.student}")
    is_row = value and dialog.marks and 0 <= int(value) < len(dialog.marks.students)
    dialog.student = int(value) if is_row else None


def review(lab: Lab, value: str) -> None:
    """Open a part of the work on show in the lab, as the student left it."""
    dialog = dialog_of(lab)
    if dialog.marks and dialog.student is not None:
        work = dialog.marks.students[dialog.student].hand_in.work
        homework.try_out(lab, dialog.marks.exercise, work, int(value))


def resume(lab: Lab) -> None:
    """Back from a student's work in the lab, or from a reload."""
    student_view.resume(lab)
    lab.tell(open="marking")


def save(lab: Lab) -> None:
    if marks := dialog_of(lab).marks:
        rows = 1 + len(marks.students) + len(marks.set_aside)
        files.save_sheet(lab, "marks.csv", marks.rows(), rows, marks.exercise.title)


def dialog_of(lab: Lab) -> MarkingDialog:
    lab.marking = lab.marking or MarkingDialog.from_kept(lab.kept_marking)
    return lab.marking


def _keep(lab: Lab, dialog: MarkingDialog) -> None:
    lab.marking = dialog
    lab.tell(desk=dialog.to_keep())


def _split(names: list[str], sizes: list[int], payload: bytes | None) -> Files:
    size = sum(sizes)
    limits.check(len(names), size)
    if payload is None and size:
        raise InputError("Those files could not be read. Choose them again.")
    places = zip(names, sizes, accumulate(sizes), strict=True)
    return [(name, (payload or b"")[end - length : end]) for name, length, end in places]


def _mark(lab: Lab, exercise: Exercise, more: Files) -> None:
    """The dialog changes only once all is marked, so Stop or a refusal leaves it as it was."""

    homework.check_scenes(exercise)

    def work() -> Iterator[float]:
        pile = yield from gather(more, dialog_of(lab).pile)
        marks = yield from between(0.05, 1, mark(exercise, pile.found))
        _keep(lab, MarkingDialog(exercise, pile, marks if pile.found else None))
        if pile.found:
            lab.tell(say=marks.summary)

    files.begin(lab, work())
