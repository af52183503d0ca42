"""Whether a lesson's challenge is met.

A goal is a table. Each key is a setting or one of `MEASURES`, and its value is what that must
equal, or `{min = …, max = …}` with either end left out.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron.core.geometry import angle_from, foot
from perceptron.figures.subject import Subject
from perceptron.lab.lessons.course import Page
from perceptron.lab.state.scene import Scene

SAME_DATA = ("data", "n", "edits", "features", "derived", "positive", "negative", "layer", "test")
"""A challenge can't be met by changing these, unless its goal names them."""


def _score(subject: Subject) -> float:
    return float(subject.scores_of(subject.chosen.x)[0]) if subject.chosen else math.nan


def _angle(subject: Subject) -> float:
    if not (subject.chosen and subject.norm):
        return math.nan
    nearest = foot(np.zeros_like(subject.w), subject.w, subject.b)
    degrees = angle_from(nearest, subject.chosen.x, subject.w)
    return math.nan if degrees is None else degrees


def _margin(subject: Subject) -> float:
    lowest = float((subject.problem.y * subject.z).min(initial=math.inf))
    return lowest / subject.norm if subject.norm else math.nan


def _converged(subject: Subject) -> bool:
    run = subject.run
    return run is not None and run.outcome == "converged" and subject.step == run.length


def _test_accuracy(subject: Subject) -> float:
    wrong = subject.wrong[~subject.problem.train]
    return 1 - float(wrong.mean()) if len(wrong) else math.nan


def _original(index: int) -> Callable[[Subject], float]:
    return lambda s: float(s.problem.scaler.original_weights(s.theta)[0, index])


MEASURES: dict[str, Callable[[Subject], object]] = {
    "mistakes": lambda s: len(s.mistakes),
    "w1": lambda s: s.w[0],
    "w2": lambda s: s.w[1],
    "b": lambda s: s.b,
    "heading": lambda s: math.degrees(math.atan2(s.w[1], s.w[0])) if s.norm else math.nan,
    "score": _score,
    "angle": _angle,
    "own_margin": _margin,
    "converged": _converged,
    "test_accuracy": _test_accuracy,
    "original_w1": _original(0),
    "original_w2": _original(1),
    "original_b": _original(-1),
}


def is_met(page: Page, opening: Scene, scene: Scene, subject: Subject) -> bool:
    """`opening` is the scene that the page began with."""
    fixed = (name for name in SAME_DATA if name not in page.goal)
    if bool(scene.own) != bool(opening.own) or any(
        getattr(scene, n) != getattr(opening, n) for n in fixed
    ):
        return False
    return all(
        _agrees(MEASURES[name](subject) if name in MEASURES else getattr(scene, name), wanted)
        for name, wanted in page.goal.items()
    )


def _agrees(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        return bool(wanted.get("min", -math.inf) <= value <= wanted.get("max", math.inf))
    if isinstance(wanted, str | bool):
        return bool(value == wanted)
    return math.isclose(value, wanted, rel_tol=1e-9, abs_tol=1e-9)
