"""The views. A new one is a row here and a module with `draw(pen, subject) -> str`.

`draw` returns the picture in words, or raises `UnsuitedError`. Its module is imported, and so
downloaded, when the view is first opened.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # A link needs only the names, and not matplotlib.
    from perceptron.figures.drawing.pen import Pen
    from perceptron.figures.subject import Subject

VIEWS = {
    "plane": "Plane",
    "space": "3D",
    "lift": "Lift",
    "weights": "Weights",
    "sheet": "Sheet",
    "network": "Network",
    "images": "Images",
}


def draw(name: str, pen: Pen, subject: Subject) -> str:
    if name != "plane":
        subject.check_threshold()
    words: str = import_module(f"{__name__}.{name}").draw(pen, subject)
    pen.finish()
    return " ".join([words, *pen.notes])
