"""Doing an exercise. Every answer goes to the device's storage as it is given."""

from dataclasses import replace

from perceptron.lab.actions import opening, student_view
from perceptron.lab.activity import Message
from perceptron.lab.by_hand.variants import who_is
from perceptron.lab.exercises import formats, hiding, ready, scenes, stored_work
from perceptron.lab.exercises.exercise import (
    LONGEST_ANSWER,
    LONGEST_IDENTIFIER,
    Exercise,
    Work,
)
from perceptron.lab.exercises.sitting import Sitting
from perceptron.lab.lab import Lab
from perceptron.lab.sharing.links import field_of
from perceptron.lab.state.setting_types import InputError, Text
from perceptron.lab.state.undo import UndoHistory


def open_link(lab: Lab, link: str) -> Sitting:
    name, part = field_of(link, "exercise"), field_of(link, "part")
    exercise = ready.named(name)
    numbers = [str(number) for number in range(1, len(exercise.parts) + 1)]
    return begin(lab, exercise, name, numbers.index(part) if part in numbers else 0)


def open_file(lab: Lab, contents: bytes) -> None:
    """The builder takes an exercise file for editing. Anywhere else it is there to be done."""
    exercise = formats.read_file(contents)
    if lab.builder and not lab.sitting:
        from perceptron.lab.actions import builder  # Downloaded on demand.

        builder.edit_again(lab, exercise)
    else:
        begin(lab, exercise, formats.pack(exercise))
    lab.tell(close=True)


def begin(lab: Lab, exercise: Exercise, name: str, index: int = 0) -> Sitting:
    """Open an exercise, with whatever work on it the device has kept."""
    _check(exercise)
    lab.keep_homework(stored_work.carried_over(exercise, lab.homework))
    sitting = Sitting(exercise, _recalled(lab, exercise), name, index)
    student_view.resume(lab)
    _show(lab, sitting)
    return sitting


def try_out(lab: Lab, exercise: Exercise, work: Work | None = None, index: int = 0) -> None:
    """For a teacher: do an exercise, or read a student's work. Back to editing ends it unsaved."""
    _check(exercise)
    student_view.preview(lab)
    _show(lab, Sitting(exercise, work or Work(exercise.key), "", index, reviewing=bool(work)))


def resume_work(lab: Lab, work: Work) -> None:
    """Put work from elsewhere in place of the work on show."""
    _keep(lab, work)
    _show(lab, _sitting(lab))


def catch_up(lab: Lab) -> None:
    """Take up what another tab has done, so that either hands in the latest answers."""
    old = _sitting(lab)
    new = replace(old, work=_recalled(lab, old.exercise))
    is_same = all(old.work.answer(n) == text for n, text in enumerate(new.work.answers))
    if not old.name or old.host is not None or (is_same and old.work.student == new.work.student):
        return
    lab.sitting = new
    if (new.part, new.answer) != (old.part, old.answer):
        _show(lab, new)
    if lab.activity.dialog == "hand-in":  # Its code is out of date.
        lab.tell(close=True)


def go(lab: Lab, value: str) -> None:
    """Turn to a part, counted from 1."""
    sitting = _sitting(lab)
    if 1 <= int(value) <= len(sitting.parts):
        follow(lab)
        _show(lab, replace(_sitting(lab), index=int(value) - 1, typing=False))
        lab.tell(focus="homework")


def answer(lab: Lab, value: str = "") -> None:
    """Answer the part on show."""
    sitting = _sitting(lab)
    if len(value) > LONGEST_ANSWER:
        raise InputError(f"That answer is past the limit of {LONGEST_ANSWER:,} characters.")
    _keep(lab, sitting.work.answering(sitting.index, Text(LONGEST_ANSWER).read(value)))


def write(lab: Lab, value: str = "") -> None:
    """A number is saved at each key, but judged only once it is entered."""
    answer(lab, value)
    lab.sitting = replace(_sitting(lab), typing=True)


def enter(lab: Lab) -> None:
    """A button beside a field. Leaving the field for it is what sends an identifier."""
    if _sitting(lab).is_waiting:
        raise InputError("Type your identifier first.")
    lab.sitting = replace(_sitting(lab), typing=False)


def identify(lab: Lab, value: str = "") -> None:
    """Each identifier has its own work. Answers given under none go to the first that is typed."""
    sitting = _sitting(lab)
    student = sitting.host or Text(LONGEST_IDENTIFIER).read(
        " ".join(value.split())[:LONGEST_IDENTIFIER]
    )
    old, key = sitting.work, sitting.work.exercise
    if not sitting.name or who_is(student) == who_is(old.student):  # A teacher's try has one work.
        _keep(lab, replace(old, student=student))
    else:
        own = switch_to(lab, student)
        if not old.student and not any(own.answers):
            lab.keep_homework(stored_work.put_away(Work(key)))
            own = replace(old, student=student)
            lab.keep_homework(stored_work.moving_steps(old, own, lab.homework))
        elif any(old.answers):
            is_new = not (old.student and any(own.answers))
            lab.keep_homework(stored_work.asking_about(key, old if is_new else None))
        _keep(lab, own)
    if (_sitting(lab).part, _sitting(lab).answer) != (sitting.part, sitting.answer):
        _show(lab, _sitting(lab))
    elif _sitting(lab).work.answers != old.answers:  # Undo must not bring back another's figure.
        lab.history = UndoHistory(lab.scene)


