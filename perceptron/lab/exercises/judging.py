"""Judging an answer. Feedback in the page and the marking of hand-ins both come from `judge`."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.figures.subject import Subject
from perceptron.lab.exercises import scenes
from perceptron.lab.exercises.exercise import Exercise, Part, Work
from perceptron.lab.exercises.quantities import right_number
from perceptron.lab.lessons import goals
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError, Whole, read_number

UNANSWERED, UNFINISHED = "not answered", "unfinished"


class Judgement(NamedTuple):
    share: float | None
    """How much of the part's marks it earns, from 0 to 1. None leaves that to the teacher."""
    words: str = ""
    """What to tell the student, as plain text."""
    slip: str = ""
    """What went wrong, in words that are the same for everyone who made that slip."""


RIGHT = Judgement(1.0)


@lru_cache(maxsize=256)
def judge(part: Part, answer: str) -> Judgement:
    """Any text is judged: an answer that can't be read earns nothing."""
    if not answer.strip():
        return Judgement(0.0, slip=UNANSWERED)
    try:
        with np.errstate(all="ignore"):
            return JUDGES[part.kind](part, answer)
    except scenes.TooLongError as error:
        return Judgement(None, f"This is left for the teacher to mark: {error}.")
    except InputError as error:
        return Judgement(0.0, f"That can't be judged: {str(error).rstrip('.')}.", "unreadable")


def why_unreadable(part: Part, answer: str) -> str:
    """Why an answer is no number, if one is asked for. Like `is_unfinished`, it is no feedback."""
    try:
        if part.kind == "number" and answer.strip():
            read_number(answer)
    except InputError as error:
        return str(error)
    return ""


def is_unfinished(part: Part, answer: str) -> bool:
    """Whether a trace has been begun, and still has steps to ask."""
    if part.kind != "trace" or not answer.strip():
        return False
    from perceptron.lab.by_hand.tracing import judge_trace  # Downloaded on demand.

    return judge_trace(scenes.opening_of(part.scene), part.updates, answer).following is not None


def parts_for(exercise: Exercise, student: str) -> tuple[Part, ...]:
    """The parts as this student gets them."""
    if not exercise.variants:
        return exercise.parts
    from perceptron.lab.exercises.varying import varied  # Downloaded on demand.

    return tuple(varied(part, student) for part in exercise.parts)


def judge_work(exercise: Exercise, work: Work) -> list[Judgement]:
    """One judgement for each part."""
    parts = parts_for(exercise, work.student)
    return [judge(part, work.answer(index)) for index, part in enumerate(parts)]


def judge_scene(part: Part, scene: Scene, subject: Subject) -> Judgement:
    """A goal, against a scene whose run is already worked out."""
    slip, words = goals.missing(part, scenes.opening_of(part.scene), scene, subject)
    return Judgement(0.0, words, slip) if words else RIGHT


def _goal(part: Part, answer: str) -> Judgement:
    scene = scenes.scene_of(part, answer)
    if goals.has_other_data(part, scenes.opening_of(part.scene), scene):  # So it is never trained.
        return Judgement(0.0, goals.OTHER_DATA.words, goals.OTHER_DATA.slip)
    return judge_scene(part, scene, scenes.subject_of(scene))


def _number(part: Part, answer: str) -> Judgement:
    given = read_number(answer)
    try:
        right = right_number(part)
    except InputError as error:
        return Judgement(None, f"The lab can't work this out: {error}.")
    room = part.tolerance + 1e-9 * max(1, abs(right))
    if abs(given - right) <= room:
        return RIGHT
    if abs(given + right) <= room:
        return Judgement(0.0, "Check the sign.", "the sign")
    slip = "too large" if given > right else "too small"
    return Judgement(0.0, f"That is {slip}.", slip)


def _trace(part: Part, answer: str) -> Judgement:
    from perceptron.lab.by_hand.tracing import judge_trace  # Downloaded on demand.

    trace = judge_trace(scenes.opening_of(part.scene), part.updates, answer)
    if not trace.wanted:
        return Judgement(None, "This run has no update to trace.")
    if trace.share == 1:
        return RIGHT
    words = f"Updates right: {trace.earned} of {trace.wanted}."
    return Judgement(trace.share, words, trace.slips[0] if trace.slips else UNFINISHED)


def _choice(part: Part, answer: str) -> Judgement:
    chosen = Whole(1, len(part.choices)).read(answer)
    return RIGHT if chosen == part.right else Judgement(0.0, "", f"chose {chosen}")


JUDGES: dict[str, Callable[[Part, str], Judgement]] = {
    "goal": _goal,
    "trace": _trace,
    "number": _number,
    "choice": _choice,
    "sentence": lambda part, answer: Judgement(None),
}
