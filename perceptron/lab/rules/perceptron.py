"""The perceptron rule in the lab: its conventions, its words and its script."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.margin import verdict
from perceptron.core.model import LinearModel, Model
from perceptron.core.rule import PerceptronRun, perceptron
from perceptron.core.text.numerals import factor, num
from perceptron.core.training.run import Run
from perceptron.lab.markup import Node
from perceptron.lab.rules import arithmetic, in_words, starter_code
from perceptron.lab.rules.base import Control, Ending
from perceptron.lab.rules.in_words import Method
from perceptron.lab.rules.mistake_driven import MistakeDrivenRule
from perceptron.lab.state.trace import Step, Visit

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene

GLANCE = 0.02
"""Seconds to spend on seeing whether a bias would help."""


class PerceptronRule(MistakeDrivenRule):
    plain: ClassVar[Any] = perceptron
    has_mistake_bound = True

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        return PerceptronRun(*problem.examples, theta, **self.arguments(scene))

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        form = scene.value("form")
        signed = scene.outputs == "pm" if form == "yx" else form == "plus-minus"
        return LinearModel(theta, tie=scene.value("tie"), signed=signed)

    def controls(self, scene: Scene) -> list[Control]:
        shared = super().controls(scene)[len(self.options) :]
        return [Control("form", "Update"), Control("tie", "A score of 0"), *shared]

    def offers_outputs(self, scene: Scene) -> bool:
        return bool(scene.value("form") == "yx")

    def by_hand(self, scene: Scene, model: Model) -> Method:
        tie, form = scene.value("tie"), scene.value("form")
        low = "−1" if model.signed else "0"
        output = in_words.output(model)
        if form == "yx":
            return Method(
                "y", [output, in_words.on_a_mistake(scene, model), in_words.update(scene, "+", "y")]
            )
        when = "Update only if o differs from t."
        if tie == "mistake":
            when = f"Update if o differs from t, and also if z = 0 and t = 1: then use o = {low}."
        return Method("t", [output, when, in_words.update(scene, "+", "(t − o)")])

    def starter(self, scene: Scene) -> str:
        when = {
            "mistake": "y * z <= 0",
            "positive": "(1 if z >= 0 else -1) != y",
            "negative": "(1 if z > 0 else -1) != y",
        }[scene.value("tie")]
        return starter_code.adding(
            when, scene.rate * (2 if scene.value("form") == "plus-minus" else 1)
        )

    def about(self, scene: Scene, problem: Problem) -> str:
        if any(scene.w + scene.b):
            return ""
        return "From a zero start the rate only scales w and b: any rate makes the same updates."

    def update_name(self, scene: Scene) -> str:
        return "2·rate·y·{x}" if _stride(scene) == 2 else "rate·y·{x}"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        size = scene.rate * _stride(scene)
        sign = "+" if step.visit and step.visit.target > 0 else "−"
        update = f"{sign}x" if size == 1 else f"{sign}{num(size)}x"
        on_a_tie = step.visit and step.visit.output == step.visit.target
        return f"tie: {update}" if on_a_tie else update

    def label(self, scene: Scene, visit: Visit) -> str:
        if scene.value("form") == "yx":
            return super().label(scene, visit)
        return f"t = {num(visit.target)}"

    def why_update_when_right(self, scene: Scene) -> str:
        why = "But z = 0 is a tie, and this rule updates on every tie."
        if scene.value("form") == "yx":
            return why
        return f"{why} Here t − o = 0, so it takes the step that a mistake on this point would."

    def assignments(self, scene: Scene, step: Step, visit: Visit) -> list[Node]:
        error = _stride(scene) * (1.0 if visit.target > 0 else -1.0)
        written = factor(error)
        if scene.value("form") != "yx" and visit.output != visit.target:
            written = f"({num(visit.target)} − {factor(visit.output)})"
        along = np.append(visit.x, float(scene.bias))
        return arithmetic.assignments(step, 1, [scene.rate, (error, written)], along, scene.bias)

    def at_the_limit(self, end: Ending) -> str:
        stopped = f"Stopped at the limit of {end.passes}."
        if end.verdict is None:
            return f"{stopped} Working out whether more would help…"
        if end.verdict.can_converge(end.scene.value("tie")):
            if end.subject.problem.lopsided and not end.scene.scale:
                return f"{stopped} A solution exists, and standardising will reach one sooner."
            return f"{stopped} A solution exists, so more passes will reach one."
        if end.verdict.can_converge("positive") and end.scene.value("tie") == "mistake":
            return (
                "Can never converge: every point can be right only with some on the boundary, and"
                f" this rule updates on every tie. Stopped after {end.passes}. Use a bias."
            )
        stopped = f"Stopped after {end.passes}."
        advice = "" if end.scene.pocket else " Tick “pocket” to see the best weights that it had."
        if end.scene.bias:
            return f"Can never converge: no boundary gets every point right. {stopped}{advice}"
        with_bias = verdict.of(end.subject.problem, True)
        with_bias.advance(GLANCE)
        if not with_bias.ready:
            advice = " A bias may help."
        elif with_bias.can_converge("mistake"):
            advice = " With a bias, it can."
        never = "Can never converge: no boundary through the origin gets every point right."
        return f"{never} {stopped}{advice}"

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import mistake_driven  # Downloaded on demand.

        scene, tie = stretch.scene, stretch.scene.value("tie")
        written = mistake_driven.perceptron(scene.rate, tie, scene.value("form"))
        return mistake_driven.learning(stretch, written, tie)


def _stride(scene: Scene) -> int:
    """What an update multiplies rate·y·x by. With outputs of ±1, t − o is twice y."""
    return 2 if scene.value("form") == "plus-minus" else 1


RULE = PerceptronRule()