def switch_to(lab: Lab, student: str) -> Work:
    """Put the work on show away on the device, and take out this identifier's."""
    old = _sitting(lab).work
    own = (
        stored_work.taken_out(old.exercise, student, lab.homework)
        if student
        else Work(old.exercise)
    )
    if student:
        lab.keep_homework(stored_work.put_away(Work(old.exercise, student)))
    if any(old.answers):
        lab.keep_homework(stored_work.put_away(old))
    return replace(own, student=student)


def claim(lab: Lab, value: str) -> None:
    """Say "yes" or "no" to whether the answers under the last identifier are one's own."""
    sitting, earlier = _sitting(lab), in_question(lab)
    lab.keep_homework(stored_work.asking_about(sitting.work.exercise, None))
    lab.tell(focus="homework")
    if earlier and not earlier.student:  # No identifier could bring these back.
        lab.keep_homework(stored_work.put_away(Work(earlier.exercise)))
    if value != "yes" or not earlier:
        return
    work = sitting.work.filled_from(earlier)
    lab.keep_homework(stored_work.moving_steps(earlier, work, lab.homework))
    lab.activity.entry = None
    left = ("" if text == work.answer(n) else text for n, text in enumerate(earlier.answers))
    if earlier.student:
        lab.keep_homework(stored_work.put_away(replace(earlier, answers=tuple(left))))
    resume_work(lab, work)
    if sitting.parts != replace(sitting, work=earlier).parts:
        again = "This identifier has other numbers, so look at each of your answers again."
        lab.activity.message = Message(again)


def in_question(lab: Lab) -> Work | None:
    sitting = _sitting(lab)
    is_asked = sitting.name and sitting.host is None and sitting.work.student
    return stored_work.in_question(sitting.work.exercise, lab.homework) if is_asked else None


def put_away(lab: Lab) -> None:
    """Leave a blank page for the next student. The identifier brings the work back."""
    if not _sitting(lab).work.student:
        raise InputError("Type your identifier first: it is what brings your work back.")
    identify(lab, "")
    claim(lab, "no")
    _show(lab, replace(_sitting(lab), index=0))
    lab.tell(say="Your work has been put away. Your identifier brings it back.")


def restart(lab: Lab) -> None:
    """Put the part's scene back as it opened. Undo brings back what was there."""
    sitting = _sitting(lab)
    scene = scenes.opening_of(sitting.part.scene)
    lab.record(hiding.as_set(scene, sitting.part, assessed=not sitting.has_feedback))
    lab.advance()


def erase(lab: Lab) -> None:
    """Leave nothing of this student's for the next person at this device."""
    sitting = _sitting(lab)
    if sitting.name:
        lab.keep_homework(stored_work.erasing(sitting.exercise, sitting.work.student, lab.homework))
    _keep(lab, Work(sitting.work.exercise, "", ("",) * len(sitting.parts)))
    lab.activity.entry = None
    _show(lab, replace(_sitting(lab), index=0))
    lab.tell(say="Your work has been erased.", focus="homework")


def leave(lab: Lab) -> None:
    """The exercise stays in the browser's history, and its work on the device."""
    opening.show(lab, "")
    lab.tell(focus="figure")


def after_action(lab: Lab) -> None:
    """Whatever it was, an assessed figure keeps to what it may show."""
    if not _sitting(lab).has_feedback:
        lab.history.scene = hiding.kept_back(lab.scene)
    if not (lab.activity.hold or lab.activity.player.running):
        follow(lab)


def follow(lab: Lab) -> None:
    """A goal's answer is the scene as the student leaves it."""
    sitting = _sitting(lab)
    scenes.remember(*lab.timeline.kept())
    if sitting.part.kind == "goal" and not sitting.is_waiting:
        try:
            answer(lab, scenes.changes_in(lab.scene, sitting.part))
        except InputError as error:
            lab.activity.message = Message(f"{error} The one before it is kept.")


def _check(exercise: Exercise) -> None:
    if not exercise.parts:
        raise InputError("This exercise has no parts yet.")
    check_scenes(exercise)


def check_scenes(exercise: Exercise) -> None:
    for number, part in enumerate(exercise.parts, 1):
        try:
            scenes.opening_of(part.scene)
        except InputError as error:
            raise InputError(f"Part {number} of this exercise can't be opened. {error}") from None


def _sitting(lab: Lab) -> Sitting:
    if not lab.sitting:
        raise InputError("No exercise is open.")
    return lab.sitting


def _recalled(lab: Lab, exercise: Exercise) -> Work:
    return stored_work.recalled(exercise.key, len(exercise.parts), lab.homework)


def _keep(lab: Lab, work: Work) -> None:
    sitting = _sitting(lab)
    work = replace(work, student=sitting.host or work.student)
    before, lab.sitting = stored_work.entries_of(sitting.work), replace(sitting, work=work)
    after = dict.fromkeys(before, "") | stored_work.entries_of(work)
    if sitting.name:
        lab.keep_homework({key: text for key, text in after.items() if text != before.get(key, "")})


def _show(lab: Lab, sitting: Sitting) -> None:
    """Each part has undo steps of its own, so that Undo never brings in another part's scene."""
    part = sitting.part
    try:
        scene = scenes.scene_of(part, sitting.answer if part.kind == "goal" else "")
    except InputError:
        scene = scenes.opening_of(part.scene)
    lab.sitting, activity = sitting, lab.activity
    lab.history = UndoHistory(hiding.as_set(scene, part, assessed=not sitting.has_feedback))
    lab.address.unopened = activity.job = activity.reading = activity.sandboxed = None
    activity.player.stop()
    lab.advance()
