"""An exercise that a teacher is setting, and the parts that it can start from."""

import re
from dataclasses import dataclass, replace

from perceptron.lab.exercises.exercise import Exercise, Part
from perceptron.lab.exercises.formats import LONGEST_SCENE
from perceptron.lab.exercises.scenes import opening_of
from perceptron.lab.lessons.course import Lesson, Page
from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import CATALOGUE
from perceptron.lab.sharing import inline_table
from perceptron.lab.sharing.links import field_of, write_link
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError

ROOM_FOR_A_TABLE = LONGEST_SCENE - 20_000
NOT_KEPT = ("lesson", "page", "guess", "title", "instructions", "bare", "tool", "hide", "turn")
"""Settings that belong to the teacher's page, and not to a part's scene."""


@dataclass(frozen=True)
class Builder:
    exercise: Exercise
    index: int = 0
    """The part that is being edited, if there are any."""
    earlier: tuple[Exercise, ...] = ()
    """The exercise before each time that some of it was removed or replaced."""
    students: str = ""
    """The identifiers to print worksheets for, one on each line. They stay out of the exercise."""

    @property
    def part(self) -> Part:
        if not self.exercise.parts:
            raise InputError("Add a part first.")
        return self.exercise.parts[self.index]

    def with_part(self, part: Part) -> Exercise:
        parts = self.exercise.parts
        return replace(self.exercise, parts=(*parts[: self.index], part, *parts[self.index + 1 :]))


def plain(scene: Scene) -> Scene:
    return scene.having(**{name: getattr(Scene, name) for name in NOT_KEPT})


def link_of(scene: Scene, hide: tuple[str, ...] = ()) -> str:
    """A scene as a part holds it, with its table."""
    if RULES[scene.rule].is_recorded:
        raise InputError("A part can't use your own Python, since marking never runs code.")
    if scene.own and not inline_table.write_table(scene.own, ROOM_FOR_A_TABLE):
        raise InputError(
            f"A part's table must fit in {ROOM_FOR_A_TABLE:,} characters. Use fewer points."
        )
    return write_link(plain(scene).having(hide=hide), ROOM_FOR_A_TABLE)


def from_lesson(lesson: Lesson) -> Exercise:
    """A lesson's predictions and challenges, less those that need its own controls or code."""
    parts = []
    for page in filter(is_settable, lesson.pages):
        if page.question:
            parts.append(page.prediction)
        if page.goal:
            parts.append(page.task)
    return Exercise(lesson.title, tuple(map(_outside_lessons, parts)))


def is_settable(page: Page) -> bool:
    rule = CATALOGUE[field_of(page.scene, "rule") or Scene.rule]  # Its record is a download.
    needs_its_lesson = page.inputs or "source" in rule.options
    return bool(page.question or page.goal) and not needs_its_lesson


def _outside_lessons(part: Part) -> Part:
    """A lesson's part made to stand alone: without glossary links, and its scene spelt out."""
    scene = opening_of(part.scene)
    return replace(
        part,
        scene=link_of(scene, scene.hide),
        text=_unlinked(part.text),
        hint=_unlinked(part.hint),
        because=_unlinked(part.because),
    )


def _unlinked(text: str) -> str:
    unwrapped = re.sub(r"(?<!\n)\n(?!\n)", " ", text.strip())
    return re.sub(r"\[\[([^][|]+)(\|[^][|]+)?\]\]", r"\1", unwrapped)
