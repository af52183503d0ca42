"""The controls that answer a part, on a lesson's page and in an exercise alike."""

from collections.abc import Iterable

from perceptron.lab.exercises.exercise import Part
from perceptron.lab.markup import Node, control, element
from perceptron.lab.rich_text import inline
from perceptron.lab.state.scene import SETTINGS


def choices(part: Part, action: str, chosen: str, *, show_right: bool = False) -> Node:
    buttons = (
        element(
            "button",
            element("span", *inline(choice), dir="auto"),
            type="button",
            data_action=action,
            value=number,
            aria_pressed=str(str(number) == chosen).lower(),
            class_="right" if show_right and number == part.right else False,
        )
        for number, choice in enumerate(part.choices, 1)
    )
    return element("div", *buttons, class_="choices", role="group", aria_label="Answers")


def settings(offered: Iterable[tuple[str, str]]) -> list[Node]:
    """Those that a part offers beside its text, each with its label."""
    return [control(name, title, SETTINGS[name].kind) for name, title in offered]


def tick(word: str) -> Node:
    return element("b", f"✓ {word}. ", class_="is-w")
