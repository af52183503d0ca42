"""What a device keeps of the work on an exercise, as entries of text. An empty one is forgotten.

KEY student     the identifier that is in use
KEY 0, KEY 1…   its answers: an entry for each, so that two tabs don't undo each other
KEY of WHO      the work of another identifier, put away until that is typed again
KEY step N WHO  the weights that are being typed for the next step of a trace
KEY before      the last identifier, until the student says whether it was a slip of theirs
"""

import json
from contextlib import suppress
from dataclasses import replace

from perceptron.lab.by_hand.variants import who_is
from perceptron.lab.exercises import formats, versions
from perceptron.lab.exercises.exercise import MOST_PARTS, Exercise, Work
from perceptron.lab.state.setting_types import InputError

Entries = dict[str, str]


def entries_of(work: Work) -> Entries:
    answers = {f"{work.exercise} {index}": text for index, text in enumerate(work.answers)}
    return answers | {f"{work.exercise} student": work.student}


def recalled(key: str, parts: int, kept: Entries) -> Work:
    """The work of the identifier that is in use, or none if that is damaged."""
    answers = [kept.get(f"{key} {index}", "") for index in range(parts)]
    with suppress(InputError):
        student = kept.get(f"{key} student", "")
        return formats.work_from_json({"exercise": key, "student": student, "answers": answers})
    return Work(key)


def put_away(work: Work) -> Entries:
    text = json.dumps(formats.work_to_json(work)) if any(work.answers) else ""
    return {_shelf(work.exercise, work.student): text}


def taken_out(key: str, student: str, kept: Entries) -> Work:
    """What was put away under an identifier, which may be nothing."""
    return _read(key, kept.get(_shelf(key, student), "")) or Work(key, student)


def asking_about(key: str, work: Work | None) -> Entries:
    return {f"{key} before": _shelf(key, work.student) if work else ""}


def in_question(key: str, kept: Entries) -> Work | None:
    """The last identifier's work, while the student is asked whether it was theirs, mistyped."""
    return _read(key, kept.get(kept.get(f"{key} before", ""), ""))


def keeping_step(work: Work, index: int, typed: dict[int, str] | None) -> Entries:
    """The entry that keeps a trace's half-typed step, or forgets it if `typed` is None."""
    text = "" if typed is None else json.dumps([work.answer(index), typed])
    return {_step(work, index): text}


def step_kept(work: Work, index: int, kept: Entries) -> dict[int, str] | None:
    """The half-typed step that was kept, unless the trace has moved on since."""
    with suppress(ValueError, TypeError, AttributeError):
        answer, typed = json.loads(kept.get(_step(work, index), ""))
        if answer == work.answer(index):
            return {int(place): str(text) for place, text in typed.items()}
    return None


def moving_steps(old: Work, new: Work | None, kept: Entries) -> Entries:
    """Give one identifier's half-typed steps to another, or to nobody."""
    entries = {}
    for index in range(MOST_PARTS):
        if text := kept.get(_step(old, index)):
            entries[_step(old, index)] = ""
            if new:
                entries[_step(new, index)] = kept.get(_step(new, index)) or text
    return entries


def carried_over(exercise: Exercise, kept: Entries) -> Entries:
    """For a version that is new to this device: everyone's answers to its unchanged parts."""
    for sent in reversed(exercise.sent) if not _has(exercise.key, kept) else ():
        if _has(sent.key, kept):
            in_use = recalled(sent.key, len(sent.parts), kept)
            entries = entries_of(versions.carried(in_use, sent, exercise))
            for name, text in kept.items():
                if name.startswith(_shelf(sent.key, "")) and (work := _read(sent.key, text)):
                    entries |= put_away(versions.carried(work, sent, exercise))
            return entries
    return {}


def erasing(exercise: Exercise, student: str, kept: Entries) -> Entries:
    """The entries that erase one student's work, on every version."""
    entries = asking_about(exercise.key, None)
    for key in (exercise.key, *(sent.key for sent in exercise.sent)):
        entries |= moving_steps(Work(key, student), None, kept)
    for sent in exercise.sent:
        earlier = recalled(sent.key, len(sent.parts), kept)
        if who_is(earlier.student) in ("", who_is(student)):
            entries |= dict.fromkeys(entries_of(earlier), "")
        entries |= put_away(Work(sent.key, student))
    return entries


def _shelf(key: str, student: str) -> str:
    return f"{key} of {who_is(student)}"


def _step(work: Work, index: int) -> str:
    return f"{work.exercise} step {index} {who_is(work.student)}"


def _read(key: str, text: str) -> Work | None:
    with suppress(InputError, ValueError):
        return replace(formats.work_from_json(json.loads(text)), exercise=key)
    return None


def _has(key: str, kept: Entries) -> bool:
    return any(text and name.startswith(f"{key} ") for name, text in kept.items())
