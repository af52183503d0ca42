"""The numbers that a part can ask for, each worked out from the part's own scene."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from perceptron.core.margin import verdict
from perceptron.figures.subject import Subject
from perceptron.lab.exercises import scenes
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.lessons.goals import MEASURES, Attempt
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError


class Quantity(NamedTuple):
    title: str
    value: Callable[[Scene, Attempt], float]
    of_a_point: bool = False


def _updates(scene: Scene, _: Attempt) -> float:
    run = scenes.followed(scene, scenes.MOST_STEPS + 1)
    if run.outcome != "converged":
        raise InputError("this run doesn't converge")
    return run.updates_at(run.length)


def _separable(subject: Subject) -> verdict.Verdict:
    if not verdict.has_two_sides(subject.problem):
        raise InputError("it needs points of exactly two classes")
    found = verdict.of(subject.problem, subject.look.bias)
    if not found.widest.separable:
        raise InputError("no line separates these points")
    return found


def _bound(_: Scene, attempt: Attempt) -> float:
    found = _separable(attempt.subject).mistake_bound
    return found[2] if found else math.nan


def _measured(name: str) -> Callable[[Scene, Attempt], float]:
    def value(_: Scene, attempt: Attempt) -> float:
        if not attempt.subject.linear:
            raise InputError("it needs a rule with a flat boundary")
        return float(MEASURES[name].value(attempt))

    return value


QUANTITIES = {
    "updates": Quantity("The count of updates until it converges", _updates),
    "distance": Quantity(
        "The point’s distance from the boundary",
        lambda scene, attempt: abs(_measured("distance")(scene, attempt)),
        of_a_point=True,
    ),
    "score": Quantity("The point’s score", _measured("score"), of_a_point=True),
    "own_margin": Quantity("This boundary’s margin", _measured("own_margin")),
    "margin": Quantity("The widest margin", lambda _, a: _separable(a.subject).widest.margin),
    "bound": Quantity("The mistake bound (R/γ)²", _bound),
}


def right_number(part: Part) -> float:
    """The number that a part asks for, or an InputError that says why there is none."""
    found = _remembered(part.scene, part.quantity, part.point)
    if isinstance(found, str):
        raise InputError(found)
    return found


@lru_cache(maxsize=64)
def _remembered(link: str, name: str, point: int | None) -> float | str:
    """The number, or why there is none. That is returned, not raised, so that it is cached too."""
    try:
        return _worked_out(QUANTITIES[name], scenes.opening_of(link), point)
    except InputError as error:
        return str(error)


def _worked_out(quantity: Quantity, scene: Scene, point: int | None) -> float:
    attempt = Attempt.at(scenes.subject_of(scene), point)
    if quantity.of_a_point and attempt.x is None:
        raise InputError("no point is selected in its scene")
    if not math.isfinite(value := quantity.value(scene, attempt)):
        raise InputError("it is undefined in this scene")
    return value
