"""The kernel rule in the lab: its options, its sums and its words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import Model
from perceptron.core.rule import kernel
from perceptron.core.similarity import KERNELS, Kernel, KernelModel, Table
from perceptron.core.text.numerals import factor, num, sub, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.kernel_run import KernelRun
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.markup import Node, coloured, element, formula, paragraph
from perceptron.lab.rules import in_words
from perceptron.lab.rules.base import Control, Ending
from perceptron.lab.rules.in_words import Method
from perceptron.lab.rules.mistake_driven import MistakeDrivenRule
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.setting_types import Mend
from perceptron.lab.state.trace import Step, Visit

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene

MOST_POINTS = 2000
"""Up to this, K for every pair of points can be kept."""
MOST_NUMBERS = 200_000
"""Points times features."""
MOST_TERMS = 4
MOST_LISTED = 8
TITLES = {"degree": "Degree", "gamma": "Gamma", "coef0": "Constant"}
ABOUT = {
    "linear": "This kernel makes the same updates as the perceptron rule does from zero.",
    "poly": "This kernel stands for powers of the inputs, without making them.",
    "rbf": "Each update adds a bump around its point. A larger gamma makes the bumps narrower.",
}
ADVICE = {
    "linear": "This kernel's boundary is flat: try another.",
    "poly": "Try a higher degree, or standardise.",
    "rbf": "A larger gamma fits closer, unless two points of different classes coincide.",
}


class KernelRule(MistakeDrivenRule):
    plain: ClassVar[Any] = kernel
    uses_rate = False
    has_weights = False
    letter = "αᵢ"
    trace_key = "The count is that of the visited point, after the step."

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        shared = ("tie", "order", "fit_intercept", "max_epochs", "seed")
        arguments = {name: value for name, value in self.arguments(scene).items() if name in shared}
        return KernelRun(*problem.examples, kernel_of(scene), **arguments)

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> KernelModel:
        problem = problem_of(scene)
        X, y = problem.examples
        table = _table(problem, kernel_of(scene))
        counts = theta if run and step else np.zeros((1, len(y) + 1))
        tie, signed = scene.value("tie"), scene.outputs == "pm"
        return KernelModel(counts, X, y, table.kernel, table, tie=tie, signed=signed)

    def pocket(self, run: Run, step: int, seconds: float) -> None:
        return None

    def mends(self, scene: Scene) -> Iterator[Mend]:
        X, limit = problem_of(scene).X, "the kernel rule takes at most"
        if len(X) > MOST_POINTS:
            yield Mend("rule", "perceptron", f"{limit} {MOST_POINTS:,} points, not {len(X):,}")
        elif X.size > MOST_NUMBERS:
            why = f"{limit} {MOST_NUMBERS:,} numbers (points × features), not {X.size:,}"
            yield Mend("rule", "perceptron", why)

    def from_library(self, options: dict[str, Any], updates: int | None) -> dict[str, Any]:
        if updates is None:
            raise ValueError(
                "a link holds a kernel's counts as their run, so pass the X and y of fit"
            )
        return super().from_library(options, updates)

    def controls(self, scene: Scene) -> list[Control]:
        own = [Control(name, TITLES[name]) for name in KERNELS[scene.value("kernel")]]
        shared = Control("tie", "A score of 0"), Control("order", "Examples")
        return [Control("kernel", "Kernel"), *own, *shared]

    def by_hand(self, scene: Scene, model: Model) -> Method:
        likeness = cast(KernelModel, model).kernel.formula(15)
        bias = " and b ← b + y" if scene.bias else ""
        lines: list[Node] = [
            f"The sum is over the points, and K(xᵢ, x) = {likeness}.",
            in_words.output(model),
            in_words.on_a_mistake(scene, model),
            f"The update on point i is αᵢ ← αᵢ + 1{bias}.",
        ]
        return Method("y", lines, "Σ αᵢ·yᵢ·K(xᵢ, x)")

    def about(self, scene: Scene, problem: Problem) -> str:
        return f"{ABOUT[scene.value('kernel')]} It takes up to {MOST_POINTS:,} points."

    def equation(self, scene: Scene, subject: Subject) -> tuple[list[Node], list[Node]]:
        model = cast(KernelModel, subject.model)
        sign = " − " if model.b < 0 else " + "
        bias = [sign, coloured("b", num(abs(model.b)))] if scene.bias else []
        counts = f"{len(model.support):,} of {len(model.y):,} have any"
        if 0 < len(model.y) <= MOST_LISTED:
            counts = vector(model.alpha, most=MOST_LISTED)
        score = element("span", "z = Σ ", coloured("w", "αᵢ"), "·yᵢ·K(xᵢ, x)", *bias)
        return [score], [
            paragraph(f"K(xᵢ, x) = {model.kernel.formula()}"),
            paragraph(coloured("w", "α"), f" counts each point’s updates: {counts}."),
        ]

    def sum_at(self, scene: Scene, subject: Subject, x: Floats) -> list[Node]:
        return _written_out(cast(KernelModel, subject.model), x, bias=scene.bias)

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        return "+1"

    def traced(self, theta: Floats, visit: Visit | None, digits: int, most: int) -> str:
        return f"{self.in_a_sheet(theta, visit)['alpha']:,.0f}"

    def in_a_sheet(self, theta: Floats, visit: Visit | None) -> dict[str, float]:
        """Only the visited point's count, which is the only one that a step can change."""
        return {"alpha": float(theta[visit.row]) if visit else 0.0}

    def why_update_when_right(self, scene: Scene) -> str:
        return "But z = 0 is a tie, and this rule updates on every tie."

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        heading, *rest = super().explain(scene, subject, step)
        before = replace(cast(KernelModel, subject.model), theta=step.before[None])
        if not len(before.support):
            return [heading, *rest]
        terms = _written_out(before, cast(Visit, step.visit).x, bias=scene.bias)
        return [heading, paragraph(*terms), *rest]

    def assignments(self, scene: Scene, step: Step, visit: Visit) -> list[Node]:
        def line(name: str, colour: str, place: int) -> Node:
            old, new = step.before[place], step.after[place]
            change = coloured("focus", "+ 1" if new > old else "− 1")
            return formula(f"{name} ← {num(old)} ", change, " = ", coloured(colour, num(new)))

        own = line(sub("α", visit.point - 1), "w", visit.row)
        return [own, line("b", "b", -1)] if scene.bias else [own]

    def scores_under(self, subject: Subject, theta: Floats) -> Floats:
        model = replace(cast(KernelModel, subject.model), theta=theta[None])
        return model.scores(subject.problem.X)[:, 0]

    def ending(self, end: Ending) -> str:
        if end.run.outcome == "diverged":
            return "Stopped: the kernel's values are too large. Lower the degree, or standardise."
        if end.run.outcome != "converged":
            return f"{self.at_the_limit(end)} {ADVICE[end.scene.value('kernel')]}"
        used = count(len(cast(KernelModel, end.subject.model).support), "point")
        return f"{super().ending(end)} The boundary rests on {used}."

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import kernel as script  # Downloaded on demand.

        yield 0.0
        return script.learning(stretch, kernel_of(stretch.scene))


