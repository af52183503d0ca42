"""A student at work on an exercise, and what their device keeps of it."""

from dataclasses import dataclass
from functools import lru_cache

from perceptron.lab.exercises import formats
from perceptron.lab.exercises.exercise import Exercise, Part, Work
from perceptron.lab.exercises.judging import parts_for
from perceptron.lab.marking.hand_in import HandIn
from perceptron.lab.state.setting_types import InputError


@dataclass(frozen=True)
class Sitting:
    exercise: Exercise
    work: Work
    name: str = ""
    """What follows `exercise=` in its link. A teacher's try has none, and is not saved."""
    index: int = 0
    """The part on show."""
    reviewing: bool = False
    """Whether a teacher is reading the work, and so gets feedback that the student didn't."""
    handed: HandIn | None = None
    """The work as it was last handed in."""
    host: str | None = None
    """Once a host page has asked for the work: who it says the student is, if it does."""

    @property
    def parts(self) -> tuple[Part, ...]:
        return _parts(self.exercise, self.work.student)

    @property
    def part(self) -> Part:
        return self.parts[self.index]

    @property
    def answer(self) -> str:
        return self.work.answer(self.index)

    @property
    def has_feedback(self) -> bool:
        return self.reviewing or not self.exercise.assessed

    @property
    def is_waiting(self) -> bool:
        """Whether there are no problems yet, for want of an identifier."""
        return self.exercise.variants and not self.work.student

    @property
    def link(self) -> str:
        """It holds no answers, so a student can pass it on."""
        return f"exercise={self.name}" + f"&part={self.index + 1}" * bool(self.index)


_parts = lru_cache(maxsize=1)(parts_for)


def entries_of(work: Work) -> dict[str, str]:
    """As the device keeps it: an entry for each answer, so that two tabs don't undo each other."""
    answers = {f"{work.exercise} {index}": text for index, text in enumerate(work.answers)}
    return answers | {f"{work.exercise} student": work.student}


def recalled(exercise: Exercise, kept: dict[str, str]) -> Work:
    """The work that the device has kept, or none if that is damaged."""
    answers = [kept.get(f"{exercise.key} {index}", "") for index in range(len(exercise.parts))]
    student = kept.get(f"{exercise.key} student", "")
    try:
        return formats.work_from_json(
            {"exercise": exercise.key, "student": student, "answers": answers}
        )
    except InputError:
        return Work(exercise.key)
