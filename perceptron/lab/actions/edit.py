"""Changing settings, weights and points through the controls."""

import re
from dataclasses import replace

from perceptron.core.text.numerals import sub
from perceptron.figures.subject import Remedy
from perceptron.lab.activity import Message
from perceptron.lab.lab import Lab
from perceptron.lab.sharing.links import preset
from perceptron.lab.state import point_edits
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.other_data import carried_over
from perceptron.lab.state.scene import SETTINGS
from perceptron.lab.state.setting_types import InputError, Text, could_become_number, read_number


def control(lab: Lab, name: str, value: str, typing: bool = False, label: str = "") -> None:
    """A control's text: of a setting, or of one weight ("w1", "w2", …, "b").

    While the user is `typing`, the start of a number, such as "-", is no cause for complaint.
    `label` is what the page calls the control.
    """
    if name == "data":
        choose_data(lab, value)
        return
    weight = re.fullmatch(r"w(\d+)|b", name)
    lab.authoring.overlong.pop(name, None)
    try:
        parsed = read_number(value) if weight else SETTINGS[name].kind.read(value)
    except InputError as error:
        if not weight and isinstance(kind := SETTINGS[name].kind, Text):
            lab.authoring.overlong[name] = value
            lab.apply({name: kind.read(value[: kind.most])})
            return
        title = sub("w", int(weight[1]) - 1) if weight and weight[1] else label or name
        text = f"“{title}” keeps its last good value: {error}."
        lab.activity.message = Message(text, name, typing and could_become_number(value))
        return
    if weight:
        _weight(lab, int(weight[1]) - 1 if weight[1] else None, parsed, name)
    elif name == "step":
        lab.activity.player.stop()
        lab.apply({name: parsed})
        lab.advance()
    elif name == "view":
        lab.apply({name: parsed, "chart": ""})
    elif name == "derived" and (why := consistent(lab.scene.having(derived=parsed))[1].get(name)):
        lab.activity.message = Message(f"The features stay as they are, since {why}.", name)
    else:
        lab.apply({name: parsed}, name)
    if not typing:
        lab.resend(name)


def source(lab: Lab, value: str) -> None:
    """The editor's text. It is no drag, so even on a slow device the reply is never behind it."""
    control(lab, "source", value, typing=True)


def finish_typing(lab: Lab) -> None:
    """The user has left a field, or pressed Enter in it."""
    lab.activity.message = lab.activity.message._replace(held_back=False)


def member(lab: Lab, name: str, value: str, on: bool) -> None:
    """Tick or untick one of a setting's several values."""
    now, one = set(lab.scene.value(name)), set(SETTINGS[name].kind.read(value))
    lab.apply({name: tuple(sorted(now | one if on else now - one))})
    if name == "hide" and "share" in one and on:
        lab.authoring.author = True
        lab.tell(author=True)


def panel(lab: Lab, value: str) -> None:
    """Open a tab, or close the one that is open."""
    lab.apply({"panel": "" if lab.scene.panel == value else value})
    if lab.scene.panel:
        lab.tell(reveal="tabs")


def chart(lab: Lab, value: str = "") -> None:
    """Open a chart in the view's place or, given none, bring the view back."""
    lab.apply({"chart": SETTINGS["chart"].kind.read(value)})
    lab.tell(reveal="view")


def escape(lab: Lab) -> None:
    """Let go of the selected point or else close a large chart, or else show the controls."""
    if lab.scene.chart and not (lab.scene.lesson or lab.sitting or lab.subject.chosen):
        chart(lab)
    elif lab.scene.bare and not lab.subject.chosen:
        bare(lab)
    else:
        deselect(lab)


def bare(lab: Lab) -> None:
    """Put away everything but the figure, or bring it all back."""
    lab.apply({"bare": not lab.scene.bare})
    lab.tell(focus="figure")


def offer(lab: Lab) -> None:
    """Take the change that would suit the scene to its view."""
    from perceptron.lab.state.offers import offer_for  # Downloaded on demand.

    refusal = lab.picture("figure").refusal
    if refusal and isinstance(refusal.needs, Remedy):
        lab.apply(refusal.needs.settings)
    elif refusal and refusal.needs:
        lab.record(offer_for(lab.scene, refusal.needs).taken(lab.here))


def swap_sides(lab: Lab) -> None:
    *w, b = -lab.rule.neuron(lab.here)
    lab.apply({"weights": (w, b)})


def relabel(lab: Lab) -> None:
    lab.record(point_edits.relabelled(lab.here, _selected(lab)))


def delete(lab: Lab) -> None:
    lab.record(point_edits.deleted(lab.here, _selected(lab)))
    deselect(lab)


def restore_points(lab: Lab) -> None:
    """Take back every edit to the points."""
    _check_unlocked(lab)
    lab.apply({"edits": ()})


def deselect(lab: Lab) -> None:
    lab.apply({"selected": -1, "probe": (), "sketch": ()})
    if not lab.canvases.held[0]:
        lab.tell(focus="figure")  # The card that had the focus is gone.


def next_point(lab: Lab, value: str) -> None:
    """Select the point after the selected one, or with "-1" the one before."""
    problem = lab.subject.problem
    index = problem.index_of(lab.scene.selected)
    if len(problem.rows):
        index = min(int(value), 0) if index is None else index + int(value)
        lab.apply({"selected": int(problem.rows[index % len(problem.rows)])})


def next_mistake(lab: Lab, value: str) -> None:
    """Select the first wrong point after the selected one, or with "-1" the last before it."""
    if not lab.scene.judged:
        raise InputError("An assessed exercise doesn't show mistakes.")
    rows = lab.subject.problem.rows[lab.subject.mistakes]
    if not len(rows):
        raise InputError("There is no mistake to show.")
    place = int(rows.searchsorted(lab.scene.selected + (value == "1"))) - (value != "1")
    lab.apply({"selected": int(rows[place % len(rows)])})


def undo(lab: Lab) -> None:
    lab.activity.player.stop()
    lab.history.undo()
    lab.advance()


def redo(lab: Lab) -> None:
    lab.activity.player.stop()
    lab.history.redo()
    lab.advance()


def choose_data(lab: Lab, value: str) -> None:
    """Data that holds the user's points comes back as it was left."""
    scene, name = lab.scene, value
    if name == ("own" if scene.own else scene.data) and not lab.address.unopened:
        return
    if left := lab.left.get(name):
        texts = {text: scene.value(text) or left.value(text) for text in ("title", "instructions")}
        lab.record(carried_over(scene, left).having(**texts))
    elif name != "own":
        lab.record(carried_over(scene, preset(SETTINGS["data"].kind.read(name))))


def _weight(lab: Lab, index: int | None, value: float, field: str) -> None:
    theta = lab.rule.neuron(lab.here)
    if index is None:
        theta[-1] = value
    elif 0 <= index < len(theta) - 1:
        theta[index] = value
    scene = lab.rule.with_neuron(lab.here, theta[:-1], theta[-1])
    # With b = 0, angles are measured from the origin: the arrow goes back there.
    lab.record(replace(scene, anchor=()) if index is None and not value else scene, field)


def _check_unlocked(lab: Lab) -> None:
    if "tools" in lab.scene.hide:
        raise InputError("The points can't be edited in this scene.")


def _selected(lab: Lab) -> int:
    _check_unlocked(lab)
    if lab.scene.selected < 0:
        raise InputError("Select a point first.")
    return lab.scene.selected
