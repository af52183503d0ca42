"""What all rules share that visit one example at a time, and update on some examples."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.hyperplane import is_wrong, scores
from perceptron.core.model import LinearModel, Model
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.core.training.rule_run import RuleRun
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, paragraph
from perceptron.lab.rules import arithmetic
from perceptron.lab.rules.base import Control, Ending, Rule
from perceptron.lab.state.trace import Step, Visit

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene

STATES = {
    (True, True): "It is still wrong.",
    (True, False): "It is now right.",
    (False, False): "It is still right.",
    (False, True): "It is now wrong.",
}
"""What to say of a point, by whether it was wrong before its update and is wrong after it."""


class MistakeDrivenRule(Rule):
    """`plain` is enough. Override the rest to say things better."""

    plain: ClassVar[Any]
    """A module or a class with the functions `needs_update` and `update`: see `RuleRun`."""

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        return RuleRun(self.plain, *problem.examples, theta, **self._for_the_engine(scene))

    def source(self) -> str:
        return inspect.getsource(self.plain)

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import mistake_driven  # Downloaded on demand.

        settings = {"tie": "mistake"} | self.arguments(stretch.scene)
        return mistake_driven.learning(
            stretch, mistake_driven.from_source(self.plain, settings), settings["tie"]
        )

    def _for_the_engine(self, scene: Scene) -> dict[str, Any]:
        arguments = self.arguments(scene)
        options = {name: arguments.pop(name) for name in self.options if name != "tie"}
        return arguments | {"options": options}

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        tie = scene.value("tie") if "tie" in self.options else "positive"
        return LinearModel(theta, tie=tie, signed=scene.outputs == "pm")

    def pocket(self, run: Run, step: int, seconds: float) -> tuple[Floats, int, bool] | None:
        if not isinstance(run, RuleRun):
            return None
        return *run.pocket_at(step, seconds), run.pocket_ready(step)

    def ignores_seed(self, scene: Scene) -> bool:
        return scene.order in ("cyclic", "restart")

    def controls(self, scene: Scene) -> list[Control]:
        pocket = Control("pocket", "Keep the best weights so far (pocket)")
        own = [Control(name, name) for name in self.options]
        best_fit = Control("least_squares", "Show the least-squares line")
        return [*own, Control("order", "Examples"), pocket, best_fit]

    def position(self, scene: Scene, run: Run, step: int) -> str:
        if scene.order in ("cyclic", "shuffle"):
            return super().position(scene, run, step)
        return (
            f"Visit {step:,}: {count(run.updates_at(step), 'update')} so far."
            f" In this order, every {count(run.pass_length, 'visit')} count as a pass."
        )

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        visit = step.visit
        if visit is None:
            return []
        numbers = f"{self.label(scene, visit)}, z = {num(visit.score)}, output {num(visit.output)}."
        verdict = "That is right." if visit.output == visit.target else "That is a mistake."
        if not step.updated:
            return [arithmetic.visited(visit, f"{numbers} {verdict} Nothing changes.")]
        lines = [arithmetic.visited(visit, f"{numbers} {verdict}")]
        if visit.output == visit.target:
            lines.append(paragraph(self.why_update_when_right(scene)))
        lines += self.assignments(scene, step, visit)
        return [*lines, paragraph(self._consequences(subject, step, visit))]

    def label(self, scene: Scene, visit: Visit) -> str:
        return "y = 1" if visit.target > 0 else "y = −1"

    def why_update_when_right(self, scene: Scene) -> str:
        return "This rule updates on it all the same."

    def assignments(self, scene: Scene, step: Step, visit: Visit) -> list[Node]:
        """The lines that change w and b."""
        return arithmetic.assignments(step, 1, [], step.after - step.before, scene.bias)

    def ending(self, end: Ending) -> str:
        if end.run.outcome == "diverged":
            return "Stopped: the numbers are too large to go on. Lower the rate, or standardise."
        if end.run.outcome == "converged":
            updates = count(end.run.updates_at(end.run.length), "update")
            return f"Converged after {updates}: a full pass needed no update."
        return self.at_the_limit(end)

    def at_the_limit(self, end: Ending) -> str:
        return f"Stopped at the limit of {end.passes}, still making updates."

    def scores_under(self, subject: Subject, theta: Floats) -> Floats:
        """Every point's score, under what the run had at some step."""
        return scores(subject.problem.X, theta[:-1], theta[-1])

    def _consequences(self, subject: Subject, step: Step, visit: Visit) -> str:
        """An update helps its own point, though maybe not enough, and may break others."""
        index, y, tie = visit.place, subject.problem.y, subject.model.tie
        before, after = (self.scores_under(subject, theta) for theta in (step.before, step.after))
        was_wrong, now_wrong = is_wrong(before, y, tie), is_wrong(after, y, tie)
        own = f"Its z goes from {num(visit.score)} to {num(after[index])}."
        state = STATES[bool(was_wrong[index]), bool(now_wrong[index])]
        was_wrong[index] = now_wrong[index]
        mended, broken = map(np.count_nonzero, (was_wrong & ~now_wrong, now_wrong & ~was_wrong))
        return f"{own} {state} Of the others, {mended:,} mended and {broken:,} broke."
