"""The parts of a script, and how they are written as a .py file or as a notebook."""

import json
import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.training.run import Run
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import write_number

WIDTH = 96


class Cell(NamedTuple):
    title: str
    words: str
    """Ours alone: a notebook reads them as Markdown."""
    code: str


class Stretch(NamedTuple):
    """The part of a run that a script repeats: from its start to `step`."""

    scene: Scene
    problem: Problem
    run: Run
    step: int

    @property
    def is_whole(self) -> bool:
        """Whether it ends because the run converged or its passes ran out."""
        run = self.run
        cut_short = run.outcome == "limit" and run.length < self.scene.passes * run.pass_length
        return (
            self.step == run.length
            and run.outcome not in (None, "diverged", "cut")
            and not cut_short
        )


class Learning(NamedTuple):
    """A rule's share of a script."""

    targets: tuple[float, float]
    """What a point of the negative class and of the positive one has in the table."""
    cells: list[Cell]
    """They go from `X` and `Y` to the weights `w` and `b`, and check them."""
    has_losses: bool = False
    """Whether they also leave a list, `losses`."""
    scores: str = "{X} @ w + b"
    """An expression for one neuron's scores of the points `{X}`, an array (..., d)."""
    layer_scores: str = "{X} @ w.T + b"
    """The same for a neuron a class."""


def literal(value: float | Floats) -> str:
    """A number, or lists of numbers, as Python that gives exactly that."""
    if np.ndim(value) == 0:
        number = float(value)
        return (
            write_number(number) if abs(number) < 2**31 else repr(number)
        )  # whole numbers could overflow
    return f"[{', '.join(map(literal, np.asarray(value)))}]"


def assignment(name: str, values: Floats) -> str:
    """An array of floats under this name, over several lines if need be."""
    line = f"{name} = np.array({literal(values)}, dtype=float)"
    return "\n    ".join(textwrap.wrap(line, WIDTH, break_on_hyphens=False))


def lines(*parts: str | bool | None) -> str:
    """These lines, apart from any that are False or None."""
    return "\n".join(part for part in parts if isinstance(part, str))


def blocks(*parts: str | bool | None) -> str:
    """Pieces of code, with the blank lines that Python's style puts between them."""
    text, after_function = "", False
    for part in (part.strip("\n") for part in parts if isinstance(part, str) and part):
        is_function = part.startswith("def ")
        text += ("\n\n\n" if is_function or after_function else "\n\n") + part
        after_function = is_function
    return text.lstrip("\n")


def indented(code: str, levels: int = 1) -> str:
    return textwrap.indent(code, "    " * levels)


def places(size: float, digits: int) -> int:
    """The decimal places that keep so many digits of a number of this size."""
    return digits - math.ceil(math.log10(max(size, 1e-290)))


def as_script(head: Cell, cells: Sequence[Cell]) -> str:
    parts = [f'"""{head.title}.\n\n{textwrap.fill(head.words, WIDTH)}\n"""\n\n{head.code}']
    for title, words, code in cells:
        comment = [f"--- {title} ".ljust(WIDTH - 2, "-"), *textwrap.wrap(words, WIDTH - 2)]
        parts.append(lines(*(f"# {line}" for line in comment), "", code))
    return "\n\n\n".join(parts) + "\n"


def as_notebook(head: Cell, cells: Sequence[Cell]) -> str:
    entries: list[dict[str, object]] = []
    for cell in (head, *cells):
        words = f"{'#' if cell is head else '##'} {cell.title}\n\n{cell.words}".strip()
        unrun: dict[str, object] = {"outputs": [], "execution_count": None}
        entries.append({"cell_type": "markdown", "source": words})
        entries.append({"cell_type": "code", "source": cell.code} | unrun)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "cells": [{"id": f"cell-{i}", "metadata": {}} | entry for i, entry in enumerate(entries)],
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
