"""Page content as plain data. A string is always text, so nothing a user writes becomes markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.subject import Subject
from perceptron.lab.state.setting_types import Choice, Kind, Number, Switch

Node = str | tuple[Any, ...]
"""Text, or (tag, attributes, *children)."""

_NUMBER = r"[−+]?\d[\d.]{0,12}(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4})?"
SHORT_FORMULA = re.compile(
    rf"(\b(?:y·)?[a-z] [=≥≤<>] {_NUMBER}|\({_NUMBER}(?:, {_NUMBER}){{1,2}}\))"
)


def element(tag: str, *children: Node, **attributes: object) -> Node:
    """`data_action` stands for data-action, and `class_` for class. False leaves one out."""
    kept = {k.strip("_").replace("_", "-"): v for k, v in attributes.items() if v is not False}
    return (tag, kept, *children)


def coloured(colour: str, text: str) -> Node:
    return ("b", {"class": f"is-{colour}"}, text)


def unbroken(*children: Node) -> Node:
    """A short formula in a sentence, which stays on one line."""
    return ("span", {"class": "unbroken"}, *children)


def paragraph(*children: Node) -> Node:
    return ("p", {}, *kept_whole(*children))


def kept_whole(*nodes: Node) -> list[Node]:
    """The same words, in which a short formula, such as z = 0.5 or (1, −2), can't break."""
    kept: list[Node] = []
    for node in nodes:
        if isinstance(node, str):
            parts = enumerate(SHORT_FORMULA.split(node))
            kept += [unbroken(part) if place % 2 else part for place, part in parts if part]
        else:
            kept.append((*node[:2], *kept_whole(*node[2:])) if node[0] == "b" else node)
    return kept


def formula(*children: Node) -> Node:
    return ("p", {"class": f"formula {size_for(children)}"}, *kept_whole(*children))


def size_for(nodes: Iterable[Node]) -> str:
    """The class that sets a formula in type small enough to keep it in the room that it has."""
    length = sum(len(node if isinstance(node, str) else node[2]) for node in nodes)
    return "short" if length <= 28 else "long" if length <= 38 else "longest"


def class_name(subject: Subject, index: int) -> Node:
    return coloured(class_colour(index), subject.class_label(index))


def options(titles: Mapping[Any, str]) -> list[Node]:
    return [element("option", title, value=str(value)) for value, title in titles.items()]


def tick_box(title: str, **attributes: object) -> Node:
    return element("label", element("input", type="checkbox", **attributes), title, class_="tick")


def button(title: str, action: str, value: object = False, **attributes: object) -> Node:
    return element("button", title, type="button", data_action=action, value=value, **attributes)


def control(name: str, title: str, kind: Kind, only: Sequence[str] = (), **more: object) -> Node:
    """The usual control for a setting of this kind. A choice may be narrowed to `only` some."""
    if isinstance(kind, Switch):
        return tick_box(title, data_setting=name, **more)
    if isinstance(kind, Choice):
        titles = {value: kind.titles[value] for value in only or kind.titles}
        return element(
            "label", title, element("select", *options(titles), data_setting=name, **more)
        )
    if not (isinstance(kind, Number) and kind.step):
        field = element("input", type="text", data_setting=name, data_on="change", **more)
        return element("label", title, field)
    reading = element("span", f"{title} ", element("output", data_setting=name, aria_live="off"))
    slider = element("input", type="range", data_setting=name, aria_label=title, **more)
    return element("label", reading, slider)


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
