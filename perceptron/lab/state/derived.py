"""What follows from a scene: its data, its problem, its training run, the weights on show.

All are pure functions of the scene, remembered for as long as the settings that they need stay.
"""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE, Recipe
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import Framing, Problem, pose
from perceptron.core.descent import DescentRun
from perceptron.core.rule import PerceptronRun
from perceptron.core.training.run import Run
from perceptron.figures.subject import Look, Subject
from perceptron.lab.state.scene import Scene

SLICE = 0.004
"""Seconds of long work between two frames."""
SMALL = 5000
"""Numbers in a problem. Up to this, a run is cheap enough to set up before it is asked for."""


class Method(NamedTuple):
    """The settings that a run depends on."""

    w: tuple[float, ...]
    b: tuple[float, ...]
    bias: bool
    rule: str
    rate: float
    order: str
    tie: str
    form: str
    activation: str
    loss: str
    batch: bool
    passes: int
    seed: int


_look, _method = attrgetter(*Look._fields), attrgetter(*Method._fields)
_pose = lru_cache(maxsize=2)(pose)


def dataset_of(scene: Scene) -> Dataset:
    """The data before any edits."""
    return scene.own or _built_in(scene.data, Recipe(scene.n, scene.seed, scene.gap, scene.noise))


def features_of(scene: Scene) -> tuple[int, ...]:
    return scene.features or tuple(range(dataset_of(scene).width))


def problem_of(scene: Scene) -> Problem:
    framing = Framing(
        features_of(scene),
        scene.positive,
        scene.negative,
        scene.layer,
        scene.units,
        scene.derived,
        scene.scale,
        centre=scene.bias or not scene.scale,
        test=scene.test,
        seed=scene.seed if scene.test else 0,
    )
    return _pose(dataset_of(scene), scene.edits, framing)


def run_of(scene: Scene) -> Run | None:
    """None if there are no points to learn from."""
    problem = problem_of(scene)
    return _run(problem, Method(*_method(scene))) if len(problem.training) else None


def as_theta(w: tuple[float, ...], b: tuple[float, ...]) -> Floats:
    width = len(w) // len(b)
    return np.array([(*w[k * width : (k + 1) * width], bias) for k, bias in enumerate(b)])


def theta_of(scene: Scene) -> Floats:
    """The weights at the scene's step, or as near to it as the run has got."""
    run = run_of(scene) if scene.step else None
    return run.theta_at(min(scene.step, run.length)) if run else as_theta(scene.w, scene.b)


def subject_of(scene: Scene) -> Subject:
    small = problem_of(scene).X.size <= SMALL
    run = run_of(scene) if scene.step or (small and scene.panel == "learn") else None
    step = min(scene.step, run.length) if run else 0
    pocket = None
    if scene.pocket and step and isinstance(run, PerceptronRun):
        pocket = run.pocket_at(step, SLICE)
    return Subject(problem_of(scene), theta_of(scene), Look(*_look(scene)), run, step, pocket)


@lru_cache(maxsize=2)
def _built_in(name: str, recipe: Recipe) -> Dataset:
    return CATALOGUE[name].make(recipe)


@lru_cache(maxsize=1)
def _run(problem: Problem, method: Method) -> Run:
    return RULES[method.rule](problem, method)


def _perceptron(problem: Problem, method: Method) -> Run:
    return PerceptronRun(
        *problem.examples,
        as_theta(method.w, method.b),
        rate=method.rate,
        tie=method.tie,
        order=method.order,
        form=method.form,
        fit_intercept=method.bias,
        max_epochs=method.passes,
        seed=method.seed,
    )


def _gradient(problem: Problem, method: Method) -> Run:
    activation = ACTIVATIONS[method.activation]
    return DescentRun(
        problem.examples[0],
        problem.targets(activation.low, activation.high),
        as_theta(method.w, method.b),
        rate=method.rate,
        activation=method.activation,
        loss=method.loss,
        batch=method.batch,
        order=method.order,
        fit_intercept=method.bias,
        max_epochs=method.passes,
        seed=method.seed,
    )


RULES = {"perceptron": _perceptron, "gradient": _gradient}
