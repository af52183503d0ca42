"""The lessons. Each is a TOML file in this folder, numbered by the start of its name."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from perceptron.lab.state.scene import PARTS
from perceptron.lab.state.setting_types import InputError


@dataclass(frozen=True)
class Page:
    """One scene of a lesson, with a few sentences and perhaps a prediction and a challenge."""

    text: str
    scene: str
    """The scene that the page opens with, written as a link."""
    show: list[str] = field(default_factory=list)
    """The parts of the page that it needs. All others are hidden."""
    controls: dict[str, str] = field(default_factory=dict)
    """Settings to offer beside the text, each with its label."""

    question: str = ""
    answers: list[str] = field(default_factory=list)
    right: int = 0
    """The number of the right answer, counting from 1."""
    because: str = ""

    challenge: str = ""
    goal: dict[str, Any] = field(default_factory=dict)
    """What must hold: see `goals`."""
    point: int | None = None
    """The row that the goal's score, output, distance and angle are about."""
    missing: dict[str, str] = field(default_factory=dict)
    """For any key of the goal, what to say while it is unmet, in place of the usual sentence."""
    hint: str = ""
    praise: str = ""
    solution: list[dict[str, Any]] = field(default_factory=list)
    """One way to meet the goal through the controls. The tests play it."""

    @property
    def link(self) -> str:
        hidden = (part for part in PARTS if part not in (*self.show, "lessons", "share"))
        return f"hide={','.join(hidden)}&{self.scene}"


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: list[Page]


@cache
def course() -> dict[int, Lesson]:
    lessons = {}
    for file in files("perceptron.lab.lessons").iterdir():
        if file.name.endswith(".toml"):
            lesson = tomllib.loads(file.read_text("utf-8"))
            pages = [Page(**page) for page in lesson["pages"]]
            lessons[int(file.name.partition("-")[0])] = Lesson(lesson["title"], pages)
    return dict(sorted(lessons.items()))


def places() -> list[tuple[int, int]]:
    """Every (lesson, page), in order."""
    return [(n, p + 1) for n, lesson in course().items() for p in range(len(lesson.pages))]


def page_at(lesson: int, page: int) -> Page:
    if lesson not in course():
        raise InputError(f"there is no lesson {lesson}")
    if page > len(course()[lesson].pages):
        raise InputError(f"lesson {lesson} has no page {page}")
    return course()[lesson].pages[page - 1]
