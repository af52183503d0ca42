"""The passive-aggressive rule in the lab."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import LinearModel, Model
from perceptron.core.rule import passive_aggressive
from perceptron.core.text.numerals import factor, num
from perceptron.core.training.passive_aggressive_run import PassiveAggressiveRun
from perceptron.core.training.run import Run
from perceptron.lab.markup import Node, coloured, formula, paragraph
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


class PassiveAggressiveRule(MistakeDrivenRule):
    plain: ClassVar[Any] = passive_aggressive
    uses_rate = False

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        arguments = self.arguments(scene)
        del arguments["c"]
        return PassiveAggressiveRun(*problem.examples, theta, C=_cap(scene), **arguments)

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        signed = scene.outputs == "pm"
        return LinearModel(theta, tie="positive", signed=signed, margin=1.0, projects=True)

    def controls(self, scene: Scene) -> list[Control]:
        return [Control("c", "Largest τ (0: any)"), *super().controls(scene)[1:]]

    def from_library(self, options: dict[str, Any], updates: int | None) -> dict[str, Any]:
        cap = float(options["C"]) if options["C"] < math.inf else 0.0
        return super().from_library(options, updates) | {"c": cap}

    def by_hand(self, scene: Scene, model: Model) -> Method:
        tau = "(1 − y·z) / (‖x‖² + 1)" if scene.bias else "(1 − y·z) / ‖x‖²"
        cap = f", or {num(scene.value('c'), 15)} if that is less" if scene.value("c") else ""
        update = in_words.update(scene, "+", "y").replace("rate", "τ")
        return Method(
            "y", [in_words.output(model), f"Update only if y·z < 1. Let τ = {tau}{cap}.", update]
        )

    def starter(self, scene: Scene) -> str:
        tau = f"(1 - y * z) / ({'x @ x + 1' if scene.bias else 'x @ x or np.inf'})"
        if cap := scene.value("c"):
            tau = f"min({write_number(cap)}, {tau})"
        steps = f"    tau = {tau}", "    w = w + tau * y * x", "    b = b + tau * y"
        return starter_code.function("if y * z < 1 - 1e-9:  # 1, less rounding", *steps)

    def about(self, scene: Scene, problem: Problem) -> str:
        return (
            "It takes the smallest step, τ·y·x, that makes the point’s y·z equal to 1. The Weights"
            " view shows that as a projection, at a right angle when there is no bias."
        )

    def update_name(self, scene: Scene) -> str:
        return "τ·y·{x}"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        if step.visit is None:
            return ""
        return f"{'+' if step.visit.target > 0 else '−'}{num(_tau(scene, step.visit), 3)}x"

    def why_update_when_right(self, scene: Scene) -> str:
        return "But its y·z is less than 1."

    def assignments(self, scene: Scene, step: Step, visit: Visit) -> list[Node]:
        y, along = 1.0 if visit.target > 0 else -1.0, np.append(visit.x, float(scene.bias))
        if not (square := float(along @ along)):
            return [paragraph("With no bias, no step can change the score of x = 0.")]
        tau, length = _tau(scene, visit), "(‖x‖² + 1)" if scene.bias else "‖x‖²"
        named, numbers = f"(1 − y·z) / {length}", f"(1 − {factor(y * visit.score)}) / {num(square)}"
        if scene.value("c"):
            named, numbers = f"min(C, {named})", f"min({num(scene.value('c'))}, {numbers})"
        return [
            paragraph(f"The size of the step is τ = {named}."),
            formula(f"τ = {numbers} = ", coloured("focus", num(tau))),
            *arithmetic.assignments(step, 1, [tau, y], along, scene.bias),
        ]

    def at_the_limit(self, end: Ending) -> str:
        words = super().at_the_limit(end)
        if not end.wrong:
            return f"{words} Every training point is right, but some y·z are still under 1."
        if end.verdict and not end.verdict.can_converge("mistake"):
            return f"{words} No boundary separates the classes. A small largest τ calms the line."
        return words

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import mistake_driven  # Downloaded on demand.

        settings = {"C": _cap(stretch.scene), "bias": stretch.scene.bias}
        return mistake_driven.learning(
            stretch, mistake_driven.from_source(self.plain, settings), "positive"
        )


def _cap(scene: Scene) -> float:
    return float(scene.value("c") or math.inf)


def _tau(scene: Scene, visit: Visit) -> float:
    square = float(visit.x @ visit.x) + scene.bias
    shortfall = 1 - (visit.score if visit.target > 0 else -visit.score)
    return min(_cap(scene), shortfall / square) if square else 0.0


RULE = PassiveAggressiveRule()
