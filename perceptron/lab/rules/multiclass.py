"""The multiclass rule in the lab: its words and its script."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import Model, WinnerModel
from perceptron.core.rule import multiclass
from perceptron.core.text.numerals import num, vector
from perceptron.core.training.multiclass_run import MulticlassRun
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, class_name, paragraph
from perceptron.lab.rules import arithmetic
from perceptron.lab.rules.base import Control, Ending
from perceptron.lab.rules.in_words import Method
from perceptron.lab.rules.mistake_driven import STATES, MistakeDrivenRule
from perceptron.lab.state.trace import Step, step_of

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene


class MulticlassRule(MistakeDrivenRule):
    plain: ClassVar[Any] = multiclass

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        return MulticlassRun(*problem.examples, theta, **self.arguments(scene))

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        return WinnerModel(theta)

    def controls(self, scene: Scene) -> list[Control]:
        return [each for each in super().controls(scene) if each.name != "least_squares"]

    def offers_outputs(self, scene: Scene) -> bool:
        return False

    def by_hand(self, scene: Scene, model: Model) -> Method:
        gain, loss = (f"rate·x {way} its w" for way in ("to", "from"))
        if scene.bias:
            gain, loss = f"{gain} and rate to its b", f"{loss} and rate from its b"
        lines: list[Node] = [
            "The class with the largest score wins, and on a tie the first.",
            "Update only if that is not the point’s class.",
            f"For the point’s class, add {gain}. For the winner, take {loss}.",
        ]
        return Method("y", lines)

    def about(self, scene: Scene, problem: Problem) -> str:
        return "On a mistake, the true class gains rate·x, and the class that won loses as much."

    def update_name(self, scene: Scene) -> str:
        return "{x}" if scene.rate == 1 else "rate·{x}"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        error = step.visit.target - step.visit.output if step.visit else 0
        size = "" if scene.rate == 1 else num(scene.rate)
        return f"{'+' if error > 0 else '−'}{size}x" if error else "others"

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        event, visit = subject.event, step.visit
        if event is None or event.score is None or visit is None:
            return []
        z, true = event.score, int(subject.problem.classes[visit.place])
        guess = multiclass.winner(z)
        tied = " on a tie, as it comes first" if np.count_nonzero(z == z[guess]) > 1 else ""
        brief = scene.lesson and scene.view == "images"  # The figure has the sums, as pictures.
        lines = [] if brief else [arithmetic.visited(visit, f"z = {vector(z, most=len(z))}.")]
        wins = class_name(subject, guess), f" wins{tied}. That is "
        if not step.updated:
            return [*lines, paragraph(*wins, "right. Nothing changes.")]
        lines.append(paragraph(*wins, "a mistake: it is ", class_name(subject, true), "."))
        if brief:
            return lines
        along = np.append(visit.x, float(scene.bias))
        for neuron, sign, words in ((true, 1, " gains x:"), (guess, -1, " loses x:")):
            lines.append(paragraph(class_name(subject, neuron), words))
            moved = step_of(subject, event, neuron)
            lines += arithmetic.assignments(moved, sign, [scene.rate], along, scene.bias)
        now = multiclass.winner(WinnerModel(event.after).scores(visit.x))
        return [*lines, paragraph(STATES[True, now != true])]

    def at_the_limit(self, end: Ending) -> str:
        advice = "" if end.scene.pocket else " Tick “pocket” to see the best weights that it had."
        return f"{super().at_the_limit(end)} The classes may overlap, or need more passes.{advice}"

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import multiclass  # Downloaded on demand.

        return multiclass.learning(stretch)


RULE = MulticlassRule()
