"""Gradient descent in the lab: its options, its words and its script."""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from perceptron.core.activations import ACTIVATIONS, LOSSES
from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.descent import DescentRun
from perceptron.core.model import LinearModel, Model
from perceptron.core.rule import gradient
from perceptron.core.text.numerals import num, vector
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, paragraph
from perceptron.lab.rules import arithmetic, in_words, starter_code
from perceptron.lab.rules.base import Control, Ending, Rule
from perceptron.lab.rules.descent_endings import ENDINGS
from perceptron.lab.rules.in_words import Method
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.setting_types import Mend
from perceptron.lab.state.trace import Step

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene

LARGE = 200
"""Features are too large for the usual rate when ‖x‖² averages more than this."""


class GradientRule(Rule):
    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        X, targets = problem.examples[0], _targets(scene, problem)
        return DescentRun(X, targets, theta, **self.arguments(scene))

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        activation, loss = scene.value("activation"), scene.value("loss")
        return LinearModel(theta, tie="positive", activation=activation, loss=loss)

    def in_batches(self, scene: Scene) -> bool:
        return bool(scene.value("batch"))

    def controls(self, scene: Scene) -> list[Control]:
        losses = [n for n, loss in LOSSES.items() if scene.value("activation") in loss.activations]
        controls = [
            Control("activation", "Activation", tuple(ACTIVATIONS)),
            Control("loss", "Loss", tuple(losses)),
        ]
        if not self.in_batches(scene):
            controls.append(Control("order", "Examples", ("cyclic", "shuffle")))
        return [*controls, Control("batch", "Batch: all examples in one step")]

    def mends(self, scene: Scene) -> Iterator[Mend]:
        if scene.value("activation") not in ACTIVATIONS:
            yield Mend("activation", "sigmoid", "only hidden neurons can have that one")
        elif scene.value("activation") not in LOSSES[scene.value("loss")].activations:
            yield Mend("loss", "squared", "the log loss needs the sigmoid")

    def suited_rate(self, scene: Scene) -> float | None:
        """A step moves its example's score by rate·‖x‖² times the loss's slope.

        With large features, a rate of 1 throws every score to where the activation is flat.
        """
        if safe := self.safe_rate(scene):
            return safe
        X = problem_of(scene).examples[0]
        size = min(float(np.vdot(X, X)) / max(len(X), 1), 1e13)
        return 10.0 ** math.floor(math.log10(10 / size)) if size > LARGE else None

    def offers_outputs(self, scene: Scene) -> bool:
        return False

    def source(self) -> str:
        return inspect.getsource(gradient)

    def by_hand(self, scene: Scene, model: Model) -> Method:
        output, slope = in_words.CURVES[scene.value("activation")]
        slope = "o − t" if scene.value("loss") == "log" else slope
        gradient = "δ·x for w, and δ for b" if scene.bias else "δ·x"
        lines: list[Node] = [
            f"The output is {output}.",
            f"The loss rises with z by δ = {slope}, so its gradient is {gradient}.",
        ]
        if self.in_batches(scene):
            mean = "Average the gradients of all the points, and subtract rate times that mean."
            return Method("t", [*lines, mean])
        return Method("t", [*lines, in_words.update(scene, "−", "δ")])

    def starter(self, scene: Scene) -> str:
        output, low, slope = starter_code.CURVES[scene.value("activation")]
        return starter_code.descending(
            scene.rate, output, low, "o - t" if scene.value("loss") == "log" else slope
        )

    def about(self, scene: Scene, problem: Problem) -> str:
        f = ACTIVATIONS[scene.value("activation")]
        cost = "−t·ln o − (1 − t)·ln(1 − o)" if scene.value("loss") == "log" else "½(o − t)²"
        loss = f"The loss is {cost}, for the example visited."
        if self.in_batches(scene):
            loss = f"The loss is {cost}, averaged over the examples."
        if problem.kind == "numeric":
            return f"{loss} Here o is the output, and t is the number to predict."
        return f"{loss} Here o is the output, and t is {num(f.high)} or {num(f.low)} by class."

    def update_name(self, scene: Scene) -> str:
        return "−rate·gradient"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        return "−∇" if scene.rate == 1 else f"−{num(scene.rate)}∇"

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        lines = []
        if visit := step.visit:
            numbers = f"z = {num(visit.score)}, o = {num(visit.output)}, t = {num(visit.target)}."
            lines.append(arithmetic.visited(visit, numbers))
        if (slope := step.gradient) is not None:
            words = f"Gradient: {vector(slope[:-1])} for w, and {num(slope[-1])} for b."
            lines.append(paragraph(words if scene.bias else f"Gradient: {vector(slope[:-1])}."))
            lines += arithmetic.assignments(step, -1, [scene.rate], slope, scene.bias)
        if ACTIVATIONS[subject.activation].flat:
            lines.append(paragraph("The activation's slope is 0, so every gradient is 0 too."))
        return lines

    def ending(self, end: Ending) -> str:
        return ENDINGS[end.run.outcome or "limit"](end)

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import descent  # Downloaded on demand.

        return descent.learning(stretch, self)


def _targets(scene: Scene, problem: Problem) -> Floats:
    activation = ACTIVATIONS[scene.value("activation")]
    return problem.targets(activation.low, activation.high)


RULE = GradientRule()
