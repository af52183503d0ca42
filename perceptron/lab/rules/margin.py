"""The margin rule in the lab."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import LinearModel, Model
from perceptron.core.rule import PerceptronRun, margin
from perceptron.core.text.numerals import num
from perceptron.core.training.run import Run
from perceptron.lab.markup import Node
from perceptron.lab.rules import arithmetic, in_words, starter_code
from perceptron.lab.rules.base import Control, Ending
from perceptron.lab.rules.in_words import Method
from perceptron.lab.rules.mistake_driven import MistakeDrivenRule
from perceptron.lab.state.setting_types import write_number
from perceptron.lab.state.trace import Step, Visit

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene


class MarginRule(MistakeDrivenRule):
    plain: ClassVar[Any] = margin

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        arguments = self.arguments(scene)
        arguments["margin"] = arguments.pop("score_margin")
        return PerceptronRun(*problem.examples, theta, **arguments)

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        return LinearModel(theta, signed=scene.outputs == "pm", margin=scene.value("score_margin"))

    def controls(self, scene: Scene) -> list[Control]:
        return [Control("score_margin", "Margin"), *super().controls(scene)[1:]]

    def from_library(self, options: dict[str, Any], updates: int | None) -> dict[str, Any]:
        rate = options["rate"] * (2 if options["form"] == "plus-minus" else 1)
        own = {"rate": rate, "score_margin": float(options["margin"])}
        return super().from_library(options | {"margin": 0}, updates) | own

    def by_hand(self, scene: Scene, model: Model) -> Method:
        when = f"Update only if y·z ≤ {num(model.margin, 15)}."
        return Method("y", [in_words.output(model), when, in_words.update(scene, "+", "y")])

    def starter(self, scene: Scene) -> str:
        return starter_code.adding(
            f"y * z <= {write_number(scene.value('score_margin'))}", scene.rate
        )

    def about(self, scene: Scene, problem: Problem) -> str:
        return (
            f"It updates whenever y·z ≤ {num(scene.value('score_margin'))}. The margin is a score,"
            " so the band narrows as w grows: a lower rate leaves it wider."
        )

    def update_name(self, scene: Scene) -> str:
        return "rate·y·{x}"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        sign = "+" if step.visit and step.visit.target > 0 else "−"
        update = f"{sign}x" if scene.rate == 1 else f"{sign}{num(scene.rate)}x"
        right = step.visit and step.visit.output == step.visit.target
        return f"too close: {update}" if right else update

    def why_update_when_right(self, scene: Scene) -> str:
        return (
            f"But it is too close: y·z is not above the margin, {num(scene.value('score_margin'))}."
        )

    def assignments(self, scene: Scene, step: Step, visit: Visit) -> list[Node]:
        y, along = 1.0 if visit.target > 0 else -1.0, np.append(visit.x, float(scene.bias))
        return arithmetic.assignments(step, 1, [scene.rate, y], along, scene.bias)

    def ending(self, end: Ending) -> str:
        words, subject = super().ending(end), end.subject
        if end.run.outcome != "converged" or not subject.norm:
            return words
        reach = subject.model.margin / subject.norm
        return f"{words} No training point is within margin/‖w‖ = {num(reach, 3)} of the boundary."

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import mistake_driven  # Downloaded on demand.

        written = mistake_driven.with_margin(
            stretch.scene.rate, stretch.scene.value("score_margin")
        )
        return mistake_driven.learning(stretch, written, "mistake")


RULE = MarginRule()
