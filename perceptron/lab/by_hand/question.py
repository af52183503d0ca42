"""One step of a run, put as a question: is there an update, and what are the new weights?"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Mask
from perceptron.core.text.numerals import sub
from perceptron.core.training.run import Event
from perceptron.figures.subject import Subject
from perceptron.lab.rules import RULES
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.trace import Step, step_of

Attempt = tuple[float, ...]
"""A student's answer to one step: the new w and then b, or nothing for "no update"."""

MOST_FEATURES, LARGEST_BATCH = 4, 24
MOST_DIGITS = 7
"""To which the numbers of a question are shown."""
TWO_DECIMALS = 0.0051
"""How far off a number may be for having been rounded."""


class Neuron(NamedTuple):
    name: str
    places: range
    """Where its weights are among a question's. The last is its bias."""

    def its(self, weight: str) -> str:
        """As in "w₁ of h₂", or just "w₁" where there is only one neuron."""
        return f"{weight} of {self.name}" if self.name else weight


class Question(NamedTuple):
    scene: Scene
    step: Step
    """What the rule does."""
    scores: Floats | None = None
    """Every output neuron's, for the point that is visited."""
    several: tuple[Neuron, ...] = ()
    """The neurons of a layer or a network."""
    batch: tuple[int, ...] = ()
    """The points of a batch, unless it takes all."""

    @property
    def neurons(self) -> tuple[Neuron, ...]:
        return self.several or (Neuron("", range(len(self.step.before))),)

    @property
    def is_bias(self) -> Mask:
        return np.isin(range(len(self.step.before)), [each.places[-1] for each in self.neurons])

    def fields_of(self, neuron: Neuron) -> dict[int, str]:
        """The places of a neuron's weights that the student gives, and their names."""
        *w, b = neuron.places
        names = {place: sub("w", index) for index, place in enumerate(w)}
        return names | ({b: "b"} if self.scene.bias else {})

    @property
    def change(self) -> Floats:
        return self.step.after - self.step.before

    @property
    def always_updates(self) -> bool:
        """Whether every step is an update, as in descent, so that there is nothing to decide."""
        return self.step.gradient is not None

    @property
    def updates(self) -> bool:
        return self.step.updated or self.always_updates

    @property
    def slack(self) -> float:
        """How far off an answer may be: two decimals, or less if those would hide the update."""
        rounding = min(TWO_DECIMALS, 0.05 * abs(self.change).max())
        return float(max(rounding, 1e-5 * abs(self.step.after).max()))

    def is_answered_by(self, attempt: Attempt) -> bool:
        if not (attempt and self.updates):
            return bool(attempt) == self.updates
        return bool((abs(attempt - self.step.after) <= self.slack).all())


def why_not_tabled(scene: Scene) -> str:
    """What keeps a scene's steps out of the table of a trace or a worksheet, if anything does."""
    problem = problem_of(scene)
    if scene.hidden:
        return "A table of steps is for one neuron. Choose another rule in the Training tab."
    if problem.kind == "layer":
        return "A table of steps is for one neuron. Untick “All classes” in the Data tab."
    if problem.width > MOST_FEATURES:
        return (
            f"A table of steps is for up to {MOST_FEATURES} features, and the neuron sees"
            f" {problem.width:,}. Choose fewer in the Data tab."
        )
    if RULES[scene.rule].in_batches(scene) and len(problem.training) > LARGEST_BATCH:
        return (
            f"A batch of {len(problem.training):,} points is too long to work by hand."
            f" Use at most {LARGEST_BATCH}, or untick “Batch” in the Training tab."
        )
    return "" if len(problem.training) else "There are no points to learn from. Add some first."


def question_of(scene: Scene, event: Event) -> Question:
    """A step of the scene's own run."""
    model = RULES[scene.rule].model(scene, event.before, None, 0)
    return Question(scene, step_of(Subject(problem_of(scene), model), event, 0), event.score)


def question_from(scene: Scene, theta: Floats, row: int | None) -> Question:
    """What the rule would do with any weights, at one training row or, in a batch, at all."""
    problem = problem_of(scene)
    if row is not None:
        problem = replace(problem, train=np.arange(len(problem.y)) == problem.training[row])
    run = RULES[scene.rule].run(scene.having(order="cyclic", passes=1), problem, theta[None])
    run.advance(1)
    if not run.length:
        raise InputError("The rule can't take a step from these weights.")
    return question_of(scene, replace(run.event_at(1), row=row))


def asked_again(question: Question, theta: Attempt) -> Question:
    """The same point, from other weights."""
    visit = question.step.visit
    return question_from(question.scene, np.array(theta), visit.row if visit else None)


def is_too_close_to_call(question: Question) -> bool:
    """Whether one neuron's weights, rounded as they are shown, would decide the other way."""
    if question.several or not RULES[question.scene.rule].has_weights:
        return False
    shown = tuple(float(f"{weight:.{MOST_DIGITS}g}") for weight in question.step.before)
    return asked_again(question, shown).updates != question.updates
