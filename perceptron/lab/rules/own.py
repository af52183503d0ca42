"""The student's own rule in the lab. Its run is a recording: see `lab/own_rule/`."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import Model
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.recorded_run import ORDERS
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, element
from perceptron.lab.own_rule import recordings
from perceptron.lab.own_rule.recordings import Recording
from perceptron.lab.rules import RULES
from perceptron.lab.rules.base import Control, Ending
from perceptron.lab.rules.catalogue import SKELETON, VISITING
from perceptron.lab.rules.in_words import Method
from perceptron.lab.rules.mistake_driven import MistakeDrivenRule
from perceptron.lab.state.trace import Step

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene


class OwnRule(MistakeDrivenRule):
    uses_rate = False
    is_recorded = True

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        return recordings.find(scene)

    def controls(self, scene: Scene) -> list[Control]:
        return [Control("order", "Examples", ORDERS), *super().controls(scene)[2:]]

    def on_choosing(self, before: Scene, scene: Scene) -> Scene:
        """The editor opens on the rule that was in use, unless there is code already."""
        if scene.value("source") != SKELETON or before.rule not in VISITING:
            return scene
        return scene.having(source=RULES[before.rule].starter(before), against=before.rule)

    def source(self) -> str:
        """It is the scene's, and the editor shows it."""
        return ""

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        move = step.after - step.before
        sign = "+" if move[-1] >= 0 else ""
        return f"+{vector(move[:-1], 4, 3)}; {sign}{num(move[-1], 3)}"

    def position(self, scene: Scene, run: Run, step: int) -> str:
        followed = scene.having(order=recordings.settings_of(scene)["order"])
        return super().position(followed, run, step)

    def by_hand(self, scene: Scene, model: Model) -> Method:
        words = "Follow this Python, which gives the new w and b."
        return Method("y", [element("div", words, element("pre", scene.value("source")))])

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        lines = super().explain(scene, subject, step)
        if (printed := cast(Recording, subject.run).prints.get(step.number)) is not None:
            lines.insert(1, element("pre", printed, title="What this step printed"))
        return lines

    def why_update_when_right(self, scene: Scene) -> str:
        return "The weights change all the same."

    def ending(self, end: Ending) -> str:
        run = cast(Recording, end.run)
        if run.failure:
            return f"The run ends at an error, after {count(run.length, 'step')}."
        if run.outcome == "cut":
            return f"The run ends after {count(run.length, 'step')}. {run.why_cut}"
        if run.outcome == "converged" and end.wrong:
            wrong = count(end.wrong, "point")
            return f"A full pass changed nothing, so the run ends, with {wrong} still wrong."
        return super().ending(end)

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import own_code  # Downloaded on demand.

        yield 1.0
        return own_code.learning(stretch)


RULE = OwnRule()
