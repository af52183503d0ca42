"""Sentences that state a rule exactly enough for it to be followed with a pencil."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from perceptron.core.model import Model
from perceptron.core.text.numerals import num
from perceptron.lab.markup import Node

if TYPE_CHECKING:
    from perceptron.lab.state.scene import Scene

CURVES = {
    "step": ("o = 1 if z ≥ 0, or else 0", "0"),
    "sign": ("o = 1 if z ≥ 0, or else −1", "0"),
    "sigmoid": ("o = 1 / (1 + exp(−z))", "(o − t)·o·(1 − o)"),
    "tanh": ("o = tanh(z)", "(o − t)·(1 − o²)"),
    "identity": ("o = z", "o − t"),
}
"""Each activation's output, and with it the slope along z of the squared loss."""


class Method(NamedTuple):
    target: str
    """The letter for an example's label: y is ±1, and t is the output that it should have."""
    lines: list[Node]
    score: str = "w·x"
    """A point's score, without b."""


def output(model: Model) -> str:
    side = ">" if model.tie == "negative" else "≥"
    return f"The output is o = 1 if z {side} 0, or else {num(model.targets[0])}."


def on_a_mistake(scene: Scene, model: Model) -> str:
    if scene.value("tie") == "mistake":
        return "Update only if y·z ≤ 0, so a score of exactly 0 always updates."
    low = num(model.targets[0])
    return f"Update only if the output is wrong: it should be 1 for y = 1, and {low} for y = −1."


def update(scene: Scene, sign: str, factor: str) -> str:
    bias = f" and b ← b {sign} rate·{factor}" if scene.bias else ""
    return f"The update is w ← w {sign} rate·{factor}·x{bias}."
