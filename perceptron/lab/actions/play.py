"""The training controls."""

import math

from perceptron.core.training.run import Run
from perceptron.lab import glide
from perceptron.lab.lab import Lab
from perceptron.lab.player import step_back
from perceptron.lab.rules.base import Ending
from perceptron.lab.state.changes import change, with_theta
from perceptron.lab.state.setting_types import InputError


def step(lab: Lab) -> None:
    _run(lab)
    owed = 0 if lab.activity.player.playing else lab.activity.player.owed
    lab.activity.player.playing, lab.activity.player.owed = False, owed + 1
    lab.advance()


def back(lab: Lab) -> None:
    lab.activity.player.stop()
    start = lab.subject
    lab.apply({"step": step_back(_run(lab), start.step, lab.scene.stride)})
    lab.glide_from(start, glide.LONGEST)


def toggle(lab: Lab) -> None:
    """Play or pause. Playing a run that has ended starts it over."""
    run = _run(lab)
    if lab.activity.player.playing or lab.activity.player.owed or lab.scene.step > run.length:
        lab.activity.player.stop()
        lab.apply({"step": lab.subject.step})
        return
    if run.outcome and lab.scene.step >= run.length:
        lab.apply({"step": 0})
    lab.activity.player.playing, lab.activity.player.owed = True, 1.0
    lab.advance()


def finish(lab: Lab) -> None:
    _run(lab)
    lab.activity.player.playing, lab.activity.player.owed = False, math.inf
    lab.advance()


def seek(lab: Lab, value: str) -> None:
    lab.activity.player.stop()
    lab.apply({"step": int(value)})
    lab.advance()


def from_zero(lab: Lab) -> None:
    lab.record(lab.rule.from_zero(lab.scene))


def from_random(lab: Lab) -> None:
    lab.record(lab.rule.from_random(lab.scene))


def from_here(lab: Lab) -> None:
    lab.record(lab.here)


def retry(lab: Lab, value: str) -> None:
    """Take one of the remedies for how the run ended, and train again."""
    end = Ending(lab.scene, lab.subject, _run(lab), None)
    if lab.ended and int(value) < len(remedies := lab.rule.remedies(end)):
        lab.record(change(lab.scene, **remedies[int(value)].settings))
        lab.activity.player.playing = True
        lab.tell(focus="play")  # The button that had the focus is gone.
        lab.advance()


def from_pocket(lab: Lab) -> None:
    if lab.subject.pocket:
        lab.record(with_theta(lab.scene, lab.subject.pocket[0]))


def _run(lab: Lab) -> Run:
    if "learn" in lab.scene.hide:
        raise InputError("Training is switched off in this scene.")
    return lab.timeline.run_to_show(lab.scene)
