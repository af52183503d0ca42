"""The least-squares fit to a subject's training points, to show beside what a rule has learned."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.hyperplane import is_wrong, scores
from perceptron.core.rounding import settle
from perceptron.core.rule.adaline import least_squares
from perceptron.figures.subject import Subject

MOST_WORK = 50_000_000
"""Points times features squared. The fit is one call, which can't be paused."""


class Fit(NamedTuple):
    theta: Floats
    """(d + 1,), with the bias last."""
    wrong: int
    """Of the training points."""
    loss: float
    """Their mean ½(t − z)², which no line has lower."""


def fit(subject: Subject) -> Fit | None:
    """To targets of ±1, or of 0 and 1 if the model's threshold lies between. None if too large."""
    if len(subject.problem.training) * subject.problem.width**2 > MOST_WORK:
        return None
    return _fit(subject.problem, subject.look.bias, subject.model.threshold)


@lru_cache(maxsize=2)
def _fit(problem: Problem, bias: bool, threshold: float) -> Fit:
    X, y = problem.examples
    targets = np.where(y > 0, 1.0, 2 * threshold - 1)
    w, b = least_squares(X, targets, bias)
    reach = np.append(abs(X).max(axis=0), 1.0)
    theta = np.where(settle(np.append(w, b) * reach, size=1.0) == 0, 0.0, np.append(w, b))
    theta = np.nan_to_num(theta).clip(-1e100, 1e100)
    z = scores(X, theta[:-1], theta[-1] - threshold)
    loss = float(np.mean((targets - threshold - z) ** 2)) / 2
    return Fit(theta, int(np.count_nonzero(is_wrong(z, y, "positive"))), loss)