def kernel_of(scene: Scene) -> Kernel:
    return Kernel(*map(scene.value, ("kernel", "degree", "gamma", "coef0")))


@lru_cache(maxsize=1)
def _table(problem: Problem, chosen: Kernel) -> Table:
    return Table(chosen, problem.examples[0], problem.X)


def _bracketed(value: float) -> str:
    """A number as a factor: in brackets if it is negative or has a power of ten."""
    return f"({num(value)})" if "×" in num(value) else factor(value)


@np.errstate(all="ignore")
def _written_out(model: KernelModel, x: Floats, *, bias: bool) -> list[Node]:
    """The score as a sum of α×K, each with the sign of y: the largest terms, then the rest."""
    support, z = model.support, model.scores(x).item()
    if not len(support):
        return ["Every α is 0, so z = 0"]
    alpha, y = model.alpha[support], model.y[support]
    likeness = np.nan_to_num(model.kernel.between(x[None], model.X[support])[0])
    order = np.argsort(-abs(alpha * likeness), kind="stable")
    shown = MOST_TERMS if len(order) <= MOST_TERMS else MOST_TERMS - 1
    terms: list[tuple[float, list[Node]]] = [
        (y[i], [coloured("w", num(alpha[i])), f"×{_bracketed(likeness[i])}"])
        for i in sorted(order[:shown].tolist())
    ]
    if len(others := order[shown:]):
        rest = float((alpha * y * likeness)[others].sum())
        terms.append((rest, [f"{num(abs(rest))} (from {len(others):,} more)"]))
    if bias:
        terms.append((model.b, [coloured("b", num(abs(model.b)))]))
    nodes = [node for sign, term in terms for node in (" − " if sign < 0 else " + ", *term)]
    return ["z = −" if terms[0][0] < 0 else "z = ", *nodes[1:], f" = {num(z)}"]


RULE = KernelRule()
