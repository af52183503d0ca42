"""Handing work in, and taking it up again from a host page. docs/homework.md has the messages."""

from dataclasses import replace
from functools import reduce
from time import time

from perceptron.lab.actions import files, homework
from perceptron.lab.by_hand.variants import who_is
from perceptron.lab.exercises import versions
from perceptron.lab.exercises.exercise import Work
from perceptron.lab.exercises.formats import work_from_json
from perceptron.lab.exercises.trace_desk import with_typed_steps
from perceptron.lab.lab import Lab
from perceptron.lab.marking.hand_in import HandIn, read_code, write_code, write_file
from perceptron.lab.state.setting_types import InputError


def begin(lab: Lab) -> None:
    if not lab.sitting:
        return
    lab.activity.player.stop()  # A goal's answer doesn't follow a run that is playing.
    homework.follow(lab)
    sitting = lab.sitting
    if not sitting.work.student:
        lab.tell(focus="homework-student")
        raise InputError("Type your identifier first, so that your teacher knows whose work it is.")
    if homework.in_question(lab):
        lab.tell(focus="homework-whose")
        raise InputError("First say whether the earlier answers are yours.")
    if (work := with_typed_steps(lab, sitting)) != sitting.work:
        homework.resume_work(lab, work)
        sitting = replace(sitting, work=work)
    answers = tuple(map(sitting.work.answer, range(len(sitting.parts))))
    hand_in = HandIn(replace(sitting.work, answers=answers), int(time()))
    write_code(hand_in)  # It refuses work that is too large to be marked.
    lab.sitting = replace(sitting, work=hand_in.work, handed=hand_in)
    lab.tell(open="hand-in")


def save(lab: Lab) -> None:
    if lab.sitting and (hand_in := lab.sitting.handed):
        name = f"{files.stem_of(hand_in.work.student)}-hand-in.txt"
        files.save(lab, name, "text/plain", write_file(hand_in), lab.sitting.exercise.title)


def resume(lab: Lab, student: str, work: str, behind: bool = False) -> None:
    """The host page says who the student is, and gives back the work that it has kept.

    If this device has answers of theirs too, the host's come first, unless it says it is `behind`.
    """
    sitting = lab.sitting
    if not sitting or not sitting.name or sitting.host is not None:
        return
    here, exercise, key = sitting.work, sitting.exercise, sitting.exercise.key
    student = work_from_json({"exercise": key, "student": " ".join(student.split())}).student
    kept, why = HandIn(Work(key)), ""
    try:
        kept = read_code(work) if work else kept
    except InputError as error:
        why = str(error)
    earlier = next((sent for sent in exercise.sent if sent.key == kept.work.exercise != key), None)
    if earlier:
        kept = HandIn(versions.carried(kept.work, earlier, exercise))
    if kept.work.exercise != key:
        kept, why = HandIn(Work(key)), "It is for another exercise."
    identifier = student or kept.work.student or here.student
    if who_is(here.student) != who_is(identifier):
        own = homework.switch_to(lab, identifier)
        here = own if here.student else own.filled_from(here)
    copies = [c for c in (kept.work, here) if who_is(c.student) in ("", who_is(identifier))]
    blank = Work(key, identifier, ("",) * len(sitting.parts))
    merged = reduce(Work.filled_from, copies[:: -1 if behind else 1], blank)
    lab.sitting = replace(sitting, host=student, handed=kept if kept.time else None)
    homework.resume_work(lab, replace(merged, answers=merged.answers[: len(sitting.parts)]))
    if why:
        raise InputError(f"The work that the course page kept can't be used. {why}")
