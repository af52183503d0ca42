"""The voted perceptron in the lab, which asks every voter about every point for each frame."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import Model
from perceptron.core.rule import voted
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.core.training.voted_run import VotedModel, VotedRun
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, coloured, paragraph
from perceptron.lab.rules.averaged_and_voted import RememberingRule
from perceptron.lab.rules.base import Ending
from perceptron.lab.rules.in_words import Method
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.setting_types import Mend
from perceptron.lab.state.trace import Step

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene

MOST_UPDATES = 2000
MOST_NUMBERS = 20_000
"""Points times features."""


class VotedRule(RememberingRule):
    predictor = "vote"

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        return VotedRun(*problem.examples, theta, most=MOST_UPDATES, **self.arguments(scene))

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        last = super().model(scene, theta, run, step)
        if not (isinstance(run, VotedRun) and step):
            return last
        return run.model_at(step, signed=last.signed)

    def mends(self, scene: Scene) -> Iterator[Mend]:
        if (size := problem_of(scene).X.size) > MOST_NUMBERS:
            limit = f"the voted rule takes {MOST_NUMBERS:,} numbers (points × features)"
            yield Mend("rule", "averaged", f"{limit}, and this data has {size:,}")

    def from_library(self, options: dict[str, Any], updates: int | None) -> dict[str, Any]:
        if updates is None:
            raise ValueError("a link holds a vote as its run, so pass the X and y of its one fit")
        if updates > MOST_UPDATES:
            raise ValueError(
                f"this vote has {updates:,} updates, and the lab shows {MOST_UPDATES:,}:"
                " fit it with a smaller max_epochs"
            )
        return super().from_library(options, updates)

    def source(self) -> str:
        return inspect.getsource(voted)

    def by_hand(self, scene: Scene, model: Model) -> Method:
        target, lines, _ = super().by_hand(scene, model)
        votes = (
            "At the end, give each set of weights a vote for every step after which it was held."
        )
        return Method(target, [*lines, votes])

    def about(self, scene: Scene, problem: Problem) -> str:
        return (
            "It trains as the perceptron rule does, and the trace has those weights. Each set of"
            " weights has a vote for every visit that it lasted, and a point’s score is the votes"
            f" for it less those against. A run stops after {MOST_UPDATES:,} updates."
        )

    def equation(self, scene: Scene, subject: Subject) -> tuple[list[Node], list[Node]]:
        last = cast(Floats, subject.model.last)[0]
        weights = coloured("w", vector(last[:-1], 3, 3)), "; ", coloured("b", num(last[-1], 3))
        return ["z = votes for − votes against"], [paragraph("Last w; b: ", *weights)]

    def sum_at(self, scene: Scene, subject: Subject, x: Floats) -> list[Node]:
        ayes, noes = _poll(subject, x)
        return [f"z = {ayes:,} for − {noes:,} against = {num(ayes - noes, 15)}"]

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        votes = cast(VotedModel, subject.model).votes
        words = f"These weights gain a vote, and have {int(votes[-1]):,}."
        if step.updated:
            words = f"The old weights keep {count(int(votes[-2]), 'vote')}. The new ones have 1."
        if step.visit:
            ayes, noes = _poll(subject, step.visit.x)
            words += f" On this point the whole vote is {ayes:,} for and {noes:,} against."
        return [*super().explain(scene, subject, step), paragraph(words)]

    def at_the_limit(self, end: Ending) -> str:
        if not cast(VotedRun, end.run).is_full:
            return super().at_the_limit(end)
        return (
            f"Stopped in pass {end.run.epoch_at(end.run.length):,}, at the voted rule’s limit of"
            f" {MOST_UPDATES:,} updates. The averaged rule has no such limit."
        )

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import averaged_and_voted  # Downloaded on demand.

        return averaged_and_voted.voted(stretch)


def _poll(subject: Subject, x: Floats) -> tuple[int, int]:
    """The votes for a point, and against it."""
    total, net = int(cast(VotedModel, subject.model).votes.sum()), int(subject.score_of(x))
    return (total + net) // 2, (total - net) // 2


RULE = VotedRule()
