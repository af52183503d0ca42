"""An exercise and a student's work on it, as immutable values."""

import json
import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

MOST_PARTS = 30
MOST_CHOICES = 8
MOST_CONDITIONS = 8
MOST_SENT = 10
LONGEST_ANSWER = 20_000
LONGEST_SENTENCE = 2000
LONGEST_IDENTIFIER = 100

KINDS = {
    "goal": "Reach a goal",
    "trace": "Trace updates by hand",
    "number": "Give a number",
    "choice": "Choose an answer",
    "sentence": "Write a sentence",
}
VARIED = ("trace", "number")
"""The kinds whose answers the lab works out. Other points could falsify a goal or a choice."""
RELATIONS = {"is": "is", "min": "at least", "max": "at most", "over": "over", "under": "under"}


class Condition(NamedTuple):
    """One thing that a goal asks, such as ("own_margin", "over", 0.5)."""

    name: str
    """A setting, or one of the measures in `lessons/goals.py`."""
    relation: str
    value: float | bool | str


@dataclass(frozen=True)
class Part:
    """One thing to do. A lesson's predictions and challenges are parts too."""

    kind: str
    scene: str
    """The scene that it opens with, written as a link."""
    text: str = ""
    marks: float = 1
    hint: str = ""
    because: str = ""
    """What practice says once the answer is right."""
    point: int | None = None
    """The row that a score, an output, a distance or an angle is about."""
    controls: tuple[tuple[str, str], ...] = ()
    """Settings to offer beside the text, each with its label."""

    # Reach a goal
    goal: tuple[Condition, ...] = ()
    stated: bool = True
    """Whether the student is told the conditions, which for a puzzle would be its answer."""
    missing: tuple[tuple[str, str], ...] = ()
    """For any name in the goal, what to say while it is unmet, in place of the usual sentence."""

    # Trace updates by hand
    updates: int = 3

    # Give a number
    quantity: str = "updates"
    """One of those in `quantities.py`."""
    tolerance: float = 0.01

    # Choose an answer
    choices: tuple[str, ...] = ()
    right: int = 1
    """The number of the right choice, counting from 1."""


class Asked(NamedTuple):
    """Fingerprints of a part, as `versions.py` makes them."""

    problem: str
    """All that an answer relies on. If this changes, the answer is to another question."""
    task: str
    """The goal, or how many updates."""
    words: str
    choices: tuple[str, ...]


class Sent(NamedTuple):
    """A version that has gone to students."""

    key: str
    parts: tuple[Asked, ...]


@dataclass(frozen=True)
class Exercise:
    title: str = ""
    parts: tuple[Part, ...] = ()
    assessed: bool = False
    """Whether the page keeps back its feedback, and the controls that give answers away."""
    variants: bool = False
    """Whether each student's identifier seeds their own numbers."""
    sent: tuple[Sent, ...] = ()

    @property
    def marks(self) -> float:
        return sum(part.marks for part in self.parts)

    @cached_property
    def key(self) -> str:
        """Names the problems, so that work can be matched to them. It never changes in a release.

        While its problems are those of a version that was sent, it has that version's key.
        """
        from perceptron.lab.exercises.versions import sent_as  # Downloaded on demand.

        if sent := sent_as(self):
            return sent.key
        asked = [
            (part.kind, part.scene, part.quantity if part.kind == "number" else "")
            for part in self.parts
        ]
        choices = [part.choices for part in self.parts if part.kind == "choice"]
        named = [self.title, self.variants, asked, choices, *(sent.key for sent in self.sent)]
        return f"{zlib.crc32(json.dumps(named).encode()):08x}"


@dataclass(frozen=True)
class Work:
    """A student's answers. Each is text, which is empty until the part is answered.

    A goal's is the settings that the student changed, as in a link. A choice's is its number.
    """

    exercise: str
    """The exercise's key."""
    student: str = ""
    answers: tuple[str, ...] = ()

    def answer(self, index: int) -> str:
        return self.answers[index] if index < len(self.answers) else ""

    def answering(self, index: int, answer: str) -> "Work":
        answers = [self.answer(each) for each in range(max(len(self.answers), index + 1))]
        answers[index] = answer
        return replace(self, answers=tuple(answers))

    def filled_from(self, other: "Work") -> "Work":
        """With the other's answers where this has none."""
        places = range(max(len(self.answers), len(other.answers)))
        return replace(self, answers=tuple(self.answer(n) or other.answer(n) for n in places))
