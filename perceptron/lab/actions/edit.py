"""Changing settings, weights and points through the controls."""

import re
from dataclasses import replace

from perceptron.core.text.numerals import sub
from perceptron.lab.lab import Lab
from perceptron.lab.sharing.links import preset
from perceptron.lab.state import point_edits
from perceptron.lab.state.changes import with_neuron
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.derived import features_of
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import InputError, read_number

CARRIED = ("equation", "outputs", "shade", "margin", "beside", "code", "title", "instructions")
"""Settings that stay when other data is chosen."""


def control(lab: Lab, name: str, value: str) -> None:
    """A control's text: of a setting, or of one weight ("w1", "w2", …, "b")."""
    if (name, value) == ("data", "own"):
        lab.record(lab.last_table if lab.last_table and not lab.scene.own else lab.scene)
        return
    weight = re.fullmatch(r"w(\d+)|b", name)
    try:
        parsed = read_number(value) if weight else SETTINGS[name].kind.read(value)
    except InputError as error:
        lab.faulty = name
        title = sub("w", int(weight[1]) - 1) if weight and weight[1] else name
        raise InputError(f"{title} keeps its last good value: {error}.") from None
    if weight:
        _weight(lab, int(weight[1]) - 1 if weight[1] else None, parsed)
    elif name == "data":
        lab.record(carried_over(lab.scene, preset(parsed)))
    elif name == "step":
        lab.player.stop()
        lab.apply({name: parsed})
        lab.advance(0)
    else:
        lab.apply({name: parsed})


def member(lab: Lab, name: str, value: str, on: bool) -> None:
    """Tick or untick one of a setting's several values."""
    now = features_of(lab.scene) if name == "features" else getattr(lab.scene, name)
    one = set(SETTINGS[name].kind.read(value))
    members = tuple(sorted(set(now) | one if on else set(now) - one))
    if name == "features" and not members:
        lab.sent.pop("value:features", None)  # Tick it again.
        raise InputError("The neuron needs at least one feature.")
    lab.apply({name: members})


def panel(lab: Lab, value: str) -> None:
    """Open a tab, or close the one that is open."""
    lab.apply({"panel": "" if lab.scene.panel == value else value})


def offer(lab: Lab) -> None:
    """Take the data that an unsuited view offers, and stay in that view."""
    if data := lab.picture("figure").offer:
        lab.record(replace(carried_over(lab.scene, preset(data)), view=lab.scene.view))


def swap_sides(lab: Lab) -> None:
    lab.apply({"weights": (-lab.subject.w, -lab.subject.b)})


def relabel(lab: Lab) -> None:
    lab.record(point_edits.relabelled(lab.scene, _selected(lab)))


def delete(lab: Lab) -> None:
    lab.record(point_edits.deleted(lab.scene, _selected(lab)))
    deselect(lab)


def deselect(lab: Lab) -> None:
    lab.apply({"selected": -1, "probe": ()})
    if not lab.stage.held[0]:
        lab.outbox["focus"] = "figure"  # The card that had the focus is gone.


def next_point(lab: Lab, value: str) -> None:
    """Select the point after the selected one, or with "-1" the one before."""
    problem = lab.subject.problem
    index = problem.index_of(lab.scene.selected)
    if len(problem.rows):
        index = min(int(value), 0) if index is None else index + int(value)
        lab.apply({"selected": int(problem.rows[index % len(problem.rows)])})


def undo(lab: Lab) -> None:
    lab.player.stop()
    lab.history.undo()
    lab.advance(0)


def redo(lab: Lab) -> None:
    lab.player.stop()
    lab.history.redo()
    lab.advance(0)


def carried_over(old: Scene, new: Scene) -> Scene:
    """A scene with other data, seen as the old one was unless it asks otherwise."""
    new = replace(new, **{name: getattr(old, name) for name in CARRIED})
    view = old.view if new.view == Scene.view and not old.lesson else new.view
    hide = () if old.lesson else old.hide
    return consistent(replace(new, view=view, panel=new.panel or old.panel, hide=hide))[0]


def _weight(lab: Lab, index: int | None, value: float) -> None:
    w, b = lab.subject.w.copy(), lab.subject.b
    if index is None:
        b = value
    elif 0 <= index < len(w):
        w[index] = value
    scene = with_neuron(lab.scene, w, b)
    # With b = 0, angles are measured from the origin: the arrow goes back there.
    lab.record(replace(scene, anchor=()) if index is None and not value else scene)


def _selected(lab: Lab) -> int:
    if "tools" in lab.scene.hide:
        raise InputError("The points can't be edited in this scene.")
    if lab.scene.selected < 0:
        raise InputError("Select a point first.")
    return lab.scene.selected
