"""Whether the goal of a lesson or an exercise is met and, if it isn't, what is missing.

A goal is a list of conditions, each on a setting or one of `MEASURES`. They are checked in order.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.geometry import angle_from, foot
from perceptron.core.hyperplane import is_wrong, scores
from perceptron.core.text.numerals import num
from perceptron.figures.subject import Subject, UnsuitedError
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError

SAME_DATA = (
    *("data", "n", "seed", "gap", "noise", "d", "edits"),
    *("features", "derived", "positive", "negative", "layer", "units", "scale", "test"),
)
"""A goal can't be met by changing these, unless it names them or its part offers them."""
OF_A_POINT = ("x1", "score", "output", "distance", "angle")


class Lack(NamedTuple):
    slip: str
    words: str


OTHER_DATA = Lack("changed the data", "The data has been changed. Start this page again.")


class Attempt(NamedTuple):
    subject: Subject
    x: Floats | None
    """The point that the page is about: its own, or else the one that is chosen."""

    @classmethod
    def at(cls, subject: Subject, point: int | None) -> "Attempt":
        if point is None:
            return cls(subject, subject.chosen.x if subject.chosen else None)
        return cls(subject, subject.problem.X[point] if point < len(subject.problem.X) else None)


class Measure(NamedTuple):
    value: Callable[[Attempt], float | str]
    missing: str
    """What to say while it is off target. `{value}` stands for what it is now."""
    is_text: bool = False


def _score(attempt: Attempt) -> float:
    return math.nan if attempt.x is None else attempt.subject.score_of(attempt.x)


def _output(attempt: Attempt) -> float:
    model = attempt.subject.model
    return math.nan if attempt.x is None else float(model.classes(model.scores(attempt.x)))


def _distance(attempt: Attempt) -> float:
    return _score(attempt) / (attempt.subject.norm or math.nan)


def _angle(attempt: Attempt) -> float:
    subject, x = attempt
    if x is None or not subject.norm:
        return math.nan
    degrees = angle_from(foot(np.zeros_like(subject.w), subject.w, subject.b), x, subject.w)
    return math.nan if degrees is None else degrees


def _heading(attempt: Attempt) -> float:
    w = attempt.subject.w
    return math.degrees(math.atan2(w[1], w[0])) if w.any() else math.nan


def _margin(attempt: Attempt) -> float:
    subject = attempt.subject
    lowest = float((subject.problem.y * subject.z).min(initial=math.inf))
    return lowest / (subject.norm or math.nan)


def _updates(attempt: Attempt) -> float:
    run, step = attempt.subject.run, attempt.subject.step
    return run.updates_at(step) if run else 0


def _start_mistakes(attempt: Attempt) -> float:
    subject = attempt.subject
    theta = (subject.run.theta_at(0) if subject.run else subject.theta)[0]
    z = scores(subject.problem.X, theta[:-1], theta[-1])
    return int(is_wrong(z, subject.problem.y, subject.model.tie).sum())


def _converged(attempt: Attempt) -> bool:
    run = attempt.subject.run
    return run is not None and run.outcome == "converged" and attempt.subject.step == run.length


def _agrees_with(attempt: Attempt) -> str:
    """The built-in rule that a check has found the user's code to agree with."""
    return str(getattr(attempt.subject.run, "agrees_with", ""))


def _test_accuracy(attempt: Attempt) -> float:
    wrong = attempt.subject.wrong[~attempt.subject.problem.train]
    return 100 * int((~wrong).sum()) / len(wrong) if len(wrong) else math.nan


def _original(index: int, name: str) -> Measure:
    def weight(attempt: Attempt) -> float:
        subject = attempt.subject
        return float(subject.problem.scaler.original_weights(subject.theta)[0, index])

    return Measure(weight, f"In the original units, {name} is {{value}} so far.")


def _gate(node: int, name: str) -> Measure:
    def gate(attempt: Attempt) -> str:
        from perceptron.figures.views.network.layers import gates  # Downloaded on demand.

        if not attempt.subject.model.has_hidden_layers:
            raise InputError(f"this scene has no {name}")
        names = [*gates.names(attempt.subject).values()]
        return (names and names[node]) or "some other gate"

    return Measure(gate, f"So far, {name} is {{value}}.", is_text=True)


