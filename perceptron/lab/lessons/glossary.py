"""The terms that lessons link to, from glossary.toml."""

import tomllib
from functools import cache
from importlib.resources import files

from perceptron.lab.markup import Node, button, element
from perceptron.lab.rich_text import inline


@cache
def glossary() -> dict[str, str]:
    text = files("perceptron.lab.lessons").joinpath("glossary.toml").read_text("utf-8")
    return dict(sorted(tomllib.loads(text).items(), key=lambda entry: entry[0].lower()))


def id_of(term: str) -> str:
    return f"term-{term.replace(' ', '-')}"


def link(words: str, term: str) -> Node:
    """Words in a lesson that open the glossary at a term."""
    if term not in glossary():
        raise KeyError(f"A lesson links to “{term}”, which glossary.toml doesn't define.")
    return button(words, "lessons.define", term, class_="term", aria_haspopup="dialog")


@cache
def entries() -> list[Node]:
    return [
        element(
            "div", element("dt", term), element("dd", *inline(says)), id=id_of(term), tabindex=-1
        )
        for term, says in glossary().items()
    ]
