"""The averaged perceptron in the lab."""

from __future__ import annotations

import inspect
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import LinearModel, Model
from perceptron.core.rule import averaged
from perceptron.core.text.precision import precision_for
from perceptron.core.training.averaged_run import AveragedRun
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, coloured, formula, paragraph
from perceptron.lab.rules.averaged_and_voted import RememberingRule
from perceptron.lab.rules.in_words import Method
from perceptron.lab.state.trace import Step

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene


class AveragedRule(RememberingRule):
    predictor = "average"

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        return AveragedRun(*problem.examples, theta, **self.arguments(scene))

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        last = cast(LinearModel, super().model(scene, theta, run, step))
        if not (isinstance(run, AveragedRun) and step):
            return last
        return replace(last, theta=run.average_at(step), last=theta)

    def source(self) -> str:
        return inspect.getsource(averaged)

    def by_hand(self, scene: Scene, model: Model) -> Method:
        target, lines, _ = super().by_hand(scene, model)
        return Method(target, [*lines, "At the end, find the mean of the weights after each step."])

    def about(self, scene: Scene, problem: Problem) -> str:
        return (
            "It trains as the perceptron rule does, and the trace has those weights. It predicts"
            " with the mean of the weights held after each visit."
        )

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        if scene.lesson:  # Its page has room for the update alone.
            return super().explain(scene, subject, step)
        mean, visits = subject.theta[0], step.number
        earlier = (visits - 1) * cast(AveragedRun, subject.run).average_at(visits - 1)[0] + 0.0
        digits = precision_for(([[earlier[0]], [step.after[0]]], float(visits * mean[0])))
        lines = [paragraph("The average is (the sum so far + these weights) / visits.")]
        for name in ("w", "b") if scene.bias else ("w",):
            so_far, now, result = (
                digits.vector(theta[:-1]) if name == "w" else digits.factor(theta[-1])
                for theta in (earlier, step.after, mean)
            )
            working = f"{name}: ({so_far} + {now}) / {visits:,} = "
            lines.append(formula(working, coloured(name, result)))
        return super().explain(scene, subject, step) + lines

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import averaged_and_voted  # Downloaded on demand.

        return averaged_and_voted.averaged(stretch)


RULE = AveragedRule()