MEASURES = {
    "mistakes": Measure(lambda a: len(a.subject.mistakes), "The count of mistakes is {value}."),
    "w1": Measure(lambda a: float(a.subject.w[0]), "w₁ is {value}."),
    "w2": Measure(lambda a: float(a.subject.w[1]), "w₂ is {value}."),
    "b": Measure(lambda a: a.subject.b, "b is {value}."),
    "ratio": Measure(
        lambda a: float(a.subject.w[0]) / (float(a.subject.w[1]) or math.nan), "w₁/w₂ is {value}."
    ),
    "heading": Measure(_heading, "w points {value}° from the first axis."),
    "x1": Measure(lambda a: math.nan if a.x is None else float(a.x[0]), "x₁ is {value}."),
    "score": Measure(_score, "The score is {value}."),
    "output": Measure(_output, "The output is {value}."),
    "distance": Measure(_distance, "The distance from the line is {value}."),
    "angle": Measure(_angle, "The angle to w is {value}°."),
    "own_margin": Measure(_margin, "The nearest point is at {value} from the line."),
    "updates": Measure(_updates, "The rule has made no update here. Let it do the work."),
    "start_mistakes": Measure(
        _start_mistakes, "This line was right before any training. Start this page again."
    ),
    "converged": Measure(_converged, "Training has not converged."),
    "agrees_with": Measure(_agrees_with, "Press Check, and mend any slip.", is_text=True),
    "test_accuracy": Measure(_test_accuracy, "Of the test points, {value}% are right."),
    "h1_gate": _gate(0, "h₁"),
    "h2_gate": _gate(1, "h₂"),
    "output_gate": _gate(-1, "o"),
    "original_w1": _original(0, "w₁"),
    "original_w2": _original(1, "w₂"),
    "original_b": _original(-1, "b"),
}


def missing(part: Part, opening: Scene, scene: Scene, subject: Subject) -> Lack:
    """What stands between the scene and the part's goal. It has no words if the goal is met.

    `opening` is the scene that the part began with.
    """
    if has_other_data(part, opening, scene):
        return OTHER_DATA
    if not subject.linear and scene.rule != opening.rule:
        words = "This challenge needs a rule with a flat boundary. Start this page again."
        return Lack("another rule", words)
    if opening.hidden and not scene.hidden:
        return Lack(
            "no hidden layer", "This challenge needs a hidden layer. Start this page again."
        )
    if scene.bias > opening.bias and "bias" not in _free(part):
        return Lack("used a bias", "This is to be done without a bias. Start this page again.")
    attempt = Attempt.at(subject, part.point)
    for name, relation, wanted in part.goal:
        measure = MEASURES.get(name)
        try:
            value = measure.value(attempt) if measure else scene.value(name)
        except IndexError:
            raise InputError(f"this scene has no {name}") from None
        except UnsuitedError:
            raise InputError("this goal needs one flat boundary, and the scene has none") from None
        if isinstance(value, float) and math.isnan(value) and subject.linear and not subject.norm:
            return Lack("no weights", "With every weight at 0, there is no arrow and no line.")
        if not agrees(value, relation, wanted):
            usual = measure.missing if measure else f"The setting “{name}” is not as it should be."
            words = dict(part.missing).get(name, usual).replace("{value}", _written(value))
            return Lack(f"missed on {name}", words)
    return Lack("", "")


def has_other_data(part: Part, opening: Scene, scene: Scene) -> bool:
    free = _free(part)
    if not (opening.test or (not opening.own and CATALOGUE[opening.data].seeded)):
        free.add("seed")  # It only shuffles the order.
    fixed = (name for name in SAME_DATA if name not in free)
    return not _same_table(scene, opening) or any(scene.value(n) != opening.value(n) for n in fixed)


def _free(part: Part) -> set[str]:
    return {condition.name for condition in part.goal} | {name for name, _ in part.controls}


def _same_table(scene: Scene, opening: Scene) -> bool:
    if scene.own and opening.own:
        return all(np.array_equal(getattr(scene.own, p), getattr(opening.own, p)) for p in "Xy")
    return scene.own is opening.own


def _written(value: Any) -> str:
    if not isinstance(value, int | float):
        return str(value)
    return "undefined" if math.isnan(value) else num(value, 3)


def agrees(value: Any, relation: str, wanted: Any) -> bool:
    """Numbers that differ only by rounding count as equal."""
    if isinstance(wanted, str | bool):
        return bool(value == wanted)
    if math.isclose(value, wanted, rel_tol=1e-9, abs_tol=1e-9):
        return relation in ("is", "min", "max")
    return bool(
        value > wanted if relation in ("min", "over") else relation != "is" and value < wanted
    )
