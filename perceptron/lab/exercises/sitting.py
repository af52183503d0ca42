"""A student at work on an exercise."""

from dataclasses import dataclass
from functools import lru_cache, partial

from perceptron.lab.exercises.exercise import Exercise, Part, Work
from perceptron.lab.exercises.judging import Judgement, judge, parts_for
from perceptron.lab.exercises.time_slices import by_now
from perceptron.lab.marking.hand_in import HandIn
from perceptron.lab.state.timeline import Timeline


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
    typing: bool = False
    """Whether the answer on show is half typed: saved, but not yet to be judged."""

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

    def judgements(self, timeline: Timeline) -> list[Judgement | None]:
        """Each part's judgement, or None where there has not been time for it yet."""
        answers = map(self.work.answer, range(len(self.parts)))
        return [
            by_now(timeline, partial(judge, *pair))
            for pair in zip(self.parts, answers, strict=True)
        ]

    @property
    def link(self) -> str:
        """The link to the part on show. It holds no answers, so a student can pass it on."""
        link = f"exercise={self.name}"
        return f"{link}&part={self.index + 1}" if self.index else link


_parts = lru_cache(maxsize=1)(parts_for)
