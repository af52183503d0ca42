"""The list of lessons, and the page of the one in progress."""

from functools import lru_cache

from perceptron.lab.lab import Lab
from perceptron.lab.lessons.course import Page, course, page_at, places
from perceptron.lab.lessons.goals import is_met
from perceptron.lab.readouts.nodes import Node, Readouts, element, options, paragraph, tick_box
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import Choice, Switch


def read(lab: Lab, out: Readouts) -> None:
    scene = lab.scene
    if lab.dialog == "lessons":
        buttons = (_button(lesson.title, "lessons.begin", n) for n, lesson in course().items())
        out.content("course", *(element("li", button) for button in buttons))
    if not scene.lesson:
        return
    page = page_at(scene.lesson, scene.page)
    out.entries |= _written(scene.lesson, scene.page, scene.guess)
    met = bool(page.goal) and is_met(page, _opening(scene.lesson, scene.page), scene, lab.subject)
    out.content("lesson-result", *([element("b", "✓ Done. ", class_="is-w"), page.praise] * met))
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
    verdict = "Yes. " if guess == page.right else "Not quite. "
    out.content("lesson-answer", *[paragraph(element("b", verdict), page.because)] * bool(guess))
    out.content("lesson-controls", *(_control(*entry) for entry in page.controls.items()))
    out.content("lesson-challenge", page.challenge)
    out.content("lesson-hint-text", page.hint)
    return out.entries


def _question(page: Page, guess: int) -> list[Node]:
    if not page.question:
        return []
    answers = (
        _button(answer, "lessons.guess", number, aria_pressed=str(number == guess).lower())
        for number, answer in enumerate(page.answers, 1)
    )
    return [paragraph(element("b", "Predict. "), page.question), element("div", *answers)]


def _button(title: str, action: str, value: int, **attributes: object) -> Node:
    return element("button", title, type="button", data_action=action, value=value, **attributes)


def _control(name: str, title: str) -> Node:
    """The usual control for a setting of this kind."""
    kind = SETTINGS[name].kind
    if isinstance(kind, Switch):
        return tick_box(title, data_setting=name)
    if isinstance(kind, Choice):
        return element("label", title, element("select", *options(kind.titles), data_setting=name))
    if not getattr(kind, "step", None):
        return element(
            "label", title, element("input", type="text", data_setting=name, data_on="change")
        )
    reading = element("span", f"{title} ", element("output", data_setting=name, aria_live="off"))
    slider = element("input", type="range", data_setting=name, aria_label=title)
    return element("label", reading, slider)
