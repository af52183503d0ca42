"""A figure or a chart to take away: still, with no handles, and on white unless asked otherwise."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import NamedTuple

from perceptron.core.slices import Steps
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.lab.canvases import draw_on
from perceptron.lab.lab import Lab
from perceptron.lab.sharing.hidden import may_tell
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.timeline import SLICE

Draw = Callable[[Pen], str]


class Choice(NamedTuple):
    """Which picture the user wants, and in which theme."""

    canvas: str
    theme: str


def on_offer(lab: Lab) -> dict[str, str]:
    """The canvases whose pictures can be saved, each with its title."""
    scene, offered = lab.scene, {"figure": "the main figure"}
    if scene.beside and (scene.view != "plane" or scene.chart):
        offered["companion"] = "the plane beside it"
    if may_tell(scene, "trace") and lab.subject.run:
        offered["history"] = "the training chart"
    if may_tell(scene, "run") and lab.subject.model.activation:
        offered["curve"] = "the activation curve"
    return offered


def chosen(lab: Lab) -> Choice:
    choices = lab.activity.exporting
    canvas = choices.get("picture", "figure")
    theme = "dark" if choices.get("dark") == "true" else "light"
    return Choice(canvas if canvas in on_offer(lab) else "figure", theme)


def still(lab: Lab, canvas: str = "figure", subject: Subject | None = None) -> Draw:
    """What draws a canvas's picture as it is now, or with another subject."""
    return partial(_draw, canvas, lab.scene, subject or lab.subject)


def lab_showing(scene: Scene, lab: Lab) -> Steps[Lab]:
    """A lab that nobody sees, caught up with a scene. It shares what `lab` has computed."""
    other = Lab()
    other.history.scene, other.timeline = scene.having(turn=False), copy(lab.timeline)
    run = other.timeline.run_of(scene) if scene.step else None
    while run and run.length < scene.step and not run.outcome:
        run.advance(scene.step, SLICE)
        yield run.length / scene.step
    while other.subject and other.timeline.pending:
        other.advance()
        yield 1.0
    return other


def _draw(canvas: str, scene: Scene, subject: Subject, pen: Pen) -> str:
    pen.live = False
    words = draw_on(canvas, scene, pen, subject)
    return words if may_tell(scene, "description") else ""
