"""A whole run as a series of moments, one an update, for a page of small figures or a film."""

from dataclasses import replace
from typing import NamedTuple

from perceptron.core.model import LinearModel
from perceptron.core.slices import Steps
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.highlights import choose_updates
from perceptron.core.training.run import Run
from perceptron.figures.views.plane.framing import framed
from perceptron.lab.lab import Lab
from perceptron.lab.sharing import hidden
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.timeline import SLICE

FURTHEST = 10_000
"""A run is followed for this many updates, or as far as the step on show if that is further."""

ENDINGS = {
    "converged": "The run has converged.",
    "settled": "The run has settled: each pass ends where it began.",
    "stalled": "The run has stalled: the gradient has vanished.",
    "limit": "The run has stopped at its limit of passes.",
    "diverged": "The run has diverged: its numbers grew too large.",
    "flat": "The run can't move: the activation has no slope.",
    "unrun": "The code has not been run.",
    "cut": "The run was cut short.",
}


class Storyboard(NamedTuple):
    scenes: list[Scene]
    """The start, and then the scene just after each chosen update."""
    end: Scene | None
    """The run's last step, if the run was followed that far."""
    note: str
    """What has been left out, if anything has."""


def run_of(lab: Lab) -> Run:
    return lab.timeline.run_to_show(lab.scene)


def check_it_moves(scene: Scene, canvas: str = "figure") -> None:
    if canvas == "figure" and scene.chart == "runs":
        raise InputError(
            "This follows one run, and the chart is of many. Tap a run, or close the chart."
        )


def storyboard(lab: Lab, most: int) -> Steps[Storyboard]:
    """At most `most` updates of the lab's run, which is computed as far as they need."""
    hidden.check(lab.scene, "run")
    scene, run = lab.scene.having(measure=False), run_of(lab)
    furthest = max(FURTHEST, run.updates_at(lab.subject.step))
    while not run.outcome and (made := run.updates_at(run.length)) <= furthest:
        yield max(made / furthest, run.length / (scene.passes * run.pass_length))
        run.advance(None, SLICE)
    made = run.updates_at(run.length)
    steps, note = choose_updates(run, min(made, furthest), most)
    if made > furthest:
        note += " The run goes on after those."
    subject = lab.subject
    if subject.linear and subject.problem.width <= 2 and not scene.window:
        models = (LinearModel(run.theta_at(step)) for step in (0, *steps))
        stages = [replace(subject, model=model) for model in models]
        scene = scene.having(window=framed(subject, stages).look.window)
    end = scene.having(step=run.length) if made <= furthest else None
    return Storyboard([scene.having(step=step) for step in (0, *steps)], end, note)


def caption(lab: Lab) -> tuple[str, str]:
    """Which moment a lab is showing, and its weights."""
    scene, subject, run = lab.scene, lab.subject, lab.subject.run
    moment = "Start"
    if run and subject.event:
        moment = f"Update {run.updates_at(subject.step):,}" if subject.event.updated else "End"
        if subject.event.updated and subject.visited is not None:
            moment += f", on point {subject.problem.numbers[subject.visited]:,}"
    if hidden.may_tell(scene, "count") and subject.problem.kind != "numeric":
        moment += f": {count(len(subject.mistakes), 'mistake')}"
    if not subject.linear or not hidden.may_tell(scene, "equation"):
        return moment, ""
    bias = f", b = {num(subject.b)}" if scene.bias else ""
    whose = f"{subject.problem.class_names[scene.neuron]}: " if scene.layer else ""
    return moment, f"{whose}w = {vector(subject.w, most=4)}{bias}"
