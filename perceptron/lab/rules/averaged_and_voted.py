"""What the averaged and voted rules share: they train as usual, and predict with the whole run."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import is_wrong, layer_scores
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, paragraph
from perceptron.lab.rules.base import Control, Ending
from perceptron.lab.rules.mistake_driven import MistakeDrivenRule
from perceptron.lab.rules.perceptron import PerceptronRule
from perceptron.lab.state.trace import Step

if TYPE_CHECKING:
    from perceptron.lab.state.scene import Scene


class RememberingRule(PerceptronRule):
    predictor: ClassVar[str]
    """What predicts, in a word."""

    def pocket(self, run: Run, step: int, seconds: float) -> tuple[Floats, int, bool] | None:
        return None

    def controls(self, scene: Scene) -> list[Control]:
        return [control for control in super().controls(scene) if control.name != "pocket"]

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        """The figure's scores and rings are the predictor's, so say whose these are."""
        return [
            paragraph("Training uses the last weights."),
            *super().explain(scene, subject, step),
        ]

    def ending(self, end: Ending) -> str:
        X, y = end.subject.problem.examples
        z = layer_scores(X, end.run.theta_at(end.run.length))[:, 0]
        last = int(np.count_nonzero(is_wrong(z, y, end.subject.model.tie)))
        return (
            f"{super().ending(end)} The last weights get {count(last, 'training point')} wrong,"
            f" and the {self.predictor} gets {end.wrong:,}."
        )

    def at_the_limit(self, end: Ending) -> str:
        return MistakeDrivenRule.at_the_limit(self, end)
