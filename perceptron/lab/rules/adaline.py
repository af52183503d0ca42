"""Adaline in the lab: descent in the words of the textbooks that have it."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import Model
from perceptron.core.rule import adaline
from perceptron.core.text.numerals import factor, num
from perceptron.core.training.adaline_run import THRESHOLDS, AdalineRun, adaline_model, safe_rate
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node
from perceptron.lab.rules import arithmetic, in_words, starter_code
from perceptron.lab.rules.base import Control
from perceptron.lab.rules.gradient import GradientRule
from perceptron.lab.rules.in_words import Method
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.setting_types import Mend
from perceptron.lab.state.trace import Step

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene


class AdalineRule(GradientRule):
    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        return AdalineRun(*problem.examples, theta, **self.arguments(scene))

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        return adaline_model(theta, scene.value("targets"))

    def controls(self, scene: Scene) -> list[Control]:
        return [Control("targets", "Targets"), *super().controls(scene)[2:]]

    def mends(self, scene: Scene) -> Iterator[Mend]:
        yield from ()

    def safe_rate(self, scene: Scene) -> float:
        """The usual rate of 1 nearly always diverges. Take a power of ten that can't."""
        return max(1e-12, safe_rate(problem_of(scene).examples[0]))

    def source(self) -> str:
        return inspect.getsource(adaline)

    def by_hand(self, scene: Scene, model: Model) -> Method:
        lines: list[Node] = ["The output is z itself.", in_words.update(scene, "+", "(t − z)")]
        if self.in_batches(scene):
            lines.append(
                "Work it out for every point at the same weights, and make the mean change."
            )
        return Method("t", lines)

    def starter(self, scene: Scene) -> str:
        return starter_code.descending(
            scene.rate, "z", -1 if scene.value("targets") == "pm" else 0, "o - t"
        )

    def about(self, scene: Scene, problem: Problem) -> str:
        threshold = THRESHOLDS[scene.value("targets")]
        return (
            f"It fits the score z to the target t, 1 or {num(2 * threshold - 1)}, by descent on"
            f" ½(t − z)², and predicts by whether z ≥ {num(threshold)}. At a low enough rate it"
            " ends close to the least-squares line."
        )

    def update_name(self, scene: Scene) -> str:
        return "−rate·gradient" if self.in_batches(scene) else "rate·(t − z)·{x}"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        if step.visit is None:
            return super().update_in_brief(scene, step)
        size = scene.rate * (step.visit.target - step.visit.score)
        return f"+{num(size, 3)}x" if size > 0 else f"{num(size, 3)}x"

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        if (visit := step.visit) is None:
            return super().explain(scene, subject, step)
        error, along = visit.target - visit.score, np.append(visit.x, float(scene.bias))
        difference = f"{num(visit.target)} − {factor(visit.score)}"
        return [
            arithmetic.visited(visit, f"error t − z = {difference} = {num(error)}."),
            *arithmetic.assignments(step, 1, [scene.rate, error], along, scene.bias),
        ]

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import descent  # Downloaded on demand.

        scene = stretch.scene.having(activation="identity", loss="squared")
        learning = yield from descent.learning(stretch._replace(scene=scene), self)
        if not (threshold := THRESHOLDS[scene.value("targets")]):
            return learning
        return learning._replace(targets=(0.0, 1.0), scores=f"{learning.scores} - {threshold}")


RULE = AdalineRule()
