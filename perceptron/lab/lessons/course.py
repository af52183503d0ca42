"""The lessons. Each is a TOML file in this folder, numbered by the start of its name."""

import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from perceptron.lab.exercises.exercise import Condition, Part
from perceptron.lab.state.scene import PARTS
from perceptron.lab.state.setting_types import InputError

REVEALED = 9
"""The guess that stands for being shown the answer without choosing one."""


@dataclass(frozen=True)
class Page:
    """One scene of a lesson, with a few sentences and perhaps a prediction and a challenge."""

    id: int
    """What `page=` calls it, wherever it moves to. Unless the file says, it is its position."""
    text: str
    """Rich text, in which a [[term]] links to the glossary."""
    scene: str
    """The scene that the page opens with, written as a link."""
    show: list[str] = field(default_factory=list)
    """The parts of the page that it needs. All others are hidden."""
    controls: dict[str, str] = field(default_factory=dict)
    """Settings to offer beside the text, each with its label."""
    inputs: dict[str, int] = field(default_factory=dict)
    """A control for each of the neuron's inputs: its label and largest value. 1 makes a switch."""
    links: dict[str, str] = field(default_factory=dict)
    """Scenes to go on to, each under its label."""

    question: str = ""
    answers: list[str] = field(default_factory=list)
    right: int = 0
    """The number of the right answer, counting from 1."""
    because: str = ""
    reveal: str = ""
    """Settings, written as a link, that show the answer in the figure once one is chosen."""

    challenge: str = ""
    goal: dict[str, Any] = field(default_factory=dict)
    """By setting or measure, what it must equal, or `{min = …, max = …}`: see `goals`."""
    point: int | None = None
    """The row that the goal's score, output, distance and angle are about."""
    missing: dict[str, str] = field(default_factory=dict)
    """For any key of the goal, what to say while it is unmet, in place of the usual sentence."""
    hint: str = ""
    praise: str = ""
    solution: list[dict[str, Any]] = field(default_factory=list)
    """One way to meet the goal through the controls. The tests play it."""

    @cached_property
    def prediction(self) -> Part:
        text, choices = f"{self.text}\n\n{self.question}", tuple(self.answers)
        return Part(
            "choice", self.link(), text, because=self.because, choices=choices, right=self.right
        )

    @cached_property
    def task(self) -> Part:
        """The challenge, as a part."""
        goal = (
            Condition(name, relation, value)
            for name, wanted in self.goal.items()
            for relation, value in (wanted if isinstance(wanted, dict) else {"is": wanted}).items()
        )
        return Part(
            "goal",
            self.link(),
            f"{self.text}\n\n{self.challenge}",
            hint=self.hint,
            because=self.praise,
            point=self.point,
            controls=tuple(self.controls.items()),
            goal=tuple(goal),
            stated=False,
            missing=tuple(self.missing.items()),
        )

    def is_answered_by(self, guess: int) -> bool:
        return bool(self.question) and (guess == REVEALED or 1 <= guess <= len(self.answers))

    def link(self, guess: int = 0) -> str:
        hidden = (part for part in PARTS if part not in (*self.show, "lessons", "share"))
        return f"hide={','.join(hidden)}&{self.scene}&{self.reveal if guess else ''}"


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: list[Page]


@cache
def course() -> dict[int, Lesson]:
    lessons = {}
    for file in files("perceptron.lab.lessons").iterdir():
        if file.name.endswith(".toml") and file.name[0].isdigit():
            lesson = tomllib.loads(file.read_text("utf-8"))
            pages = [Page(**{"id": n} | page) for n, page in enumerate(lesson["pages"], 1)]
            lessons[int(file.name.partition("-")[0])] = Lesson(lesson["title"], pages)
    return dict(sorted(lessons.items()))


@cache
def places() -> list[tuple[int, int]]:
    """Every lesson's number with each of its pages' ids, in order."""
    return [(number, page.id) for number, lesson in course().items() for page in lesson.pages]


def page_at(lesson: int, page: int | None) -> Page:
    """The page with this id or, given none, the lesson's first."""
    if lesson not in course():
        raise InputError(f"there is no lesson {lesson}")
    for each in course()[lesson].pages:
        if page in (None, each.id):
            return each
    raise InputError(f"lesson {lesson} has no page {page}")
