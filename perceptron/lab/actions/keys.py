"""The keyboard on a figure. It holds the same grips as a pointer does, and drags them the same."""

from collections.abc import Callable

import numpy as np

from perceptron.figures.drawing.grips import Grip
from perceptron.lab.actions import edit, pointer
from perceptron.lab.lab import Lab

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
STEP, FINE_STEP = 12, 1.5
PEN_STEPS = 8
"""Presses that take a pen across its pad."""


def press(lab: Lab, canvas: str, key: str, shift: bool = False) -> None:
    if canvas not in lab.canvases.screens:
        return
    if key not in ARROWS:
        KEYS[key](lab, canvas)
    elif grip := _held(lab, canvas) or _take(lab, canvas, 0):
        if grip.pad:  # With Shift, the pen is lifted.
            to = grip.at + np.array(ARROWS[key]) * grip.pad.width / PEN_STEPS
            pointer.drag(lab, grip, to if shift else grip.at, to)
            return
        nudge = np.array(ARROWS[key]) * (FINE_STEP if shift else STEP)
        nudge = -nudge if grip.name == "the view" and grip.cursor == "all-scroll" else nudge
        pointer.drag(lab, grip, grip.at, grip.at + nudge)


def leave(lab: Lab) -> None:
    lab.canvases.held = "", ""


def _grips(lab: Lab, canvas: str) -> list[Grip]:
    return lab.picture(canvas).pen.grips.in_turn(lab.scene.selected)


def _held(lab: Lab, canvas: str) -> Grip | None:
    return next((g for g in _grips(lab, canvas) if (canvas, g.name) == lab.canvases.held), None)


def _hold(lab: Lab, canvas: str, name: str) -> None:
    lab.canvases.held = canvas, name
    lab.tell(say=f"Holding {name}.")


def _take(lab: Lab, canvas: str, index: int) -> Grip | None:
    grips = _grips(lab, canvas)
    if not grips:
        return None
    grip = grips[index % len(grips)]
    _hold(lab, canvas, grip.name)
    if grip.chooses:
        lab.apply(grip.chooses)
    return grip


def _take_next(lab: Lab, canvas: str) -> None:
    names = [(canvas, grip.name) for grip in _grips(lab, canvas)]
    _take(lab, canvas, names.index(lab.canvases.held) + 1 if lab.canvases.held in names else 0)


def _select(by: str) -> Callable[[Lab, str], None]:
    def select(lab: Lab, canvas: str) -> None:
        edit.next_point(lab, by)
        lab.canvases.held = canvas, "the selected point"

    return select


def _place(tool: str) -> Callable[[Lab, str], None]:
    def place(lab: Lab, canvas: str) -> None:
        before = lab.scene.edits
        pointer.place(lab, canvas, np.array(lab.picture(canvas).pen.room.centre), tool)
        if tool == "probe":
            _hold(lab, canvas, "the probe")
        elif lab.scene.edits != before:
            lab.apply({"selected": lab.scene.edits[-1].row})
            _hold(lab, canvas, "the selected point")

    return place


def _delete(lab: Lab, _: str) -> None:
    (edit.deselect if lab.scene.sketch else edit.delete)(lab)


KEYS: dict[str, Callable[[Lab, str], None]] = {
    "Enter": _take_next,
    "n": _select("1"),
    "p": _select("-1"),
    "1": _place("add1"),
    "0": _place("add0"),
    "x": _place("probe"),
    "r": lambda lab, _: edit.relabel(lab),
    "m": lambda lab, _: edit.next_mistake(lab, "1"),
    **dict.fromkeys(("Delete", "Backspace"), _delete),
    "Escape": lambda lab, _: edit.escape(lab),
    "+": lambda lab, canvas: pointer.zoom(lab, 1.25, canvas),
    "=": lambda lab, canvas: pointer.zoom(lab, 1.25, canvas),
    "-": lambda lab, canvas: pointer.zoom(lab, 0.8, canvas),
    "f": lambda lab, _: pointer.fit(lab),
    "e": lambda lab, _: pointer.edge_on(lab),
}
