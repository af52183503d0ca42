"""The charts of a neuron or its run. Each is a module with `draw(pen, subject) -> str`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # A link needs only the names, and not matplotlib.
    from perceptron.figures.drawing.pen import Pen
    from perceptron.figures.subject import Subject

CHARTS = {
    "history": "learning_curve",
    "curve": "activation_curve",
    "decision": "decision",
    "proof": "proof",
    "floor": "proof_floor",
    "ceiling": "proof_ceiling",
    "errors": "errors",
    "loss": "loss_curve",
    "runs": "many_runs",
    "update": "update",
}
"""Each chart's name, which is also that of its small canvas if it has one, and its module."""


def draw(name: str, pen: Pen, subject: Subject) -> str:
    words: str = import_module(f"{__name__}.{CHARTS[name]}").draw(pen, subject)
    pen.finish()
    return words
