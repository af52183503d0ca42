"""The training controls."""

import math

import numpy as np

from perceptron.core import randomness
from perceptron.core.training.run import Run
from perceptron.lab.lab import Lab
from perceptron.lab.player import step_back
from perceptron.lab.state.changes import with_theta
from perceptron.lab.state.derived import run_of
from perceptron.lab.state.setting_types import InputError


def step(lab: Lab) -> None:
    _run(lab)
    owed = 0 if lab.player.playing else lab.player.owed
    lab.player.playing, lab.player.owed = False, owed + 1
    lab.advance(0)


def back(lab: Lab) -> None:
    lab.player.stop()
    lab.apply({"step": step_back(_run(lab), lab.subject.step, lab.scene.stride)})


def toggle(lab: Lab) -> None:
    """Play or pause. Playing a run that has ended starts it over."""
    run = _run(lab)
    if lab.player.playing or lab.player.owed or lab.scene.step > run.length:
        lab.player.stop()
        lab.apply({"step": lab.subject.step})
        return
    if run.outcome and lab.scene.step >= run.length:
        lab.apply({"step": 0})
    lab.player.playing, lab.player.owed = True, 1.0
    lab.advance(0)


def finish(lab: Lab) -> None:
    _run(lab)
    lab.player.playing, lab.player.owed = False, math.inf
    lab.advance(0)


def seek(lab: Lab, value: str) -> None:
    lab.player.stop()
    lab.apply({"step": int(value)})
    lab.advance(0)


def from_zero(lab: Lab) -> None:
    lab.record(with_theta(lab.scene, np.zeros_like(lab.subject.theta), factor=1.0))


def from_random(lab: Lab) -> None:
    """Weights between −1 and 1 that depend on the seed alone."""
    shape = lab.subject.theta.shape
    theta = (
        2 * randomness.uniform(lab.scene.seed, shape[0] * shape[1], stream=11).reshape(shape) - 1
    )
    lab.record(with_theta(lab.scene, theta.round(2), factor=1.0))


def from_here(lab: Lab) -> None:
    lab.record(with_theta(lab.scene, lab.subject.theta))


def from_pocket(lab: Lab) -> None:
    if lab.subject.pocket:
        lab.record(with_theta(lab.scene, lab.subject.pocket[0]))


def _run(lab: Lab) -> Run:
    if "learn" in lab.scene.hide:
        raise InputError("Training is switched off in this scene.")
    if run := run_of(lab.scene):
        return run
    raise InputError("There are no points to learn from. Add some first.")
