"""How a network's run ended: if it failed, why, in a student's terms, and the next thing to try.

Each function here looks for one cause. The first of `CAUSES` to find its own is the one told.
"""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.limits import MAX_HIDDEN_NEURONS
from perceptron.core.network import NetworkModel
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count, plural
from perceptron.core.training.network_run import NetworkRun
from perceptron.core.training.run import Run
from perceptron.figures.drawing.marks import sample
from perceptron.figures.subject import Remedy
from perceptron.lab.rules import RULES
from perceptron.lab.rules.base import Ending
from perceptron.lab.state.scene import MOST_PASSES

FLAT = 0.01
"""A curve has saturated where its slope is less than this share of its steepest."""
NARROW = 0.1
"""A score smaller than this is little better than a guess."""
CLOSE_FIT = 0.1
"""A number has been learned once the RMS error is less than this share of its spread."""


class Finding(NamedTuple):
    words: str
    remedies: tuple[Remedy, ...] = ()


class Case:
    """A network's run at its end, with what the diagnoses ask about it."""

    def __init__(self, end: Ending) -> None:
        self.end, self.scene, self.run = end, end.scene, cast(NetworkRun, end.run)
        self.problem, self.model = end.subject.problem, cast(NetworkModel, end.subject.model)
        self.start, self.X = self.run.model_at(0), self.problem.examples[0]
        self.usual_rate = RULES[end.scene.rule].opens(end.scene)["rate"]
        history = self.run.history(32)
        self.losses: list[float] = [history.start_loss, *history.loss.tolist()]
        self.late = self.losses[(len(self.losses) - 1) // 2 :]

    @cached_property
    def standing(self) -> str:
        left = f", with {count(self.end.wrong, 'training point')} wrong" if self.end.wrong else ""
        return f"After {self.end.passes} the loss is {num(self.losses[-1], 3)}{left}."

    def finding(self, cause: str, *remedies: Remedy | None) -> Finding:
        return Finding(f"{cause} {self.standing}", tuple(filter(None, remedies)))

    def lower_rate(self) -> Remedy:
        rate = max(1e-12, min(self.usual_rate, float(f"{self.scene.rate / 10:.1g}")))
        return Remedy(f"Try a rate of {num(rate)}", {"rate": rate})

    def another_start(self, words: str = "Try another random start") -> Remedy:
        return Remedy(words, {"network": RULES[self.scene.rule].from_random(self.scene).network})

    def wider(self) -> Remedy | None:
        hidden = tuple(min(max(2 * width, 4), MAX_HIDDEN_NEURONS) for width in self.scene.hidden)
        hidden = hidden if hidden != self.scene.hidden else (MAX_HIDDEN_NEURONS,) * 2
        words = f"Try {' and '.join(map(str, hidden))} hidden neurons"
        return None if hidden == self.scene.hidden else Remedy(words, {"hidden": hidden})

    def standardised(self) -> Remedy | None:
        if self.scene.scale or max(abs(ends).max() for ends in self.problem.bounds) <= 5:
            return None
        return Remedy("Standardise the features", {"scale": True, "network": ()})

    def is_saturated(self, model: NetworkModel) -> bool:
        """Whether a hidden layer is flat for nine in ten of its neurons and points."""
        slope, hidden = model.curve.slope, model.forward(self.X[sample(len(self.X))])[:-1]
        least = FLAT * slope(np.zeros(1))
        return any((slope(layer.scores) < least).mean() > 0.9 for layer in hidden)

    def dead(self, model: NetworkModel) -> int:
        """How many hidden neurons output 0 for every training point."""
        return sum(int((~layer.outputs.any(axis=0)).sum()) for layer in model.forward(self.X)[:-1])


def _diverged(case: Case) -> Finding | None:
    if case.run.outcome != "diverged":
        return None
    why = "Diverged: each step overshot by more than the last, so the run stopped."
    return Finding(why, (case.standardised() or case.lower_rate(),))


def _learned(case: Case) -> Finding | None:
    loss, passes = num(case.losses[-1], 3), case.end.passes
    if case.problem.kind != "numeric":
        right = f"Every training point is right after {passes}, at a loss of {loss}."
        if case.end.wrong:
            return None
        if case.problem.kind == "binary" and abs(case.model.scores(case.X)).min() < NARROW:
            return Finding(f"{right} Some are only just right, with a score near 0.")
        return Finding(right)
    close = np.sqrt(2 * case.losses[-1]) <= CLOSE_FIT
    return Finding(f"A close fit after {passes}, at a loss of {loss}.") if close else None


def _steps(case: Case) -> Finding | None:
    if not case.model.curve.flat:
        return None
    why = "The hidden neurons can't learn: a step is flat, so no gradient comes back through it."
    return case.finding(why, Remedy("Try tanh", {"activation": "tanh"}))


def _identical(case: Case) -> Finding | None:
    if not (_has_twins(case.start) and _has_twins(case.model)):
        return None
    why = "Hidden neurons began identical, so they get the same updates and can never differ."
    return case.finding(why, case.another_start("Start from random weights"))


def _has_twins(model: NetworkModel) -> bool:
    """Whether two neurons of a layer have the same weights, both coming in and going out."""
    for layer, above in pairwise(model.layers):
        rows: Floats = np.column_stack([layer, above[:, :-1].T])
        if (abs(rows[:, None] - rows).max(axis=2) < 1e-9).sum() > len(rows):
            return True
    return False


def _penalised(case: Case) -> Finding | None:
    l1, l2 = case.scene.value("l1"), case.scene.value("l2")
    w = abs(np.concatenate([layer[:, :-1] for layer in case.model.layers], axis=None))
    is_heavy = l1 * w.sum() + l2 * (w @ w) / 2 > case.losses[-1] / 4
    if not (l1 or l2) or not (is_heavy or np.median(w) < 0.1):
        return None
    lighter = {"l1": float(f"{l1 / 10:.3g}"), "l2": float(f"{l2 / 10:.3g}")}
    why = "The penalty keeps the weights too small to fit any closer."
    return case.finding(why, Remedy("Try a tenth of the penalty", {**lighter}))


def _dead(case: Case) -> Finding | None:
    if case.model.hidden_activation != "relu" or not (dead := case.dead(case.model)):
        return None
    why = (
        f"{dead} of the {sum(case.scene.hidden)} ReLU neurons {plural(dead, 'is', 'are')} dead:"
        " z ≤ 0 for every point, so the output is always 0 and no gradient comes back."
    )
    if dead > case.dead(case.start) and case.scene.rate > case.usual_rate:
        return case.finding(f"{why} Large steps do that.", case.lower_rate())
    return case.finding(why, case.standardised() or Remedy("Try tanh", {"activation": "tanh"}))


def _saturated(case: Case) -> Finding | None:
    """Blame saturation only if it was there early on, since any long run saturates in the end."""
    early = case.run.model_at(case.run.length // 20)
    if not (case.is_saturated(case.model) and case.is_saturated(early)):
        return None
    why = (
        f"The hidden neurons have saturated: their scores are so large that"
        f" {case.model.hidden_activation} is flat there, and almost no gradient comes back."
    )
    if remedy := case.standardised():
        return case.finding(why, remedy)
    if case.is_saturated(case.start):
        return case.finding(why, case.another_start("Start from small random weights"))
    return case.finding(why, case.lower_rate())


def _confident(case: Case) -> Finding | None:
    subject = case.end.subject
    if (case.model.activation, case.model.loss) != ("sigmoid", "squared"):
        return None
    if abs(subject.scores[subject.wrong & case.problem.train]).min() < 5:
        return None
    why = "The output has saturated on its mistakes: there the squared loss has almost no slope."
    return case.finding(why, Remedy("Try the log loss", {"loss": "log"}))


def _overshooting(case: Case) -> Finding | None:
    bounces = any(after > 1.25 * before for before, after in pairwise(case.late))
    if not (bounces or case.losses[-1] > 1.05 * min(case.losses[:2])):
        return None
    why = "The steps overshoot: the loss jumps about, and doesn't settle."
    return case.finding(why, case.standardised() or case.lower_rate())


def _unfinished(case: Case) -> Finding | None:
    rate, passes = case.scene.rate, min(MOST_PASSES, 5 * case.scene.passes)
    if case.run.outcome == "flat":
        return None
    if rate * case.run.length < 30 and rate < 0.01:
        faster = float(f"{10 * rate:.3g}")
        remedy = Remedy(f"Try a rate of {num(faster)}", {"rate": faster})
        return case.finding("The steps are too small to get far.", remedy)
    if rate * case.run.length >= 30 and case.losses[-1] > 0.9 * min(case.late[:3]):
        return None
    more = Remedy(f"Allow {passes:,} passes", {"passes": passes})
    return case.finding("It is still learning.", more if passes > case.scene.passes else None)


def _too_small(case: Case) -> Finding | None:
    if case.scene.hidden[0] > 1 or case.problem.derived_names or case.problem.kind == "numeric":
        return None
    return case.finding("One hidden neuron is one line, so the boundary can't bend.", case.wider())


def _stuck(case: Case) -> Finding:
    why = (
        "Stuck, as at a local minimum: no small change helps. If other starts do no better, the"
        " network is too small or the data is noisy."
    )
    return case.finding(why, case.another_start(), case.wider())


CAUSES = (
    *(_diverged, _learned, _steps, _identical, _penalised, _dead, _saturated, _confident),
    *(_overshooting, _unfinished, _too_small),
)


_FOUND: WeakKeyDictionary[Run, Finding] = WeakKeyDictionary()


def diagnose(end: Ending) -> Finding:
    """Why the run failed. Every frame asks, so it is worked out once for each run."""
    if end.run not in _FOUND:
        case = Case(end)
        found = filter(None, (cause(case) for cause in CAUSES))
        _FOUND[end.run] = next(found, None) or _stuck(case)
    return _FOUND[end.run]
