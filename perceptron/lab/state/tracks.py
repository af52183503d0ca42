"""Following a run of any rule, and measuring its errors along the way, a slice at a time."""

import math
from functools import cached_property
from time import perf_counter
from typing import Self

import numpy as np

from perceptron.core.data.problem import Problem
from perceptron.core.model import Model
from perceptron.core.text.numerals import round_step
from perceptron.core.training.run import Run
from perceptron.figures.comparison import Curve
from perceptron.lab.rules import RULES
from perceptron.lab.state.derived import problem_of, start_of
from perceptron.lab.state.scene import Scene

MOMENTS = 50
"""How many places along a chart are measured."""

Errors = tuple[float, float]
"""On the training points and on the test points. It is NaN where there are none."""


def errors_of(model: Model, problem: Problem) -> Errors:
    with np.errstate(all="ignore"):  # A run that diverges has an infinite loss.
        z = model.scores(problem.X)
        if problem.kind == "numeric":
            costs = (model.outputs(z[:, 0]) - problem.y) ** 2 / 2
        else:
            costs = model.classes(z) != problem.classes
        training, test = costs[problem.train], costs[~problem.train]
        return (
            float(training.mean()) if len(training) else math.nan,
            float(test.mean()) if len(test) else math.nan,
        )


def spacing(passes: int, pass_length: int) -> int:
    """Steps from one measurement to the next, on a chart of so many passes."""
    return max(1, int(round_step(passes) * pass_length) // MOMENTS)


class Track:
    """A run, and its errors at the steps that have been asked about."""

    def __init__(self, scene: Scene, problem: Problem, run: Run | None) -> None:
        self.scene, self.problem, self.run = scene, problem, run
        self.result: tuple[Model, Errors] | None = None
        """At the scene's step, once `catch_up` has got there."""
        self._rule = RULES[scene.rule]
        self._errors: dict[tuple[int, bool], Errors] = {}

    @classmethod
    def of(cls, scene: Scene) -> Self:
        problem, rule = problem_of(scene), RULES[scene.rule]
        run = rule.run(scene, problem, start_of(scene)) if len(problem.training) else None
        return cls(scene, problem, run)

    @property
    def is_unrun(self) -> bool:
        """Whether it is the user's code, and waits for them to press Run."""
        return bool(self.run and self.run.outcome == "unrun")

    @property
    def step(self) -> int:
        """The scene's step or, in place of 0, the end; or as near to it as the run has got."""
        return min(self.scene.step or self.run.length, self.run.length) if self.run else 0

    @property
    def passes(self) -> int:
        return self.run.epoch_at(self.step) if self.run else 0

    @cached_property
    def has_pocket(self) -> bool:
        return bool(self.run and self._rule.pocket(self.run, 0, 0))

    @cached_property
    def loss(self) -> str | None:
        """The loss that it descends, if any."""
        return self._rule.model(self.scene, start_of(self.scene), None, 0).loss

    def catch_up(self, seconds: float) -> None:
        """Train for a while, toward the result."""
        run, goal = self.run, self.scene.step or None
        if run:
            run.advance(goal, seconds)
            if not run.outcome and run.length < (goal or math.inf):
                return
        if model := self._model_at(self.step, self.scene.pocket, seconds):
            self.result = model, errors_of(model, self.problem)

    def errors(self, end: int, passes: int, pocket: bool, deadline: float) -> tuple[Curve, bool]:
        """The curve up to a step, on a chart of so many passes, and whether there was time."""
        size = self.run.pass_length if self.run else 1
        end = min(end, passes * size)
        steps = [*range(0, end, spacing(passes, size)), end]
        errors = np.array(self._measure(steps, pocket, deadline)).reshape(-1, 2)
        test = None if self.problem.train.all() else errors[:, 1]
        curve = Curve(np.array(steps[: len(errors)]) / size, errors[:, 0], test)
        return curve, len(errors) == len(steps)

    def losses(self, end: int, passes: int) -> Curve:
        """The loss after each pass that has finished by a step."""
        assert self.run
        history = self.run.history(MOMENTS, min(passes, self.run.epoch_at(end)))
        losses, kept = np.append(history.start_loss, history.loss), history.steps <= end
        return Curve(np.append(0.0, history.epochs[kept]), losses[: 1 + kept.sum()], None)

    def _model_at(self, step: int, pocket: bool, seconds: float) -> Model | None:
        """The model at a step, or None if there wasn't time to find the pocket's weights."""
        scene, run, rule = self.scene, self.run, self._rule
        if run and pocket and (found := rule.pocket(run, step, seconds)):
            return rule.model(scene, found[0], None, 0) if found[2] else None
        return rule.model(scene, run.theta_at(step) if run and step else start_of(scene), run, step)

    def _measure(self, steps: list[int], pocket: bool, deadline: float) -> list[Errors]:
        """The errors at these steps, or at as many of the first as there is time for."""
        errors, fresh = [], False
        for step in steps:
            if (step, pocket) not in self._errors:
                left = deadline - perf_counter()
                if (fresh and left < 0) or not (model := self._model_at(step, pocket, left)):
                    break
                self._errors[step, pocket], fresh = errors_of(model, self.problem), True
            errors.append(self._errors[step, pocket])
        return errors
