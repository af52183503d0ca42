"""Page content as plain data. A string is always text, so nothing a user writes becomes markup."""

from collections.abc import Iterable, Mapping
from typing import Any

from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.subject import Subject

Node = str | tuple[Any, ...]
"""Text, or (tag, attributes, *children)."""


def element(tag: str, *children: Node, **attributes: object) -> Node:
    """`data_action` stands for data-action, and `class_` for class. False leaves one out."""
    kept = {k.strip("_").replace("_", "-"): v for k, v in attributes.items() if v is not False}
    return (tag, kept, *children)


def coloured(colour: str, text: str) -> Node:
    return ("b", {"class": f"is-{colour}"}, text)


def paragraph(*children: Node) -> Node:
    return ("p", {}, *children)


def formula(*children: Node) -> Node:
    return ("p", {"class": "formula"}, *children)


def class_name(subject: Subject, index: int) -> Node:
    return coloured(class_colour(index), subject.class_label(index))


def options(titles: Mapping[Any, str]) -> list[Node]:
    return [element("option", title, value=str(value)) for value, title in titles.items()]


def tick_box(title: str, **attributes: object) -> Node:
    return element("label", element("input", type="checkbox", **attributes), title, class_="tick")


def table(head: Iterable[Node], rows: Iterable[Node]) -> list[Node]:
    """The inside of a table element."""
    names = (element("th", name, scope="col") for name in head)
    return [element("thead", element("tr", *names)), element("tbody", *rows)]


def row(*cells: Node, **attributes: object) -> Node:
    return element("tr", *(("td", {}, cell) for cell in cells), **attributes)


class Readouts:
    def __init__(self) -> None:
        self.entries: dict[str, object] = {}
        self.flags: list[str] = []

    def value(self, name: str, value: object) -> None:
        self.entries[f"value:{name}"] = value

    def limits(self, name: str, low: float, high: float, step: float) -> None:
        self.entries[f"limits:{name}"] = low, high, step

    def content(self, name: str, *nodes: Node) -> None:
        self.entries[f"content:{name}"] = nodes

    def flag(self, **conditions: object) -> None:
        self.flags += [name for name, holds in conditions.items() if holds]
