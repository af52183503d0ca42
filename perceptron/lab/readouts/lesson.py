"""The list of lessons, and the page of the one in progress."""

from functools import lru_cache

from perceptron.lab.lab import Lab
from perceptron.lab.lessons.course import Page, course, page_at, places
from perceptron.lab.lessons.goals import missing
from perceptron.lab.markup import (
    Node,
    Readouts,
    button,
    control,
    element,
    paragraph,
)
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.scene import SETTINGS, Scene


def read(lab: Lab, out: Readouts) -> None:
    scene = lab.scene
    if lab.activity.dialog == "lessons":
        buttons = (button(lesson.title, "lessons.begin", n) for n, lesson in course().items())
        out.content("course", *(element("li", each) for each in buttons))
    if not scene.lesson:
        return
    page = page_at(scene.lesson, scene.page)
    out.entries |= _written(scene.lesson, scene.page, scene.guess)
    opening = _opening(scene.lesson, scene.page)
    lacking = missing(page, opening, scene, lab.subject) if page.goal else ""
    met = page.goal and not lacking
    out.content(
        "lesson-result", *([element("b", "✓ Done. ", class_="is-w"), page.praise] if met else [])
    )
    out.content("lesson-missing", *([element("b", "Not yet. "), lacking] if lacking else []))
    out.flag(lesson=True, challenge=page.challenge, met=met)
    here, (first, last) = (scene.lesson, scene.page), _ends()
    out.flag(earlier=here != first, later=here != last)


@lru_cache(maxsize=1)
def _ends() -> tuple[tuple[int, int], tuple[int, int]]:
    return places()[0], places()[-1]


@lru_cache(maxsize=1)
def _opening(lesson: int, number: int) -> Scene:
    return read_link(f"lesson={lesson}&page={number}")[0]


@lru_cache(maxsize=1)
def _written(number: int, page_number: int, guess: int) -> dict[str, object]:
    out, lesson, page = Readouts(), course()[number], page_at(number, page_number)
    out.content("lesson-place", f"Lesson {number}, page {page_number} of {len(lesson.pages)}")
    out.content("lesson-title", lesson.title)
    out.content("lesson-text", *map(paragraph, page.text.strip().split("\n\n")))
    out.content("lesson-question", *_question(page, guess))
    verdict = element("b", "Correct. " if guess == page.right else "Not quite. ")
    out.content("lesson-answer", *([paragraph(verdict, page.because)] if guess else []))
    controls = (control(name, title, SETTINGS[name].kind) for name, title in page.controls.items())
    out.content("lesson-controls", *controls)
    out.content("lesson-challenge", page.challenge)
    out.content("lesson-hint-text", page.hint)
    return out.entries


def _question(page: Page, guess: int) -> list[Node]:
    if not page.question:
        return []
    answers = (
        button(answer, "lessons.guess", number, aria_pressed=str(number == guess).lower())
        for number, answer in enumerate(page.answers, 1)
    )
    return [paragraph(element("b", "Predict. "), page.question), element("div", *answers)]
